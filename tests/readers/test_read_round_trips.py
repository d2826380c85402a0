"""Each reader returns what a generator wrote."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st
from xopen import xopen

from thesaurus.data.sources import CollocationCount, DictionaryEntry, ParsedWord, SourceSpec, Synset
from thesaurus.readers import open_sources

words = st.text("qxyzäßÉж中𝐀", min_size=1, max_size=6).filter(lambda word: word != "中")
tokens = words | st.sampled_from(['"', ",", ";", "&", "< 3", "5 %", "it's", '"q"'])
sentences = st.builds(lambda first, rest: " ".join([first, *rest]), words, st.lists(tokens))
pairs = st.lists(
    st.tuples(sentences, sentences).filter(lambda row: row[0] != row[1]), min_size=1, max_size=8
)
line_ends = st.sampled_from(["\n", "\r\n", "\r"])
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated")

    def write(name, text, encoding="utf-8"):
        with xopen(folder / name, "wb", threads=0, compresslevel=1) as file:
            file.write(text.encode(encoding))
        return folder / name

    return write


def records(*paths, **options):
    return list(next(open_sources(SourceSpec(paths, **options))).records)


def texts(*paths, **options):
    return [segment.texts for segment in records(*paths, **options)]


@given(pairs, line_ends, encodings, st.sampled_from(["", ".gz", ".bz2", ".xz", ".zst"]))
def test_line_aligned_pair_and_monolingual_text(write, rows, end, encoding, compression):
    german, english = zip(*rows, strict=True)
    first = write(f"c.de{compression}", end.join(german) + end, encoding)
    second = write("c.en", "\n".join(english))
    assert texts(first, second) == rows
    assert texts(first) == [(text,) for text in german]


@given(pairs)
def test_moses_zip(write, rows):
    path = write("de-en.txt.zip", "")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for extra in ("README", "C.de-en.xml", "C.de-en.ids", "__MACOSX/._C.de-en.de"):
            archive.writestr(extra, "not text")
        archive.writestr("C.de-en.en", "\n".join(row[1] for row in rows))
        archive.writestr("C.de-en.de", "\n".join(row[0] for row in rows))
    assert texts(path) == rows


@given(
    pairs, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), encodings
)
def test_spreadsheet(write, rows, delimiter, quoting, encoding):
    sheet = io.StringIO()
    csv.writer(sheet, delimiter=delimiter, quoting=quoting).writerows([("de", "en"), *rows])
    assert texts(write("t.csv", sheet.getvalue(), encoding)) == rows


@given(pairs, st.sampled_from(["\t", " ||| "]), line_ends)
def test_tsv_and_triple_bar(write, rows, separator, end):
    assert texts(write("t.de-en.txt", end.join(map(separator.join, rows)))) == rows


@given(pairs, st.data())
def test_links(write, rows, data):
    def links_over(row):
        positions = (st.integers(0, len(text.split()) - 1) for text in row)
        return tuple(data.draw(st.lists(st.tuples(*positions), unique=True)))

    links = [links_over(row) for row in rows]
    written = "".join(" ".join(f"{i}-{j}" for i, j in line) + "\n" for line in links)
    path = write("l.de-en.txt", "\n".join(map(" ||| ".join, rows)))
    segments = records(path, links=write("l.links", written))
    assert [(s.texts, s.links) for s in segments] == list(zip(rows, links, strict=True))


@given(pairs, encodings, st.randoms(use_true_random=False))
def test_tmx(write, rows, encoding, random):
    def unit(german, english):
        variants = [("de-DE", german), ("EN", english), ("fr", "autre")]
        random.shuffle(variants)
        return "".join(f'<tuv xml:lang="{k}"><seg>{escape(v)}</seg></tuv>' for k, v in variants)

    body = "".join(f"<tu>{unit(*row)}</tu>" for row in rows)
    path = write("m.xml.gz", f"<tmx><body>{body}</body></tmx>", encoding)
    assert texts(path, langs=("de", "en")) == rows


@pytest.mark.parametrize(
    ("document", "unit"),
    [
        (
            '<xliff><file source-language="de" target-language="en"><body>{}</body></file></xliff>',
            "<trans-unit><source>{}</source><target>{}</target></trans-unit>",
        ),
        (
            '<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" srcLang="de" trgLang="en">'
            "<file>{}</file></xliff>",
            "<unit><segment><source>{}</source><target>{}</target></segment></unit>",
        ),
    ],
    ids=["1.2", "2.0"],
)
@given(pairs)
def test_xliff(write, document, unit, rows):
    units = "".join(unit.format(*map(escape, row)) for row in rows)
    assert texts(write("x.xml", document.format(units))) == rows


@given(pairs)
def test_po(write, rows):
    catalogue = polib.POFile(wrapwidth=20)
    catalogue.metadata = {"Language": "de"}
    catalogue.extend(polib.POEntry(msgid=source, msgstr=target) for source, target in rows)
    assert texts(write("p.po.gz", str(catalogue))) == rows


@given(st.lists(st.lists(words, min_size=1, max_size=5), min_size=1, max_size=4), line_ends)
def test_conllu(write, forms, end):
    lines = []
    for sentence in forms:
        lines += [f"{i + 1}\t{w}\t{w}\tX\t_\t_\t{i}\tdep\t_\t_" for i, w in enumerate(sentence)]
        lines.append("")
    assert [segment.words for segment in records(write("t.de.conllu", end.join(lines)))] == [
        (tuple(ParsedWord(w, w, "X", "", max(i - 1, 0), "dep") for i, w in enumerate(sentence)),)
        for sentence in forms
    ]


relations = st.sampled_from(["verb-object", "noun-adjective", "verb-adverb"])


@given(st.lists(st.tuples(words, relations, words, st.integers(1, 10**9)), min_size=1))
def test_collocation_counts(write, rows):
    path = write("c.de.tsv", "\n".join("\t".join(map(str, row)) for row in rows))
    assert records(path, format="collocations") == [CollocationCount(*row) for row in rows]


@given(st.lists(st.tuples(words, words.filter(lambda word: "中" not in word)), min_size=1))
def test_dictionaries(write, rows):
    table = write("d.zh-en.tsv", "\n".join(map("\t".join, rows)))
    cedict = write("d.u8", "\n".join(f"舊 {word} [jiu4] /{gloss}/" for word, gloss in rows))
    assert (
        records(table, format="dictionary") == records(cedict) == list(map(DictionaryEntry, rows))
    )


@given(st.lists(st.lists(words, min_size=2, unique=True), min_size=1, max_size=4))
def test_wordnet(write, synsets):
    entries = "".join(
        f'<LexicalEntry><Lemma writtenForm={quoteattr(word)} partOfSpeech="s"/>'
        f'<Sense synset="s{number}"/></LexicalEntry>'
        for number, members in enumerate(synsets)
        for word in members
    )
    lexicon = f'<LexicalResource><Lexicon language="en">{entries}</Lexicon></LexicalResource>'
    assert records(write("w.xml", lexicon)) == [Synset("ADJ", tuple(s)) for s in synsets]
