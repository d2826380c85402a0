"""A pair of words as a dictionary prints it, in the forms that the text uses."""

import re
from collections.abc import Sequence
from functools import cached_property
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
    partner: str = ""  # an adjective's form
    uses: int = 0  # none, if the noun was only seen with other partners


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
            seen, genders = self._usual_forms(relation, heads, dependents), self._genders[heads]
            pairs = map(self._agreeing, head_words, dependent_words, seen, genders.tolist(), first)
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
        if not seen.uses or (is_plural and seen.uses < ONLY_PLURAL and can_agree):
            gender = gender or next(iter(profile.genders), "")
            if not (seen.uses and profile.nominative):
                return noun, profile.agree(adjective, gender, noun if before else "")
            is_plural = False
        if profile.nominative and is_plural and seen.noun in self._object_forms:
            return seen.noun, profile.nominative(seen.partner, "plural")
        if profile.nominative and gender:
            return noun, profile.nominative(seen.partner, gender)
        return seen.noun, seen.partner

    @cached_property
    def _nouns(self) -> list[list[str]]:
        """The lemma, article and form of each row of the wordings."""
        rows = evidence.wordings(self._lang, "verb-object").rows
        return [row.split("\t") for row in self._tally.axes.get(rows, ())]

    @cached_property
    def _noun_ids(self) -> np.ndarray:
        return positions(self._keys, [word_key(lemma, "NOUN") for lemma, _, _ in self._nouns])

    @cached_property
    def _partners(self) -> list[list[str]]:
        """The word and form of each column of the wordings."""
        columns = evidence.wordings(self._lang, "verb-object").columns
        return [column.rsplit("\t", 1) for column in self._tally.axes.get(columns, ())]

    @cached_property
    def _object_forms(self) -> set[str]:
        """An object's plural is the nominative plural too."""
        counts = self._tally.get(evidence.wordings(self._lang, "verb-object"))
        return {self._nouns[row][2] for row in np.flatnonzero(np.diff(counts.indptr))}

    def _preferences(self, relation: str) -> np.ndarray:
        """A weight for each row of the wordings."""
        weights = dict.fromkeys(self._profile.definite_articles, 1.0) | {"": BARE}
        weights |= dict.fromkeys(self._profile.indefinite_articles, INDEFINITE)
        return np.array(
            [
                weights.get(fold(article), OTHER) * (1 if form == lemma else PLURAL[relation])
                for lemma, article, form in self._nouns
            ]
        )

    def _usual_forms(self, relation: str, nouns: np.ndarray, partners: np.ndarray) -> list[_Forms]:
        """The forms of each pair, or else those of its noun with any partner."""
        counts = self._tally.get(evidence.wordings(self._lang, relation)).tocoo()
        noun_of, columns = self._noun_ids, self._partners
        partner_of = positions(self._keys, [word for word, _ in columns])
        weights = counts.data * self._preferences(relation)[counts.row]
        # The plain form of an adjective comes before its comparative.
        is_plain = np.array([word.startswith(f"{form}\t") for word, form in columns], bool)
        weights *= 1 + 2 * is_plain[counts.col]
        cells = _heaviest(
            noun_of[counts.row] << 32 | partner_of[counts.col],
            weights,
            nouns.astype(np.int64) << 32 | partners,
        )
        rows = _heaviest(noun_of, np.bincount(counts.row, weights, len(noun_of)), nouns)
        rows[cells >= 0] = counts.row[cells[cells >= 0]]
        found = [
            _Forms(*self._nouns[row][1:]) if row >= 0 else _Forms("", lemma)
            for row, lemma in zip(rows.tolist(), self._lemmas(nouns), strict=True)
        ]
        for i in np.flatnonzero(cells >= 0).tolist():
            partner, uses = columns[counts.col[cells[i]]][1], int(counts.data[cells[i]])
            found[i] = _Forms(*found[i][:2], partner, uses)
        return found

    @cached_property
    def _genders(self) -> Column:
        """Each word's gender, or nothing where neither its ending nor the text tells."""
        genders = self._profile.genders
        votes = [np.zeros(len(self._keys)), *map(self._gender_votes, genders)]
        return Column(["", *genders], np.argmax(votes, axis=0))

    def _gender_votes(self, gender: str) -> np.ndarray:
        (articles, sure, likely), keys = self._profile.genders[gender], self._keys
        rows = positions(keys, [word_key(article, "DET") for article in articles])
        weights = np.array(list(articles.values()))[rows >= 0] ** 2
        before = weights @ self._tally.get(evidence.adjacent(self._lang))[rows[rows >= 0]]
        votes = 0.1 * np.log1p(before)
        # Before a noun in the singular, an article cannot be a plural's.
        singular = np.array([form == lemma for lemma, _, form in self._nouns], bool)
        has_article = np.array([article in articles for _, article, _ in self._nouns], bool)
        votes[self._noun_ids[singular & has_article]] += 1
        if nominative := self._profile.nominative:
            key = evidence.wordings(self._lang, "noun-adjective")
            fits = np.array([nominative(form, gender) == form for _, form in self._partners], int)
            votes[self._noun_ids[singular & (self._tally.get(key) @ fits > 0)]] += 0.01
        rhymes = number(key[-len("word\tNOUN") :].lower() for key in keys)  # as compounds do
        votes += 0.01 * np.log1p(np.bincount(rhymes, votes))[rhymes]
        lemmas = self._lemmas(np.arange(len(keys)))
        return votes + [1e6 * noun.endswith(sure) + 0.1 * noun.endswith(likely) for noun in lemmas]


def _heaviest(keys: np.ndarray, weights: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """For each wanted key, the position of its greatest positive weight, or -1."""
    order = np.lexsort((-weights, keys))
    order = np.append(order[weights[order] > 0], -1)
    at = np.searchsorted(keys[order[:-1]], wanted)
    return np.where(np.append(keys, -1)[order[at]] == wanted, order[at], -1)
