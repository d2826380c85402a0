"""What is particular to each format. The sample text is model-written."""

import gzip
import lzma
import subprocess
import sys
from pathlib import Path

import pytest
from reading import tmx

from thesaurus.data.sources import CollocationCount, DictionaryEntry, Synset
from thesaurus.data.sources import SourceSpec as Spec
from thesaurus.errors import ThesaurusError
from thesaurus.readers import open_sources
from thesaurus.readers.text import read_lines
from thesaurus.readers.translations import UNCONFIRMED

DE_EN = {"langs": ("de", "en")}
HOUSE = [("Ein Haus.", "A house.")]
WORD = "{}\t{}\t_\tX\t_\t_\t{}\tdep\t_\t_\n"
WORDNET = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.0.dtd">
<LexicalResource><Lexicon language="en">
<LexicalEntry><Lemma writtenForm="begin" partOfSpeech="v"/><Sense synset="1"/></LexicalEntry>
<LexicalEntry><Lemma writtenForm="set_out" partOfSpeech="v"/><Sense synset="1"/><Sense synset="2"/>
</LexicalEntry></Lexicon></LexicalResource>"""


@pytest.fixture
def read(tmp_path, monkeypatch):
    """Writes files and reads them as one source: its languages, records and skips."""
    monkeypatch.chdir(tmp_path)

    def read(files, **options):
        for name, content in files.items():
            if content is not None:
                Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        paths = tuple(Path(name) for name in files if name != "links")
        links = Path("links") if "links" in files else None
        (reading,) = open_sources(Spec(paths, links=links, **options))
        found = [getattr(r, "texts", r) if not links else r for r in reading.records]
        return reading.langs, found, dict(reading.skipped)

    return read


@pytest.mark.parametrize(
    "names",
    [
        ("Europarl.de-en.de", "Europarl.de-en.en"),
        ("c.de-DE.txt", "c.en_GB.txt"),
        ("c_de.txt", "c_en.txt"),
        ("de.txt", "en.txt"),
        ("c.deu", "c.eng"),
    ],
)
def test_languages_come_from_file_names(read, names):
    assert read(dict(zip(names, HOUSE[0], strict=True))) == (("de", "en"), HOUSE, {})


def test_lang_overrides_names_but_never_swaps_them(read):
    files = {"c.de": "Ein Haus.", "c.en": "A house."}
    assert read(files, langs=("en", "de"))[0] == ("de", "en")
    assert read(files, langs=("nl", "en"))[0] == ("nl", "en")


def test_skipped_pairs_are_counted_and_shift_nothing(read):
    files = {
        "c.de": f"<SPEAKER ID=1>\n\n{'lang ' * 900}\nEin\u2028Haus.\n\n\n",
        "c.en": "<SPEAKER ID=1>\nAlone\nLong\nA house.",
    }
    skipped = {"no text": 1, "one side empty": 1, "longer than 4,000 characters": 1}
    assert read(files)[1:] == (HOUSE, skipped)


def test_lines_survive_block_boundaries(tmp_path):
    path = tmp_path / "long.txt"
    path.write_bytes("u\u0308\r\n".encode() * 100_000)
    assert list(read_lines(path)) == ["ü"] * 100_000


def test_encoding_option(read):
    assert read({"c.de": "Grüße".encode("cp1252")}, encoding="latin-1")[1] == [("Grüße",)]
    memory = tmx({"de": "Grüße", "en": "Regards"}).encode("mac_roman")
    assert read({"m.tmx": memory}, encoding="mac_roman")[1] == [("Grüße", "Regards")]


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("t.csv", "Glossary, March;\n;\nDeutsch;Englisch\nEin Haus.;A house.\n", {}),
        ("t.csv", 'sep=;\nid;German (DE);English (US);Note\nk;"Ein\nHaus.";A house.;ok\n', {}),
        ("t.csv", "source,target\nEin Haus.,A house.\n", DE_EN),
        ("t.csv", "fr,de,en\nUne maison.,Ein Haus.,A house.\n", DE_EN),
        ("t.csv", "a,b,c\nA house.,x,Ein Haus.\n", {"columns": ("c", "a"), **DE_EN}),
        ("t.tsv", "x\tA house.\tEin Haus.\n", {"columns": ("3", "2"), **DE_EN}),
        ("t.tsv", "77\tEin Haus.\t1276\tA house.\n", DE_EN),
        ("t.tsv", 'de\ten\n"Ein\nHaus."\tA house.\n', {}),
        ("deu.txt", "Ein Haus.\tA house.\tCC-BY 2.0 (France) Attribution: tatoeba.org\n", DE_EN),
    ],
)
def test_table_layouts(read, name, content, options):
    assert read({name: content}, **options)[:2] == (("de", "en"), HOUSE)


def test_a_quotation_mark_in_tsv_is_text(read):
    rows = [('"Ja', '"Yes'), ('nein"', 'no"'), ('"Gut."', "Good.")]
    assert read({"t.tsv": "\n".join(map("\t".join, rows))}, **DE_EN)[1] == rows


def test_one_column_is_monolingual(read):
    expected = (("de",), [("Ja, gut.",), ("Nein.",)])
    assert read({"t.csv": 'German\n"Ja, gut."\nNein.\n'})[:2] == expected
    assert read({"t.tsv": "de\ten\nJa, gut.\tYes\nNein.\tNo"}, columns=("de",))[:2] == expected


def test_links_fix_the_tokens_and_follow_skips(read):
    files = {"c.de": "\n<b>  %s\n", "c.en": "a\nb c\n", "links": "\n1-0 0-1\n"}
    (segment,) = read(files)[1]
    assert (segment.texts, segment.links) == (("<b> %s", "b c"), ((1, 0), (0, 1)))


def test_tmx_regions_and_inline_codes(read):
    german = 'Ein<ph>{\\line}</ph><bpt i="1">{\\b</bpt>H<ept i="1">}</ept><hi>aus</hi>.'
    memory = tmx({"en-US": "A home.", "en-GB": "A\n house.", "DE": german}, {"de": "Allein"})
    expected = (("de", "en"), HOUSE, {"untranslated": 1})
    assert read({"m.tmx": memory}, langs=("de", "en-GB")) == expected


def test_xml_never_reads_another_file(read, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    doctype = f'<!DOCTYPE tmx [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(ThesaurusError, match="not valid XML"):
        read({"m.tmx": tmx({"de": "&x;", "en": "a"}, doctype=doctype)})


def test_sdlxliff_pairs_sentences_and_leaves_out_doubtful_ones(read):
    mark = '<mrk mtype="seg" mid="{}">{}</mrk>'.format
    document = f"""<xliff xmlns:sdl="urn:sdl"><file source-language="de" target-language="en">
    <trans-unit><source>Ein Haus. Entwurf. Offen.</source>
    <seg-source>{mark(1, "Ein Haus.")}{mark(2, "Entwurf.")}{mark(3, "Offen.")}</seg-source>
    <target>{mark(2, "Draft.")}{mark(1, 'A <mrk mtype="x-sdl-deleted">big</mrk> house.')}</target>
    <sdl:seg-defs><sdl:seg id="2" conf="Draft"/></sdl:seg-defs></trans-unit>
    <trans-unit><source>a</source><alt-trans><target>b</target></alt-trans></trans-unit>
    <group translate="no"><trans-unit><source>a</source><target>a</target></trans-unit></group>
    </file></xliff>"""
    assert read({"d.sdlxliff": document})[1:] == (HOUSE, {UNCONFIRMED: 1, "untranslated": 3})


def test_po_plurals_menus_and_skips(read):
    catalogue = (
        'msgid "%d file"\nmsgid_plural "%d files"\nmsgstr[0] "%d Datei"\nmsgstr[1] "%d Dateien"\n\n'
        'msgid "&Use FT&P"\nmsgstr "AT&&T &nutzen"\n\n'
        '#, fuzzy\nmsgid "a"\nmsgstr "b"\n\nmsgid "c"\nmsgstr ""\n\n#~ msgid "d"\n#~ msgstr "e"\n'
    )
    assert read({"de.po": catalogue}) == (
        ("en", "de"),
        [("file", "Datei"), ("files", "Dateien"), ("Use FTP", "AT&T nutzen")],
        {UNCONFIRMED: 1, "untranslated": 1, "obsolete": 1},
    )


def test_conllu_ranges_and_empty_nodes_are_not_words(read):
    rows = [("1-2", "im", "_"), (1, "in", 0), (2, "dem", 1), ("2.1", "ist", "_")]
    german = "# text = im\n" + "".join(WORD.format(*row) for row in rows)
    files = {"c.de.conllu": german, "c.en.conllu": WORD.format(1, "in", 0), "links": "1-0"}
    (segment,) = read(files)[1]
    assert (segment.texts, segment.links) == (("im", "in"), ((1, 0),))
    assert [(word.form, word.head) for word in segment.words[0]] == [("in", 0), ("dem", 0)]


def test_cedict_glosses_are_split_and_trimmed(read):
    line = "開 开 [kai1] /to open (a door; a shop); to turn on/to come to a boil/CL:個|个[ge4]/"
    expected = [DictionaryEntry(("开", "open")), DictionaryEntry(("开", "turn on"))]
    assert read({"cedict.txt": line})[:2] == (("zh", "en"), expected)


def test_collocation_headings_and_dependency_labels(read):
    table = "count;head;relation;dependent\n1 200;rain;amod;heavy\n3;rain;nsubj;it\n"
    _, counts, skipped = read({"c.en.csv": table}, format="collocations")
    assert counts == [CollocationCount("rain", "noun-adjective", "heavy", 1200)]
    assert sum(skipped.values()) == 1


def test_a_wordnet_id_is_fetched_into_a_private_folder(read, tmp_path, monkeypatch):
    import wn

    def download(wordnet_id, **options):
        archive = wn.config.downloads_directory / "archive"
        archive.write_bytes(gzip.compress(WORDNET.encode()))
        return archive

    monkeypatch.setattr(wn, "download", download)
    monkeypatch.setenv("THESAURUS_CACHE", str(tmp_path))
    before = wn.config.database_path
    assert read({"oewn:2024": None})[:2] == (("en",), [Synset("VERB", ("begin", "set out"))])
    assert (tmp_path / "wn/downloads/archive").exists()
    assert wn.config.database_path == before


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
BOMB = f'<!DOCTYPE tmx [<!ENTITY e0 "ha ha">{LAUGHS}]>'
TWO = {"de": "Haus", "en": "house"}
MISTAKES = [
    ({"c.de": None}, {}, "c.de: no such file"),
    ({".": None}, {}, "no file can be added"),
    ({"c.de": ""}, {}, "c.de is empty"),
    ({"c.de": "\n<P>\n"}, {}, r"nothing to add.*2 no text"),
    ({"how-to.txt": "a"}, {}, "cannot tell the language.*--lang"),
    ({"x" * 300: None}, {}, "too long"),
    ({"a.en.html": "<div>" * 3000}, {}, "nest too deeply"),
    ({"t.tsv": "de\tJa, gut.\nen\tYes.\nde\tNein."}, {}, "--lang de"),
    ({"corpus.bak": "a"}, {}, "cannot tell the language. Give"),
    ({"c.de": "a"}, {"relabel": ("de",)}, "Give --relabel"),
    ({"c.de": "a"}, {"langs": ("xx",)}, "Unknown language 'xx'.*--lang"),
    ({"c.de": "a"}, DE_EN, "other side's file"),
    ({"c.de": "a"}, {"format": "word"}, "Unknown format.*tmx"),
    ({"c.de": "a"}, {"encoding": "hex"}, "Unknown encoding"),
    ({"a.de": "a", "b.de": "b"}, {"langs": ("de", "de")}, "same language"),
    ({"c.de": "a\nb\nc\n", "c.en": "a\n"}, {}, "c.de has 3 lines but c.en has 1"),
    ({"c.de": b"ok\r\n" * 30_000 + b"gr\xfcn\n"}, {}, "c.de, line 30001.*--encoding"),
    ({"c.de": "Ein Haus".encode("utf-16-le")}, {}, "--encoding utf-16-le"),
    ({"c.de": "a\n" + "b" * 1_100_000}, {}, "line 2: no line end"),
    ({"c.de.gz": gzip.compress(b"a\n" * 999)[:-9]}, {}, "cut short"),
    ({"c.de.xz": lzma.compress(b"a\n" * 999)[:-9]}, {}, "cut short"),
    ({"c.de.zst": "plain"}, {}, "not what its name says"),
    ({"c.zip": "plain"}, {}, "damaged"),
    ({"c.xls": "PK"}, {}, "Save the workbook as XLSX"),
    ({"c.xml": "<svg/>"}, {}, "not TMX, XLIFF, TBX or WN-LMF"),
    ({"c.de": "a b", "c.en": "a", "links": "0-1"}, {}, "links, line 1: link 0-1 is out of range"),
    ({"c.de": "a\nb", "c.en": "a\nb", "links": "0-0"}, {}, "1 lines but the source has 2"),
    ({"c.de": "a", "c.en": "a", "links": "0:0"}, {}, "not a word link"),
    ({"c.txt": "a ||| b\nc ||| d\ne"}, DE_EN, "line 3: expected one"),
    ({"t.csv": "de,en\nJa, gut,Yes\n"}, {}, "line 2: 3 cells"),
    ({"t.csv": 'de,en\na,b\n"Ja,Yes\n'}, {}, "line 3: a quoted cell"),
    ({"t.tsv": "a\tb\tc\n"}, DE_EN, "--columns"),
    ({"t.tsv": "a\tb\n"}, {"columns": ("1", "9")}, "no column '9'"),
    ({"m.tmx": tmx(TWO)[:-9]}, {}, "line 1: not valid XML"),
    ({"m.tmx": tmx({"de": "ü"}).encode("cp1252")}, {}, "--encoding"),
    ({"m.tmx": tmx({"de": "&e9;", "en": "a"}, doctype=BOMB)}, {}, "not valid XML"),
    ({"m.xlf": f"{BOMB}<xliff>&e9;</xliff>"}, {}, "not valid XML"),
    ({"m.tmx": tmx({"en-US": "a", "en-GB": "b"})}, {}, "two different languages.*en-GB, en-US"),
    ({"m.tmx": tmx(TWO)}, {"langs": ("de", "fr")}, "no unit has de and fr.*de, en"),
    ({"de.po": 'msgid "a"\nmsgstr ""\n'}, {}, "nothing is translated"),
    ({"de.po": 'msgid "a"\nmsgstr "b"\nstray\n'}, {}, "line 3: not valid PO"),
    ({"de.conllu": WORD.format(1, "a", 5)}, {}, "line 1: head '5'"),
    ({"de.conllu": "1 a a"}, {}, "line 1: CoNLL-U has 10 tab-separated fields"),
    ({"de.conllu": WORD.format(1, "a", 0), "en.conllu": ""}, {}, "1 sentences but en.conllu has 0"),
    ({"c.en.tsv": "a\tobj\tb\t1.200"}, {"format": "collocations"}, "line 1: the count '1.200'"),
    ({"d.txt": "no entry"}, {"format": "cedict"}, "line 1: not a CC-CEDICT entry"),
    ({"w.xml": WORDNET.replace("writtenForm", "form")}, {}, "line 4: the entry has no <Lemma"),
]


@pytest.mark.parametrize(("files", "options", "message"), MISTAKES, ids=[m[2] for m in MISTAKES])
def test_mistakes_get_a_message(read, files, options, message):
    with pytest.raises(ThesaurusError, match=message):
        read(files, **options)


def test_importing_the_readers_loads_no_format_library():
    code = "import sys, thesaurus.readers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"spacy", "numpy", "lxml", "babel", "wn"} & set(loaded)
