"""TBX (ISO 30042:2008), a glossary for translators' tools: an entry for each sense."""

from pathlib import Path

from lxml import etree
from lxml.builder import E

from thesaurus.data.cells import printable
from thesaurus.data.entries import PARTS_OF_SPEECH, POS_LETTERS
from thesaurus.exporters.concepts import Concept, concepts, example
from thesaurus.exporters.job import Job
from thesaurus.store.export.selection import head_pos
from thesaurus.store.write.decisions import FORBIDDEN, PREFERRED

_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_STATUSES = {PREFERRED: "preferredTerm-admn-sts", FORBIDDEN: "deprecatedTerm-admn-sts"}


def write(job: Job, path: Path) -> None:
    header = E.martifHeader(
        E.fileDesc(
            E.titleStmt(E.title(job.title)),
            E.publicationStmt(E.p(job.licence)),
            E.sourceDesc(*map(E.p, ("Learned by thesaurus", *job.credits()))),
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
                for concept in concepts(job):
                    xml.write(_term_entry(job, concept), pretty_print=True)
                    job.written += len(concept.group.synonyms)
                    job.terms += 1


def _term_entry(job: Job, concept: Concept) -> etree._Element:
    entry, pos = concept.group.entry, head_pos(concept.group.entry)
    counts = {(entry.lang, entry.word): entry.frequency, **concept.counts}
    contexts = {t: example(job, entry, t).get(t[0]) for t in concept.translations}
    first = next(iter(concept.translations), None)
    contexts[entry.lang, entry.word] = example(job, entry, first).get(entry.lang)

    element = etree.Element("termEntry", id=concept.group.id)
    for lang, terms in concept.terms.items():
        language = etree.SubElement(element, "langSet", {_LANG: lang})
        for text, status in terms.items():
            tig = etree.SubElement(language, "tig")
            etree.SubElement(tig, "term").text = text
            if lang == entry.lang:  # a translation may be another part of speech
                name = PARTS_OF_SPEECH[pos] if pos in POS_LETTERS else "other"
                etree.SubElement(tig, "termNote", type="partOfSpeech").text = name
            if status:
                tig.append(E.termNote(_STATUSES[status], type="administrativeStatus"))
            if context := contexts.get((lang, text)):
                tig.append(E.descrip(printable(context), type="context"))
            if count := counts.get((lang, text)):
                etree.SubElement(tig, "note").text = f"frequency: {count}"
    return element
