"""A pair of words as a dictionary prints it, in the forms that the text uses."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import compress
from operator import eq
from typing import NamedTuple

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column, number
from thesaurus.arrays.tally import Tally, positions
from thesaurus.arrays.tokens import word_key
from thesaurus.data.folding import fold
from thesaurus.language import profile_of
from thesaurus.language.profile import Profile

# Against the definite article, how readily a dictionary prints each form of a noun.
INDEFINITE, BARE, OTHER = 6.0, 2.5, 0.03
PLURAL = {"verb-object": 0.15, "noun-adjective": 0.02}
ONLY_PLURAL = 10  # uses before the want of a singular means anything: "human rights"
_ELIDED = re.compile(r"(?<=\w['’]) ")


def join_words(profile: Profile, *words: str) -> str:
    """The words that are not empty as one phrase, with no space after an elision: "d'état"."""
    text = profile.join(*filter(None, words))
    return _ELIDED.sub("", text) if "'" in text or "’" in text else text


class _Forms(NamedTuple):
    """How a text has a noun and its verb or adjective."""

    article: str
    noun: str
    partner: str = ""  # its form; nothing, if the noun was only seen with other partners
    keeps_plural: bool = False  # if the noun is in the plural, that is no accident


class _Nouns(NamedTuple):
    """The rows of the wordings."""

    words: np.ndarray
    articles: Column
    forms: list[str]
    is_singular: np.ndarray


class Wording:
    """Puts pairs of one language's words into words.

    Counts without wordings, such as those of format 1, give the lemmas in their usual order.
    """

    def __init__(self, tally: Tally, lang: str) -> None:
        self._tally, self._lang, self._profile = tally, lang, profile_of(lang)
        self._keys = tally.axes.get(lang, ())

    def __call__(
        self,
        relation: str,
        heads: np.ndarray,
        dependents: np.ndarray,
        negations: Sequence[str] = (),
    ) -> list[str]:
        """The text of each pair. Heads and dependents are places on the language's axis, and
        `negations` holds the word, if any, that negates each adjective."""
        if not len(heads):
            return []
        head_words, dependent_words = self._lemmas(heads), self._lemmas(dependents)
        first = self._dependent_first(relation, heads, dependents)
        if relation == "verb-object":
            dependent_words = self._objects(dependents, heads)
        elif relation == "noun-adjective":
            seen, genders = self._usual_forms(relation, heads, dependents), self._genders(heads)
            pairs = map(self._agreeing, head_words, dependent_words, seen, genders, first)
            head_words, dependent_words = map(list, zip(*pairs, strict=True))
        return [
            join_words(self._profile, *((no, dependent, head) if before else (head, no, dependent)))
            for head, dependent, before, no in zip(
                head_words, dependent_words, first, negations or [""] * len(heads), strict=True
            )
        ]

    def _lemmas(self, words: np.ndarray) -> list[str]:
        return [self._keys[i].partition("\t")[0] for i in words.tolist()]

    def _dependent_first(
        self, relation: str, heads: np.ndarray, dependents: np.ndarray
    ) -> list[bool]:
        usual = self._profile.puts_dependent_first(relation)
        before = self._tally.get(evidence.dependent_first(self._lang))
        fixed = self._profile.verb_last or (usual and relation == "noun-adjective")
        if relation == "verb-object" or fixed or not before.nnz:  # ready-made counts do not say
            return [usual] * len(heads)
        key = evidence.dependencies(self._lang, evidence.COLLOCATIONS[relation])
        return (2 * before[heads, dependents] >= self._tally.get(key)[heads, dependents]).tolist()

    def _objects(self, nouns: np.ndarray, verbs: np.ndarray) -> list[str]:
        """Each noun as the object of its verb, or else as that of any verb."""
        seen = self._usual_forms("verb-object", nouns, verbs)
        # Other determiners would change the meaning: "keine Datei übertragen".
        articles = self._profile.definite_articles | self._profile.indefinite_articles
        return [
            join_words(self._profile, forms.article * (fold(forms.article) in articles), forms.noun)
            for forms in seen
        ]

    def _agreeing(
        self, noun: str, adjective: str, seen: _Forms, gender: str, before: bool
    ) -> tuple[str, str]:
        """A noun and its adjective in the text's forms, or agreeing by rule where it has none."""
        profile = self._profile
        is_plural = seen.noun != noun
        can_agree = gender or seen.partner == adjective
        if not seen.partner or (is_plural and not seen.keeps_plural and can_agree):
            gender = gender or next(iter(profile.genders), "")
            if not (seen.partner and profile.nominative):
                return noun, profile.agree(adjective, gender, noun if before else "")
            is_plural = False
        if profile.nominative and is_plural and seen.noun in self._object_forms:
            return seen.noun, profile.nominative(seen.partner, "plural")
        if profile.nominative and gender:
            return noun, profile.nominative(seen.partner, gender)
        return seen.noun, seen.partner

    @cached_property
    def _nouns(self) -> _Nouns:
        rows = self._tally.axes.get(evidence.wordings(self._lang, "verb-object").rows, ())
        fields = "\t".join(rows).split("\t") if rows else []
        lemmas, forms = Column.of(fields[::3]), fields[2::3]
        words = positions(self._keys, [word_key(lemma, "NOUN") for lemma in lemmas.values])
        is_singular = np.fromiter(map(eq, fields[::3], forms), bool, len(forms))
        return _Nouns(words[lemmas.ids], Column.of(fields[1::3]), forms, is_singular)

    @cached_property
    def _partners(self) -> tuple[np.ndarray, list[str], np.ndarray]:
        """For each column of the wordings: its word, its form, and whether that is the lemma."""
        columns = self._tally.axes.get(evidence.wordings(self._lang, "verb-object").columns, ())
        fields = "\t".join(columns).split("\t") if columns else []
        words = positions(self._keys, list(map(word_key, fields[::3], fields[1::3])))
        return words, fields[2::3], np.fromiter(map(eq, fields[::3], fields[2::3]), bool)

    @cached_property
    def _object_forms(self) -> set[str]:
        """An object's plural is the nominative plural too."""
        counts = self._tally.get(evidence.wordings(self._lang, "verb-object"))
        return set(compress(self._nouns.forms, np.diff(counts.indptr).tolist()))

    def _usual_forms(self, relation: str, nouns: np.ndarray, partners: np.ndarray) -> list[_Forms]:
        """The forms of each pair, or else those of its noun with any partner."""
        counts = self._tally.get(evidence.wordings(self._lang, relation)).tocoo()
        seen, (partner_words, partner_forms, is_plain) = self._nouns, self._partners
        readiness = dict.fromkeys(self._profile.definite_articles, 1.0) | {"": BARE}
        readiness |= dict.fromkeys(self._profile.indefinite_articles, INDEFINITE)
        by_article = np.array([readiness.get(fold(a), OTHER) for a in seen.articles.values])
        by_row = by_article[seen.articles.ids] * np.where(seen.is_singular, 1, PLURAL[relation])
        # The plain form of an adjective comes before its comparative.
        weights = counts.data * by_row[counts.row] * (1 + 2 * is_plain[counts.col])
        partner_of = partner_words[counts.col]
        wanted = nouns.astype(np.int64) << 32 | partners
        cells = _heaviest(seen.words[counts.row] << 32 | partner_of, weights, wanted)
        rows = _heaviest(seen.words, np.bincount(counts.row, weights, len(seen.words)), nouns)
        rows[cells >= 0] = counts.row[cells[cells >= 0]]
        # "Several" hardly ever has a singular noun.
        balance = counts.data * np.where(seen.is_singular[counts.row], 9, -1)
        is_plural = np.bincount(partner_of, balance, len(self._keys))[partners] < -ONLY_PLURAL
        is_plural |= np.append(counts.data, 0)[cells] >= ONLY_PLURAL
        articles, columns = seen.articles.tolist(), np.append(counts.col, -1)[cells].tolist()
        return [
            _Forms(articles[row], seen.forms[row], partner_forms[at] if at >= 0 else "", plural)
            if row >= 0
            else _Forms("", self._keys[noun].partition("\t")[0])
            for noun, row, at, plural in zip(
                nouns.tolist(), rows.tolist(), columns, is_plural.tolist(), strict=True
            )
        ]

    def _genders(self, nouns: np.ndarray) -> list[str]:
        """Each noun's gender, or nothing where neither its ending nor the text tells."""
        if not (genders := self._profile.genders):
            return [""] * len(nouns)
        # Nouns that end alike, as compounds with one head do, have a small say in each other's.
        words = np.union1d(nouns, np.flatnonzero(self._gender_votes.any(axis=0)))
        lemmas, at = self._lemmas(words), np.searchsorted(words, nouns)
        rhymes, votes = number(lemma[-4:].lower() for lemma in lemmas), self._gender_votes[:, words]
        asked = Column(lemmas, at).compact()
        totals = [np.zeros(len(nouns))]
        for own, (_, sure, likely) in zip(votes, genders.values(), strict=True):
            endings = [1e6 * n.endswith(sure) + 0.1 * n.endswith(likely) for n in asked.values]
            by_rhyme = 0.01 * np.log1p(np.bincount(rhymes, own))[rhymes]
            totals.append((own + by_rhyme)[at] + np.array(endings)[asked.ids])
        return Column(["", *genders], np.argmax(totals, axis=0)).tolist()

    @cached_property
    def _gender_votes(self) -> np.ndarray:
        """Genders by words: the votes of their articles and adjectives."""
        profile, seen, rows = self._profile, self._nouns, []
        adjacent = self._tally.get(evidence.adjacent(self._lang))
        adjectives = self._tally.get(evidence.wordings(self._lang, "noun-adjective"))
        objects = self._tally.get(evidence.wordings(self._lang, "verb-object"))
        uses = adjectives.sum(axis=1) + objects.sum(axis=1)
        forms = Column(self._partners[1], adjectives.indices).compact()
        for gender, (articles, _, _) in profile.genders.items():
            ids = positions(self._keys, [word_key(article, "DET") for article in articles])
            weights = np.array(list(articles.values()))[ids >= 0] ** 2
            votes = 0.1 * np.log1p(weights @ adjacent[ids[ids >= 0]])
            # Before a noun in the singular, an article cannot be a plural's.
            sure = seen.is_singular & seen.articles.isin(articles)
            votes += np.bincount(seen.words, uses * sure, len(votes))
            if profile.nominative:
                fits = [profile.nominative(form, gender) == form for form in forms.values]
                at = adjectives.tocoo().row[np.array(fits, bool)[forms.ids]]
                votes[seen.words[at[seen.is_singular[at]]]] += 0.01
            rows.append(votes)
        return np.array(rows)


def _heaviest(keys: np.ndarray, weights: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """For each wanted key, the position of its greatest positive weight, or -1."""
    order = np.lexsort((-weights, keys))
    order = np.append(order[weights[order] > 0], -1)
    at = np.searchsorted(keys[order[:-1]], wanted)
    return np.where(np.append(keys, -1)[order[at]] == wanted, order[at], -1)
