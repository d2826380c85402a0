"""TBX (ISO 30042:2008), a glossary for translators' tools: an entry for each sense."""

from pathlib import Path

from lxml import etree
from lxml.builder import E

from thesaurus.data.entries import PARTS_OF_SPEECH, POS_LETTERS
from thesaurus.exporters.job import Group, Job, not_plain
from thesaurus.store.export.selection import head_pos

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"


def write(job: Job, path: Path) -> None:
    header = E.martifHeader(
        E.fileDesc(
            E.titleStmt(E.title(job.title)),
            E.publicationStmt(E.p(job.licence)),
            E.sourceDesc(E.p("Learned from translations by thesaurus")),
        ),
        E.encodingDesc(E.p("TBXBasicXCSV02.xcs", type="XCSURI")),
    )
    # Tools take the root's language as the source language of the glossary.
    root = {"type": "TBX", "xml:lang": next(iter(job.pairs.langs), "und")}
    with path.open("wb") as stream, etree.xmlfile(stream, encoding="UTF-8") as xml:
        xml.write_declaration()
        with xml.element("martif", root):
            xml.write("\n", header, pretty_print=True)
            with xml.element("text"), xml.element("body"):
                xml.write("\n")
                for group in job.groups(not_plain):
                    xml.write(_entry(job, group), pretty_print=True)
                    job.written += len(group.synonyms)


def _entry(job: Job, group: Group) -> etree._Element:
    entry, pos = group.entry, head_pos(group.entry)
    element = etree.Element("termEntry", id=group.id)
    texts = [entry.word, *(synonym.word for synonym in group.synonyms)]
    for lang, terms in {entry.lang: texts, **job.translations(group)}.items():
        language = etree.SubElement(element, "langSet", {_LANG: lang})
        for text in terms:
            tig = etree.SubElement(language, "tig")
            etree.SubElement(tig, "term").text = text
            if lang == entry.lang:  # a translation may be another part of speech
                note = etree.SubElement(tig, "termNote", type="partOfSpeech")
                note.text = PARTS_OF_SPEECH[pos] if pos in POS_LETTERS else "other"
    return element
