"""From what someone typed to the entries that it can stand for."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cached_property
from itertools import product
from sqlite3 import Connection

from thesaurus.data.cells import tidy
from thesaurus.data.entries import (
    PARTS_OF_SPEECH,
    POS_NAMED,
    RELATION_NAMED,
    RELATIONS,
    Entry,
    unlisted_collocation,
)
from thesaurus.data.folding import fold
from thesaurus.errors import ThesaurusError
from thesaurus.language import profile_of
from thesaurus.query.irregular import IRREGULAR
from thesaurus.query.reasons import Reasons
from thesaurus.store.read import lookups, usage
from thesaurus.store.statuses import Statuses

_PUNCTUATION = '.,;:!?"“”„«»。？！'
_LONGEST_TERM = 100
_MOST_WORDS = 8
_RARE = 3  # a lemma seen less often may be a form that the lemmatiser missed
_MISTAGGED = 0.02  # below this share of a form's uses, a reading is the tagger's mistake
_EXACT_SPELLING = 10  # how much likelier a reading is if its lemma is just what was typed


def part_of_speech(name: str | None) -> str | None:
    """The tag or relation that "v", "adjective" or "verb-object" stands for."""
    if not name:
        return None
    if tag := (POS_NAMED | RELATION_NAMED).get(name.lower()):
        return tag
    known = ", ".join([*PARTS_OF_SPEECH, *RELATIONS]).lower()
    raise ThesaurusError(f"'{tidy(name)}' is no part of speech. Use one of: {known}.")


class Finder:
    """Finds entries in one state of the file, and keeps what it has read about that state."""

    def __init__(self, db: Connection) -> None:
        self.db = db

    def find(self, term: str, lang: str | None = None, pos: str | None = None) -> list[Entry]:
        """The entries that the term can stand for, the likeliest first."""
        term, pos = tidy(term), part_of_speech(pos)
        if pos in RELATIONS:
            found = []
        else:
            found = self._words(term, lang, pos)
            optional = self.function_words(lang)
            if not found and (bare := " ".join(_content_words(term, optional))) != term:
                unframed = _unframed(term, optional)
                found = self._words(unframed, lang, pos) or self._words(bare, lang, pos)
            if not found and 1 < len(words := term.split()) <= _MOST_WORDS:
                phrases = self._phrases(words) or self._phrases(_content_words(term, optional))
                found = [e for e in phrases if lang in (None, e.lang) and pos in (None, e.pos)]
        if pos not in PARTS_OF_SPEECH and (" " in term or is_unspaced(term)):
            pairs = [c for c in self._collocations(term, lang) if pos in (None, c.pos)]
            # As a collocation, "heavy rain" has more synonyms than as a term. An idiom has none.
            worded = {word.word for word in found}
            found = [w for w in found if w.frequency or w.word not in {c.word for c in pairs}]
            found = sorted(found + pairs, key=lambda e: not (e.is_collocation and e.word in worded))
        if not found and pos in (None, "VERB") and " " in term:
            found = self._with_preposition(term, lang)
        return found

    @cached_property
    def reasons(self) -> Reasons:
        return Reasons(self.db)

    @cached_property
    def statuses(self) -> Statuses:
        return Statuses(self.db)

    def function_words(self, lang: str | None) -> frozenset[str]:
        """The words that a phrase may have or lack, in this language or in all of the file's."""
        langs = [lang] if lang else self.reasons.own_langs
        return frozenset().union(*(profile_of(code).function_words for code in langs))

    def possible_collocations(self, term: str, lang: str | None = None) -> list[Entry]:
        """What the term's words could be by their parts of speech, whether or not it is listed."""
        return [
            unlisted_collocation(head.lang, relation, head.word, dependent.word)
            for head, dependent in self._word_pairs(tidy(term), lang)
            for relation, (heads, dependents) in RELATIONS.items()
            if head.pos in heads and dependent.pos in dependents
        ]

    def _words(
        self, term: str, lang: str | None, pos: str | None = None, guess: bool = False
    ) -> list[Entry]:
        def wanted(word: Entry) -> bool:
            return lang in (None, word.lang) and pos in (None, word.pos)

        def likelihood(form: lookups.Form) -> tuple[int, tuple[str, ...]]:
            exact = _EXACT_SPELLING if form.entry.word == term else 1
            return -exact * (form.seen + form.is_lemma), form.entry.key

        key = fold(term)
        forms = [form for form in lookups.forms(self.db, [key]) if wanted(form.entry)]
        least = _MISTAGGED * sum(form.seen for form in forms)
        found = [f.entry for f in sorted(forms, key=likelihood) if f.is_lemma or f.seen >= least]
        found += [lookups.entry(self.db, *name) for name in self.decided_words.get(key, ())]
        if irregular := IRREGULAR.get(key):
            lemmas = lookups.forms(self.db, irregular[2:])
            found += [f.entry for f in lemmas if f.is_lemma and f.entry.key[:2] == irregular[:2]]
        if not forms:
            found += lookups.words_spelled(self.db, term)
        found = sorted(filter(wanted, found), key=lambda word: word.background)
        may_be_inflected = len(key) <= _LONGEST_TERM
        if may_be_inflected and (guess or all(word.frequency < _RARE for word in found)):
            found += filter(wanted, self._guessed(key))
        return list(dict.fromkeys(found))

    def _phrases(self, words: Sequence[str]) -> list[Entry]:
        """The terms that these words are, once the first or the last is turned into its lemma."""
        if len(words) < 2:
            return []
        first, *inner, last = words
        firsts, lasts = self._words(first, None), self._words(last, None)
        wordings = [
            *((word.pos, word.word, *inner, last) for word in firsts),  # gave rise to
            *((word.pos, *inner, last, word.word) for word in firsts),  # brachte zum Ausdruck
            *((word.pos, first, *inner, word.word) for word in lasts),  # zum Ausdruck gebracht
        ]
        keys = {(fold(" ".join(wording)), pos) for pos, *wording in wordings}
        forms = lookups.forms(self.db, {key for key, _ in keys})
        found = {form.entry for form in forms if (form.key, form.entry.pos) in keys}
        return sorted(found, key=lambda entry: (-entry.frequency, entry.key))

    def _with_preposition(self, term: str, lang: str | None) -> list[Entry]:
        """The verb of "depend on", if the last word often follows it in the verb's examples."""
        start, _, last = fold(term).rpartition(" ")
        found = []
        for verb in self._words(start, lang, "VERB"):
            sources = self.reasons.own_sources
            ids = [i for source in sources for i in usage.word_examples(self.db, source.id, verb)]
            rows = filter(None, (usage.sentence(self.db, i) for i in ids))
            texts = [fold(f"{row.first} {row.second} ") for row in rows]
            forms = "|".join(map(re.escape, usage.form_keys(self.db, verb.lang, verb.word)))
            together = re.compile(rf"\b(?:{forms}) {re.escape(last)}\b")
            if 3 * sum(bool(together.search(text)) for text in texts) > max(len(texts), 3):
                found.append(verb)
        return found

    def _guessed(self, key: str) -> list[Entry]:
        from thesaurus.query.guess import guess

        return guess(self.db, key)

    def _collocations(self, term: str, lang: str | None) -> list[Entry]:
        found: list[Entry] = []
        for guess in False, True:  # a form can be seen with one lemma and belong to another too
            for head, dependent in () if found else self._word_pairs(term, lang, guess):
                found += lookups.collocations_of(self.db, head, dependent)
                found += self._decided((head.word, dependent.word), head.lang)
        for parts in _halves(term, self.function_words(lang)) if self._decided_collocations else ():
            found += self._decided(parts, lang)
        return sorted(dict.fromkeys(found), key=lambda entry: -entry.frequency)

    def _decided(self, lemmas: Sequence[str], lang: str | None) -> list[Entry]:
        names = self._decided_collocations.get(frozenset(map(fold, lemmas)), ())
        return [lookups.entry(self.db, *name) for name in names if lang in (None, name[0])]

    def _word_pairs(
        self, term: str, lang: str | None, guess: bool = False
    ) -> Iterator[tuple[Entry, Entry]]:
        """Each head and dependent that the term could consist of."""
        for left, right in _halves(term, self.function_words(lang)):
            phrase, rest = sorted((left, right), key=lambda half: -half.count(" "))
            if not (words := self._words(phrase, lang, guess=guess)):
                continue
            for one, other in product(words, self._words(rest, lang, guess=guess)):
                if one.lang == other.lang:
                    pairs = (one, other), (other, one)
                    yield from (pair for pair in pairs if pair[0].pos in ("VERB", "NOUN"))

    @cached_property
    def decided_words(self) -> dict[str, list[tuple[str, str, str]]]:
        names: dict[str, list[tuple[str, str, str]]] = {}
        for name in lookups.decided_words(self.db):
            names.setdefault(fold(name[2]), []).append(name)
        return names

    @cached_property
    def _decided_collocations(self) -> dict[frozenset[str], list[tuple[str, str, str, str]]]:
        names: dict[frozenset[str], list[tuple[str, str, str, str]]] = {}
        for name in lookups.decided_collocations(self.db):
            names.setdefault(frozenset(map(fold, name[2:])), []).append(name)
        return names


def is_unspaced(text: str) -> bool:
    return any("\u3040" <= character <= "\u9fff" for character in text[:1])


def _content_words(term: str, optional: Container[str]) -> list[str]:
    words = [word.strip(_PUNCTUATION) for word in term.split()]
    return [word for word in words if word and fold(word) not in optional]


def _unframed(term: str, optional: Container[str]) -> str:
    """The content words and the last word, which can be a particle: "stellte sich ein"."""
    *words, last = term.split() or [""]
    return " ".join([*_content_words(" ".join(words), optional), last.strip(_PUNCTUATION)])


def _halves(term: str, optional: Container[str]) -> list[tuple[str, str]]:
    """The ways to cut a phrase into two words."""
    if len(term) > _LONGEST_TERM:
        return []
    words = _unframed(term, optional).split()
    if len(words) == 1 and is_unspaced(term) and len(text := words[0]) <= 2 * _MOST_WORDS:
        cuts = [(text[:cut], text[cut:]) for cut in range(1, len(text))]
        return cuts + [(a, b[1:]) for a, b in cuts if b[0] in optional and b[1:]]
    if len(words) > _MOST_WORDS:
        return []
    halves = [(" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(1, len(words))]
    if len(words) > 2:  # turn the light on
        halves.append((f"{words[0]} {words[-1]}", " ".join(words[1:-1])))
    if len(spoken := term.split()) == 2:  # "sein" and "meine" are verbs too
        halves.append((spoken[0], spoken[1]))
    return list(dict.fromkeys(halves))
