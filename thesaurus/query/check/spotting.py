"""Finding the terms in a text by their forms, without a parser."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from thesaurus.data.folding import fold, fold_all
from thesaurus.language import profile_of
from thesaurus.language.inflection import bases
from thesaurus.query.find import Finder
from thesaurus.query.sentences import Span
from thesaurus.store.read import lookups

# In scripts without spaces each character is a token.
TOKEN = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
_MOST_TOKENS = 5
_SHORTEST_PART = 3  # of a compound


class Spot(NamedTuple):
    """A term in a text. A token that the file does not know is a term with no `pos`."""

    term: str
    pos: str
    start: int  # the number of its first token
    end: int
    span: Span

    def is_within(self, other: "Spot") -> bool:
        return other.start <= self.start and self.end <= other.end


def spaced(text: str) -> str:
    """The folded tokens with a space on either side of each, for searching with `in`."""
    return f" {' '.join(fold_all(TOKEN.findall(text)))} "


class Spotter:
    """Spots the words of one language of the file, and the terms that someone decided on."""

    def __init__(self, finder: Finder, lang: str) -> None:
        self._db, self._lang, self._profile = finder.db, lang, profile_of(lang)
        self._decided: dict[str, dict[str, list[str]]] = {}  # by their first tokens
        for use in finder.statuses.all:
            for code, term in use[:2], use[2:]:
                if code == lang and (tokens := spaced(term).split()):
                    self._decided.setdefault(tokens[0], {})[term] = tokens
        self._lemmas = cache(self._possible_lemmas)

    def spots(self, text: str) -> list[Spot]:
        """Each run of tokens that is a term, the longest first."""
        places = [token.span() for token in TOKEN.finditer(text)]
        keys = {
            (start, end): fold(text[places[start][0] : places[end - 1][1]])
            for start in range(len(places))
            for end in range(start + 1, min(start + _MOST_TOKENS, len(places)) + 1)
        }
        forms = sorted(self._forms(*keys.values()), key=lambda form: (form.seen, form.entry.key))
        likeliest = {form.key: form.entry for form in forms}
        found = {}
        for (start, end), key in keys.items():
            if entry := likeliest.get(key):
                found[fold(entry.word), start, end] = entry.word, entry.pos
            elif end == start + 1 and key.isalpha():
                found[key, start, end] = text[slice(*places[start])], ""
        tokens = [keys[at, at + 1] for at in range(len(places))]
        for term, start, end in self._decided_terms(tokens) if self._decided else ():
            found.setdefault((fold(term), start, end), (term, ""))
        spots = [
            Spot(term, pos, start, end, (places[start][0], places[end - 1][1]))
            for (_, start, end), (term, pos) in found.items()
        ]
        return sorted(spots, key=lambda spot: (spot.start - spot.end, spot.start))

    def _forms(self, *keys: str) -> list[lookups.Form]:
        forms = lookups.forms(self._db, set(keys))
        return [form for form in forms if form.entry.lang == self._lang]

    def _decided_terms(self, tokens: list[str]) -> Iterator[tuple[str, int, int]]:
        """These need not be in the sources, so they are found token by token."""
        lemmas = list(map(self._lemmas, tokens))
        if self._profile.particle_first and tokens and tokens[-1] in self._profile.particles:
            lemmas = [{*own, *(tokens[-1] + lemma for lemma in own)} for own in lemmas]
        for start, firsts in enumerate(lemmas):
            for first in sorted(firsts & self._decided.keys()):
                for term, parts in self._decided[first].items():
                    here = lemmas[start : start + len(parts)]
                    if len(here) == len(parts) and all(map(set.__contains__, here, parts)):
                        yield term, start, start + len(parts)

    def _possible_lemmas(self, token: str) -> set[str]:
        """What the token may be a form of, and the decided terms that it is a compound of."""
        lemmas = {token, *(fold(form.entry.word) for form in self._forms(token))}
        if not any(form.seen for form in self._forms(token)):
            lemmas.update(*(bases(self._profile, pos, token) for pos in ("NOUN", "VERB", "ADJ")))
        for lemma in () if self._profile.open_compounds else sorted(lemmas):
            for cut in range(_SHORTEST_PART, len(lemma) - _SHORTEST_PART + 1):
                joints = self._profile.compound_joints
                firsts, last = {lemma[:cut].removesuffix(joint) for joint in joints}, lemma[cut:]
                if last in self._decided and self._has_noun(*firsts):
                    lemmas.add(last)
                if firsts & self._decided.keys() and self._has_noun(last):
                    lemmas.update(firsts & self._decided.keys())
        return lemmas

    def _has_noun(self, *keys: str) -> bool:
        return any(form.entry.pos == "NOUN" for form in self._forms(*keys))
