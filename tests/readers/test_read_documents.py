"""Documents as monolingual sources. The sample text is model-written."""

import json
import textwrap

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st
from reading import in_empty_folder, one, opened, texts  # noqa: F401

from thesaurus.errors import ThesaurusError
from thesaurus.readers.sentences import split_sentences

EN = {"langs": ("en",)}
SENTENCES = [
    "Check the pump, e.g. with Dr. Miller's gauge, before you open the lid.",
    "Is the pressure below 2.5 bar?",
    "Then drain the water and wait for two minutes before you go on.",
]
PARAGRAPH = " ".join(SENTENCES)


@pytest.mark.parametrize("width", [40, 60, 79, 1000])
def test_wrapped_lines_are_joined_and_paragraphs_cut(width):
    body = textwrap.fill(PARAGRAPH, width)
    source = one("guide.txt", f"Pumps\n=====\n\n{body}\n\n{body}\n", **EN)
    assert texts(source) == ["Pumps", *SENTENCES * 2]
    assert [segment.unit for segment in source.records[:4]] == [1, 4, 4, 4]


def test_a_corpus_keeps_its_lines_unless_they_are_too_long():
    source = one("news.en", f"A headline\n{PARAGRAPH}\n{f'{PARAGRAPH} ' * 30}")
    assert texts(source) == ["A headline", PARAGRAPH, *SENTENCES * 30]
    assert {segment.unit for segment in source.records[2:]} == {3}


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        ("de", ["Am 3. Mai kam z. B. Dr. Roth.", "„Gut.“", "Sie blieb."]),
        ("en", ["He was 30.", "J. Doe (cf. Fig. 2) left!"]),
        ("en", ["the flow is steady .", "the plate is flat ."]),
        ("zh", ["门开了。", "他说：“好。”", "走吗？"]),
    ],
)
def test_sentence_ends(lang, sentences):
    paragraph = ("" if lang == "zh" else " ").join(sentences)
    assert list(split_sentences(paragraph, lang, 100)) == sentences


@given(st.text('aZ3.?。" ', max_size=200))
def test_cutting_loses_nothing_and_keeps_to_the_limit(paragraph):
    sentences = list(split_sentences(paragraph, "de", 20))
    assert "".join(sentences).replace(" ", "") == paragraph.replace(" ", "")
    assert all(0 < len(sentence) <= 20 for sentence in sentences)


def test_markdown():
    text = (
        "---\ntitle: Meta\n---\n# Pumps {#top}\n\nRun `pump -x` and **wait**\nfor [it](http://a.b)."
        " Done.\n\n```\ncode\n```\n\n- [Home](/)\n- An item\n\n| Part |\n|--|\n| Lid |\n"
    )
    assert [(s.unit, s.texts[0]) for s in one("a.md", text, **EN).records] == [
        (4, "Pumps"), (6, "Run and wait for it."), (6, "Done."), (14, "An item"), (16, "Part"),
        (18, "Lid"),
    ]  # fmt: skip


def test_html():
    page = """<html lang="de-DE"><meta charset="iso-8859-1"><title>Titel</title><script>x</script>
    <header>Firma</header><div class="sidebar">Seitenleiste</div><ul><li><a href="/">Start</a></ul>
    <h1>Grö<b>ße</b><a class="headerlink" href="#">P</a></h1>
    <p>Rufen Sie <code>f()</code>
    auf.<br>Siehe <a href="x">„oben“</a>.<pre>code</pre>Rest
    <p hidden>Versteckt<footer>Fuß</footer>"""
    source = one("a.html", page.encode("cp1252"))
    assert source.langs == ("de",)
    assert texts(source) == ["Größe", "Rufen Sie auf.", "Siehe „oben“.", "Rest"]


def test_docx_as_it_reads_with_changes_accepted():
    document = docx.Document()
    document.add_paragraph(PARAGRAPH)
    document.add_paragraph("print(x)", document.styles.add_style("Source Code", 1))
    changed = document.add_table(1, 1).cell(0, 0).paragraphs[0]
    changed.add_run("We ")
    for change, text in ("del", "<w:delText>start</w:delText>"), ("ins", "<w:t>begin.</w:t>"):
        changed._p.append(parse_xml(f"<w:{change} {nsdecls('w')}><w:r>{text}</w:r></w:{change}>"))
    document.save("a.docx")
    (source,) = opened("a.docx", **EN)
    assert texts(source) == [*SENTENCES, "We begin."]
    assert source.records[-1].unit == 3


def test_json_lines():
    records = [{"id": "a b", "title": "Pumps", "text": PARAGRAPH, "meta": {"note": "A note."}}, {}]
    lines = "\n".join(map(json.dumps, records))
    source = one("a.jsonl", lines, **EN)
    assert (texts(source), source.skipped) == (["Pumps", *SENTENCES], {"no text": 1})
    assert texts(one("a.jsonl", lines, columns=("meta.note",), **EN)) == ["A note."]
    with pytest.raises(ThesaurusError, match="--columns one or more of q, a"):
        one("a.jsonl", '{"q": "Why so?", "a": "Just so."}', **EN)
