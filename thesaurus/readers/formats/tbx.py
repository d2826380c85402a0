"""Termbases in TBX 2008 and TBX v3."""

from collections.abc import Iterator

from thesaurus.data.entries import POS_NAMED
from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.readers.glossaries import Term, termbase_reading
from thesaurus.readers.memories import Unit
from thesaurus.readers.xml import XML_LANG, Element, inline_text, local_name, stream_elements

_STATUS_FIELDS = ("administrativestatus", "normativeauthorization", "usagestatus", "status")


def read(spec: SourceSpec) -> list[OpenedSource]:
    return termbase_reading(spec, _units(spec))


def _units(spec: SourceSpec) -> Iterator[Unit]:
    concepts = stream_elements(spec.paths[0], spec.encoding, ["termEntry", "conceptEntry"])
    for number, concept in enumerate(concepts, 1):
        terms: dict[str, list[Term]] = {}
        for section in concept.iter("{*}langSet", "{*}langSec"):
            tag = section.get(XML_LANG) or section.get("lang", "")
            terms.setdefault(tag, []).extend(map(_term, section.iter("{*}term")))
        yield number, tuple(terms), list(terms.values())


def _term(term: Element) -> Term:
    # A fact's name is its type, or in the newer style its element's own.
    facts = {
        fact.get("type", local_name(fact)).lower(): (fact.text or "").strip()
        for fact in term.getparent().iter()
    }
    status = next((facts[field] for field in _STATUS_FIELDS if facts.get(field)), "")
    if facts.get("forbidden", "").lower() == "true":  # Phrase
        status = "forbidden"
    pos = POS_NAMED.get(facts.get("partofspeech", "").lower(), "")
    return Term(inline_text(term, ("bpt", "ept", "ph", "sc", "ec")), status, pos)
