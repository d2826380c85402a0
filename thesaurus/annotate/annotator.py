"""The annotation stage's entry points, run by workers."""

import gc
from collections.abc import Sequence
from dataclasses import replace
from pkgutil import resolve_name

from thesaurus.annotate import generic
from thesaurus.annotate.capitals import truecase
from thesaurus.annotate.models import PLAIN, describe, find_model
from thesaurus.annotate.parse import Parse
from thesaurus.annotate.parsers import TextParser
from thesaurus.arrays.column import Column
from thesaurus.arrays.tokens import Tokens
from thesaurus.data.sources import ParsedWord
from thesaurus.errors import ThesaurusError
from thesaurus.language import profile_of

MAX_REMEMBERED_WORDS = 250_000  # a parser's memory grows with every new word it meets


class _Annotator:
    def __init__(self, lang: str, name: str) -> None:
        model = None if name == PLAIN else find_model(lang)
        if (describe(model) if model else PLAIN) != name:
            raise ThesaurusError(f"A worker lacks the spaCy model {name}. Install it there.")
        module = profile_of(lang).annotation if model else "generic"
        self._lang = lang
        self._rules: generic.Rules = resolve_name(f"thesaurus.annotate.{module}:RULES")
        self._parser = TextParser(lang, model, self._rules.unused, self._rules.whole_words)
        self._first_size = len(self._parser.nlp.vocab)

    @property
    def is_full(self) -> bool:
        return len(self._parser.nlp.vocab) - self._first_size > MAX_REMEMBERED_WORDS

    def __call__(self, texts: Sequence[str], tokenised: bool) -> tuple[Parse, Tokens]:
        rules = self._rules
        cased = [truecase(text, self._lang, rules.choose_case) for text in texts]
        parse = self._parser(list(map(rules.respell, cased)), tokenised)
        parse = parse.spelt_as(cased) if rules.restore_spelling else parse
        if self._parser.tags_words:
            parse = _without_unknowns(parse)
        return parse, rules.prepare(parse, self._lang)


_annotators: dict[tuple[str, str], _Annotator] = {}


def _annotator(lang: str, name: str) -> _Annotator:
    key = lang, name
    if key in _annotators and _annotators[key].is_full:
        del _annotators[key]
        gc.collect()
    if key not in _annotators:
        _annotators[key] = _Annotator(lang, name)
    return _annotators[key]


def annotate(lang: str, annotator: str, texts: Sequence[str], tokenised: bool = False) -> Tokens:
    """The tokens of the texts, by the annotator that `models.choose_annotator` named."""
    distinct = Column.of(texts)
    return _annotator(lang, annotator)(distinct.values, tokenised)[1].select(distinct.ids)


def annotate_offline(lang: str, text: str) -> tuple[Parse, Tokens] | None:
    """One text's parse and tokens, or None if this computer has no model: nothing is fetched."""
    model = find_model(lang, fetch=False)
    return _annotator(lang, describe(model))([text], False) if model else None


def adopt(lang: str, sentences: Sequence[Sequence[ParsedWord]]) -> Tokens:
    """The tokens of sentences that come annotated in Universal Dependencies."""
    parse = Parse.of(sentences)
    if any(pos for pos in parse.pos.values):
        parse = _without_unknowns(parse)
    parse = replace(parse, pos=parse.pos.fill(parse.pos.isin({""}), "X"))
    return generic.prepare(parse, lang, generic.CHECKED_WORD)


def _without_unknowns(parse: Parse) -> Parse:
    """From a tagger, X means a foreign word or a scrap."""
    return replace(parse, pos=parse.pos.fill(parse.pos.isin({"X"}), "SYM"))
