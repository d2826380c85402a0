"""The annotation stage's one entry point, run by workers."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import replace

from thesaurus.annotate import chinese, english, generic, german, german_lemmas
from thesaurus.annotate.models import PLAIN, describe, find_model
from thesaurus.annotate.parse import Parse
from thesaurus.annotate.parsers import TextParser
from thesaurus.arrays.column import Column
from thesaurus.arrays.tokens import Tokens
from thesaurus.data.sources import ParsedWord
from thesaurus.errors import ThesaurusError
from thesaurus.language import profile_of

_PREPARE: dict[str, Callable[[Parse], Tokens]] = {
    "de": german.prepare,
    "en": english.prepare,
    "zh": chinese.prepare,
}
MAX_REMEMBERED_WORDS = 250_000  # a parser's memory grows with every new word it meets

_parsers: dict[tuple[str, str], TextParser] = {}


def _parser(lang: str, annotator: str) -> TextParser:
    key = lang, annotator
    if key not in _parsers or len(_parsers[key].nlp.vocab) > MAX_REMEMBERED_WORDS:
        if _parsers.pop(key, None):
            german_lemmas.forget()
            gc.collect()
        model = None if annotator == PLAIN else find_model(lang)
        if (describe(model) if model else PLAIN) != annotator:
            raise ThesaurusError(f"A worker lacks the spaCy model {annotator}. Install it there.")
        _parsers[key] = TextParser(lang, model, ["morphologizer"] * (lang == "de"))
    return _parsers[key]


def annotate(lang: str, annotator: str, texts: Sequence[str], tokenised: bool = False) -> Tokens:
    distinct = Column.of(texts)
    parse = _parser(lang, annotator)(distinct.values, tokenised)
    if annotator == PLAIN:
        tokens = generic.prepare(parse)
    else:
        parse = _without_unknowns(parse)
        prepare = _PREPARE.get(lang)
        tokens = (
            prepare(parse) if prepare else generic.prepare(parse, profile_of(lang).particle_first)
        )
    return tokens.select(distinct.ids)


def adopt(lang: str, sentences: Sequence[Sequence[ParsedWord]]) -> Tokens:
    """Take Universal Dependencies annotation as it is."""
    parse = Parse.of(sentences)
    if any(pos for pos in parse.pos.values):
        parse = _without_unknowns(parse)
    parse = replace(parse, pos=parse.pos.fill(parse.pos.isin({""}), "X"))
    return generic.prepare(parse, profile_of(lang).particle_first)


def _without_unknowns(parse: Parse) -> Parse:
    """From a tagger, X means a foreign word or a scrap."""
    return replace(parse, pos=parse.pos.fill(parse.pos.isin({"X"}), "SYM"))
