"""Example sentences, with the words in question marked."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from thesaurus.data.folding import fold, fold_all
from thesaurus.language import profile_of
from thesaurus.query.find import Finder, is_unspaced
from thesaurus.store.read import usage

Span = tuple[int, int]
_TOKEN = re.compile(r"\w+")
_CLAUSE_END = re.compile(r"\s*(?:[^\w\s]|$|und\b|oder\b)")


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


class Quoter:
    """Serves one answer, in which the same words come up again and again."""

    def __init__(self, finder: Finder) -> None:
        self._db = finder.db
        self._sources = {source.id: source for source in finder.reasons.sources}
        self._forms = cache(self._read_forms)

    def _read_forms(self, lang: str, lemma: str) -> dict[str, list[list[str]]]:
        """The word's forms by their first token, each as the tokens that follow."""
        forms: dict[str, list[list[str]]] = {}
        for key in {fold(lemma), *usage.form_keys(self._db, lang, lemma)}:
            first, *rest = _TOKEN.findall(key) or [""]
            forms.setdefault(first, []).append(rest)
        return forms

    def example(
        self,
        sentence_id: int,
        lang: str,
        lemmas: Sequence[str],
        translations: Iterable[tuple[str, Sequence[str]]] = (),
    ) -> Example | None:
        """Of the `translations` (a language and lemmas), the first that occurs is marked."""
        source = self._sources.get(usage.source_of(sentence_id))
        row = usage.sentence(self._db, sentence_id)
        if not source or not row or lang not in source.langs:
            return None
        texts = dict(zip(source.langs, row, strict=False))
        text = texts.pop(lang) or ""
        translated = None
        for other, other_text in texts.items():
            if other_text:
                found = (self._spans(other_text, k, t) for k, t in translations if k == other)
                translated = Sentence(other, other_text, next(filter(None, found), ()))
        return Example(
            source.name, Sentence(lang, text, self._spans(text, lang, lemmas)), translated
        )

    def _spans(self, text: str, lang: str, lemmas: Sequence[str]) -> tuple[Span, ...]:
        if not lemmas:
            return ()
        places = map(re.Match.span, _TOKEN.finditer(text))
        tokens = list(zip(fold_all(_TOKEN.findall(text)), places, strict=True))
        spans: set[Span] = set()
        for lemma in lemmas:
            if is_unspaced(lemma):
                spans.update(m.span() for m in re.finditer(re.escape(lemma.replace(" ", "")), text))
                continue
            found = self._occurrences(text, tokens, lang, lemma)
            if not found and " " in lemma:  # a phrase with no forms of its own
                parts = [self._occurrences(text, tokens, lang, part) for part in lemma.split()]
                found = [span for part in parts for span in part] if all(parts) else []
            spans.update(found)
        return tuple(sorted(spans))

    def _occurrences(
        self, text: str, tokens: Sequence[tuple[str, Span]], lang: str, lemma: str
    ) -> list[Span]:
        spans, forms = [], self._forms(lang, lemma)
        for at, (token, span) in enumerate(tokens):
            for rest in forms.get(token, ()):
                after = tokens[at + 1 :]
                adjacent = [token for token, _ in after[: len(rest)]] == rest
                if adjacent and not (profile_of(lang).particle_first and len(rest) == 1):
                    spans += [span, *(span for _, span in after[: len(rest)])]
                elif len(rest) == 1 and (apart := [s for token, s in after if token == rest[0]]):
                    # A particle ends its clause, where a preposition of the same spelling cannot.
                    spans += [span, min(apart, key=lambda s: not _CLAUSE_END.match(text, s[1]))]
        return spans
