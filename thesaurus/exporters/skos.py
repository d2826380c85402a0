"""SKOS: a concept for each sense, with the scores on SKOS-XL labels."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pyoxigraph import Literal, NamedNode, RdfFormat, Triple, serialize

from thesaurus.data.entries import PARTS_OF_SPEECH, POS_LETTERS
from thesaurus.errors import ThesaurusError
from thesaurus.exporters.concepts import Concept, concepts
from thesaurus.exporters.job import Job, digest
from thesaurus.store.write.decisions import FORBIDDEN, PREFERRED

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
    for credit in job.credits():
        yield Triple(scheme, _node("dct:source"), Literal(credit))
    for concept in concepts(job):
        if labels := _labels(concept):
            node = NamedNode(scheme.value + concept.group.id)
            yield Triple(scheme, _node("skos:hasTopConcept"), node)
            yield from _concept(concept, labels, node, scheme)
            job.written += len(concept.group.synonyms)
            job.terms += 1
        elif concept.group.synonyms:
            job.left_out["all terms of a concept are forbidden"] += len(concept.group.synonyms)


def _labels(concept: Concept) -> dict[tuple[str, str], str]:
    """The kind of label for each language and term. A translation is one if it was decided on."""
    kinds = {}
    for lang, terms in concept.terms.items():
        if lang != concept.group.entry.lang:
            terms = {text: status for text, status in terms.items() if status}
        allowed = [text for text, status in terms.items() if status != FORBIDDEN]
        best = min(allowed, key=lambda text: terms[text] != PREFERRED, default=None)
        for text in terms:
            kind = "prefLabel" if text == best else "altLabel" if text in allowed else "hiddenLabel"
            kinds[lang, text] = kind
    return kinds if "prefLabel" in kinds.values() else {}


def _concept(
    concept: Concept, labels: dict[tuple[str, str], str], node: NamedNode, scheme: NamedNode
) -> Iterator[Triple]:
    entry = concept.group.entry
    yield Triple(node, _node("rdf:type"), _node("skos:Concept"))
    yield Triple(node, _node("skos:inScheme"), scheme)
    yield Triple(node, _node("skos:topConceptOf"), scheme)
    if entry.pos in POS_LETTERS:
        pos = _node(f"lexinfo:{PARTS_OF_SPEECH[entry.pos]}")
        yield Triple(node, _node("lexinfo:partOfSpeech"), pos)
    # The senses of a word share their prefLabel, so a note tells them apart.
    glosses = {
        lang: ", ".join(text for text, status in terms.items() if status != FORBIDDEN)
        for lang, terms in concept.terms.items()
        if lang != entry.lang
    }
    if note := "; ".join(f"{lang}: {texts}" for lang, texts in glosses.items() if texts):
        yield Triple(node, _node("skos:scopeNote"), Literal(note, language=entry.lang))
    for (lang, text), kind in labels.items():
        yield Triple(node, _node(f"skos:{kind}"), Literal(text, language=lang))

    scored = {NamedNode(f"{node.value}-{digest(s.word)}"): s for s in concept.group.synonyms}
    for label, synonym in scored.items():
        yield Triple(node, _node(f"skosxl:{labels[entry.lang, synonym.word]}"), label)
    for label, synonym in scored.items():
        score = Literal(f"{synonym.score:.6f}", datatype=_node("xsd:decimal"))
        yield Triple(label, _node("rdf:type"), _node("skosxl:Label"))
        yield Triple(label, _node("skosxl:literalForm"), Literal(synonym.word, language=entry.lang))
        yield Triple(label, _node("lexinfo:confidence"), score)
