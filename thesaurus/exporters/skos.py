"""SKOS: a concept for each sense, with the scores on SKOS-XL labels."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from thesaurus.data.entries import PARTS_OF_SPEECH, POS_LETTERS
from thesaurus.errors import ThesaurusError
from thesaurus.exporters.job import Group, Job, digest, not_plain

PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "skosxl": "http://www.w3.org/2008/05/skos-xl#",
    "dct": "http://purl.org/dc/terms/",
    "lexinfo": "http://www.lexinfo.net/ontology/3.0/lexinfo#",
}
_SYNTAXES = {".rdf": RdfFormat.RDF_XML, ".xml": RdfFormat.RDF_XML, ".jsonld": RdfFormat.JSON_LD}


@cache
def _node(name: str) -> NamedNode:
    prefix, local = name.split(":")
    return NamedNode(PREFIXES[prefix] + local)


def write(job: Job, path: Path) -> None:
    syntax = _SYNTAXES.get(path.suffix.lower(), RdfFormat.TURTLE)
    with path.open("wb") as stream:
        serialize(_triples(job, _scheme(job.base_uri)), stream, syntax, prefixes=PREFIXES)


def _scheme(base_uri: str) -> NamedNode:
    try:
        return NamedNode(base_uri if base_uri.endswith(("/", "#", ":")) else f"{base_uri}/")
    except ValueError as error:
        raise ThesaurusError(
            f"--base-uri '{base_uri}' is not a URI ({error}). Give one like "
            "https://example.org/thesaurus/"
        ) from None


def _triples(job: Job, scheme: NamedNode) -> Iterator[Triple]:
    yield Triple(scheme, _node("rdf:type"), _node("skos:ConceptScheme"))
    # A browser shows only labels in the language being browsed.
    for lang in job.pairs.langs or ["und"]:
        for name in ("skos:prefLabel", "dct:title"):
            yield Triple(scheme, _node(name), Literal(job.title, language=lang))
    try:
        yield Triple(scheme, _node("dct:license"), NamedNode(job.licence))
    except ValueError:
        yield Triple(scheme, _node("dct:rights"), Literal(job.licence))
    for group in job.groups(not_plain):
        concept = NamedNode(scheme.value + group.id)
        yield Triple(scheme, _node("skos:hasTopConcept"), concept)
        yield from _concept(job, group, concept, scheme)
        job.written += len(group.synonyms)


def _concept(job: Job, group: Group, concept: NamedNode, scheme: NamedNode) -> Iterator[Triple]:
    entry = group.entry
    yield Triple(concept, _node("rdf:type"), _node("skos:Concept"))
    yield Triple(concept, _node("skos:inScheme"), scheme)
    yield Triple(concept, _node("skos:topConceptOf"), scheme)
    yield Triple(concept, _node("skos:prefLabel"), Literal(entry.word, language=entry.lang))
    if entry.pos in POS_LETTERS:
        pos = _node(f"lexinfo:{PARTS_OF_SPEECH[entry.pos]}")
        yield Triple(concept, _node("lexinfo:partOfSpeech"), pos)
    # The senses of a word share their prefLabel, so a note tells them apart.
    translations = job.translations(group).items()
    if gloss := "; ".join(f"{lang}: {', '.join(texts)}" for lang, texts in translations):
        yield Triple(concept, _node("skos:scopeNote"), Literal(gloss, language=entry.lang))

    texts = [Literal(synonym.word, language=entry.lang) for synonym in group.synonyms]
    labels = [NamedNode(f"{concept.value}-{digest(s.word)}") for s in group.synonyms]
    yield from (Triple(concept, _node("skos:altLabel"), text) for text in texts)
    yield from (Triple(concept, _node("skosxl:altLabel"), label) for label in labels)
    for synonym, text, label in zip(group.synonyms, texts, labels, strict=True):
        score = Literal(f"{synonym.score:.6f}", datatype=_node("xsd:decimal"))
        yield Triple(label, _node("rdf:type"), _node("skosxl:Label"))
        yield Triple(label, _node("skosxl:literalForm"), text)
        yield Triple(label, _node("lexinfo:confidence"), score)
