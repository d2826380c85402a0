"""Example sentences, with the words in question marked."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache

from thesaurus.data.folding import fold, fold_all
from thesaurus.language import profile_of
from thesaurus.query.find import Finder, is_unspaced
from thesaurus.store.read import usage

Span = tuple[int, int]
_TOKEN = re.compile(r"\w+")


@dataclass(frozen=True)
class Sentence:
    lang: str
    text: str
    highlights: tuple[Span, ...]  # slices of the text


@dataclass(frozen=True)
class Example:
    source: str
    sentence: Sentence
    translation: Sentence | None
    file: str | None = None  # within the source
    unit: int | str | None = None  # the line there, or the id of the translation unit


class Quoter:
    """Quotes the user's own sources for one answer, in which the same words come up many times."""

    def __init__(self, finder: Finder) -> None:
        self._db = finder.db
        self._sources = {source.id: source for source in finder.reasons.own_sources}
        self._forms = cache(self._read_forms)

    def _read_forms(self, lang: str, lemma: str) -> dict[str, list[tuple[list[str], bool]]]:
        """The word's forms by their first token: the other tokens, and whether it is a verb."""
        forms: dict[str, list[tuple[list[str], bool]]] = {}
        for key, is_verb in ({fold(lemma): False} | usage.form_keys(self._db, lang, lemma)).items():
            first, *rest = _TOKEN.findall(key) or [""]
            forms.setdefault(first, []).append((rest, is_verb))
        return forms

    def first_tokens(self, lang: str, lemma: str) -> list[str]:
        """The folded tokens that the word's forms start with."""
        return list(self._forms(lang, lemma))

    def example(
        self,
        sentence_id: int,
        lang: str,
        lemmas: Sequence[str],
        translations: Iterable[tuple[str, Sequence[str]]] = (),
        only_marked: bool = False,
    ) -> Example | None:
        """The sentence with the lemmas marked. With `only_marked`, None unless it has them all.

        Of the `translations` (a language and lemmas), the first that occurs is marked.
        """
        if not (plain := self.plain(sentence_id, lang)):
            return None
        text, translated = plain.sentence.text, plain.translation
        spans = self._spans(text, lang, lemmas)
        if only_marked and not spans:
            return None
        if translated:
            other, other_text = translated.lang, translated.text
            found = (self._spans(other_text, k, t) for k, t in translations if k == other)
            translated = Sentence(other, other_text, next(filter(None, found), ()))
        return replace(plain, sentence=Sentence(lang, text, spans), translation=translated)

    def matching(self, sentence_id: int, lang: str, pattern: re.Pattern[str]) -> Example | None:
        """The sentence with each match marked."""
        if not (plain := self.plain(sentence_id, lang)):
            return None
        spans = tuple(match.span() for match in pattern.finditer(plain.sentence.text))
        return replace(plain, sentence=replace(plain.sentence, highlights=spans))

    def plain(self, sentence_id: int, lang: str) -> Example | None:
        """The sentence with nothing marked; None if it is not the user's, or was not shipped."""
        source = self._sources.get(usage.source_of(sentence_id))
        row = usage.sentence(self._db, sentence_id)
        if not source or not row or lang not in source.langs:
            return None
        sides = {
            k: Sentence(k, text or "", ()) for k, text in zip(source.langs, row[:2], strict=False)
        }
        sentence = sides.pop(lang)
        translated = next((side for side in sides.values() if side.text), None)
        return Example(source.name, sentence, translated, row.file, row.unit)

    def _spans(self, text: str, lang: str, lemmas: Sequence[str]) -> tuple[Span, ...]:
        """Where the lemmas are; nowhere, unless the text has them all."""
        places = map(re.Match.span, _TOKEN.finditer(text))
        tokens = list(zip(fold_all(_TOKEN.findall(text)), places, strict=True))
        spans: set[Span] = set()
        for lemma in lemmas:
            if is_unspaced(lemma):
                found = [m.span() for m in re.finditer(re.escape(lemma.replace(" ", "")), text)]
            else:
                found = self._occurrences(text, tokens, lang, lemma)
            if not found and " " in lemma and not usage.form_keys(self._db, lang, lemma):
                # It has no forms of its own, and the text may have other articles.
                parts = [w for w in lemma.split() if fold(w) not in profile_of(lang).function_words]
                found = list(self._spans(text, lang, parts))
            if not found:
                return ()
            spans.update(found)
        return tuple(sorted(spans))

    def _occurrences(
        self, text: str, tokens: Sequence[tuple[str, Span]], lang: str, lemma: str
    ) -> list[Span]:
        spans, forms, profile = [], self._forms(lang, lemma), profile_of(lang)
        for at, (token, span) in enumerate(tokens):
            for rest, is_verb in forms.get(token, ()):
                after = tokens[at + 1 :]
                adjacent = [token for token, _ in after[: len(rest)]] == rest
                separable = is_verb and len(rest) == 1
                if adjacent and not (separable and profile.particle_first):
                    spans += [span, *(span for _, span in after[: len(rest)])]
                elif separable and (apart := [s for token, s in after if token == rest[0]]):
                    # A particle ends its clause, where a preposition of the same spelling cannot.
                    ends = "".join(rf"|{word}\b" for word in profile.clause_ends)
                    clause_end = re.compile(rf"\s*(?:[^\w\s]|${ends})")
                    spans += [span, min(apart, key=lambda s: not clause_end.match(text, s[1]))]
        return spans
