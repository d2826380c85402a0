"""Termbases in TBX 2008 and TBX v3."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from thesaurus.data.entries import POS_NAMED
from thesaurus.data.sources import DictionaryEntry, OpenedSource, SourceSpec
from thesaurus.readers.glossaries import Term, entries
from thesaurus.readers.memories import Unit, sort_units
from thesaurus.readers.xml import XML_LANG, Element, inline_text, local_name, stream_elements

_STATUS_FIELDS = ("administrativestatus", "normativeauthorization", "usagestatus", "status")


def read(spec: SourceSpec) -> list[OpenedSource]:
    return sort_units(spec, _units(spec), _entries, kind="dictionary")


def _units(spec: SourceSpec) -> Iterator[Unit]:
    concepts = stream_elements(spec.paths[0], spec.encoding, ["termEntry", "conceptEntry"])
    for number, concept in enumerate(concepts, 1):
        terms: dict[str, list[Term]] = {}
        for section in concept.iter("{*}langSet", "{*}langSec"):
            tag = section.get(XML_LANG) or section.get("lang", "")
            terms.setdefault(tag, []).extend(map(_term, section.iter("{*}term")))
        yield Unit(number, tuple(terms), list(terms.values()))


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


def _entries(
    number: int, _: object, langs: tuple[str, ...], sides: list[Any], skipped: Counter[str]
) -> Iterator[DictionaryEntry]:
    return (entry._replace(sense=str(number)) for entry in entries(sides, langs, skipped))
