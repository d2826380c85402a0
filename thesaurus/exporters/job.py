"""What every writer is given: the entries that its format can hold, and the count of the rest."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b

from thesaurus.store.export.decisions import Term
from thesaurus.store.export.pairs import Entry, Pairs, Synonym

POS_NAMES = {"NOUN": "noun", "VERB": "verb", "ADJ": "adjective", "ADV": "adverb"}

# Says why a format cannot hold a text, or returns None.
Objection = Callable[[str], str | None]

# A sense is given this many translations in a language, each with this share of the strongest.
TRANSLATIONS, TRANSLATION_SHARE = 3, 0.3

# Line-based formats and XML cannot hold these, and their readers trim the ends of a text.
_NOT_PLAIN = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]|\A\s|\s\Z|\A\Z")


def not_plain(text: str) -> str | None:
    if text.isalpha() or not _NOT_PLAIN.search(text):
        return None
    return "a term has a control character or a space at its edge"


def digest(*parts: object) -> str:
    return blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()


@dataclass(frozen=True)
class Group:
    """A sense of one headword. Every member is a synonym of that word, so nothing is chained."""

    id: str  # the same after a rebuild, for as long as the sense remains
    term: Term
    sense: int
    synonyms: list[Synonym]


@dataclass
class Job:
    pairs: Pairs
    title: str
    licence: str
    base_uri: str
    examples: int
    written: int = 0
    left_out: Counter[str] = field(default_factory=Counter)

    def entries(self, objection: Objection, by_spelling: bool = False) -> Iterator[Entry]:
        for term, synonyms in self.pairs.entries(by_spelling):
            problem = objection(term.text)
            if term.relation:
                problem = problem or objection(term.head) or objection(term.dependent)
            kept = []
            for synonym in synonyms:
                reason = problem or objection(synonym.text)
                if term.relation:
                    reason = reason or objection(synonym.head) or objection(synonym.dependent)
                if reason:
                    self.left_out[reason] += 1
                else:
                    kept.append(synonym)
            if kept:
                yield term, kept

    def groups(self, objection: Objection, by_spelling: bool = False) -> Iterator[Group]:
        for term, synonyms in self.entries(objection, by_spelling):
            for sense in dict.fromkeys(synonym.sense for synonym in synonyms):
                name = (*term.key, self.pairs.anchor(term, sense))
                lists = self.keep_apart(term, [s for s in synonyms if s.sense == sense])
                for i, members in enumerate(lists):
                    split_off = (members[0].head, members[0].dependent) if i else ()
                    yield Group(f"{term.lang}-{digest(*name, *split_off)}", term, sense, members)

    def translations(self, group: Group) -> dict[str, list[str]]:
        """By language, the sense's main translations: the weak ones are often stray links."""
        found: dict[str, list[str]] = {}
        strongest: dict[str, float] = {}
        for lang, text, strength in self.pairs.translations(group.term, group.sense):
            if strength < TRANSLATION_SHARE * strongest.setdefault(lang, strength):
                continue
            others = found.get(lang, [])
            if not not_plain(text) and not self._clashes(lang, text, others):
                found[lang] = [*others, text][:TRANSLATIONS]
        return found

    def _clashes(self, lang: str, text: str, others: Iterable[str]) -> bool:
        return any(self.pairs.is_rejected(lang, text, other) for other in others)

    def keep_apart(self, term: Term, synonyms: list[Synonym]) -> list[list[Synonym]]:
        """Lists in which no text is there twice and no two texts are a rejected pair.

        Of two that clash the worse is left out, unless it was accepted: that starts a new list.
        """
        lists: list[list[Synonym]] = [[]]
        seen = {term.text}
        for synonym in synonyms:
            if synonym.text in seen:
                self.left_out["two terms are spelt alike"] += 1
                continue
            seen.add(synonym.text)
            if not self._clashes(term.lang, synonym.text, (s.text for s in lists[0])):
                lists[0].append(synonym)
            elif synonym.accepted:
                lists.append([synonym])
            else:
                self.left_out["it would have put a rejected pair into one group"] += 1
        return [members for members in lists if members]
