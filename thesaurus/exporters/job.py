"""What every writer is given: the entries that its format can hold, and the count of the rest."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import blake2b

from thesaurus.data.entries import Synonym
from thesaurus.store.export.pairs import Headword, Pairs, SynonymRow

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


def _two_lemmas(term: Headword | Synonym) -> tuple[str, ...]:
    return (*term.lemmas, "")[:2]


@dataclass(frozen=True)
class Group:
    """A sense of one headword. Every member is a synonym of that word, so nothing is chained."""

    id: str  # the same after a rebuild, for as long as the sense remains
    entry: Headword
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

    def entries(
        self, objection: Objection, by_spelling: bool = False
    ) -> Iterator[tuple[Headword, list[Synonym]]]:
        """Each headword with the synonyms to which the format has no objection."""
        for entry, rows in self.pairs.rows(by_spelling):
            if kept := self.without(objection, entry, rows):
                yield entry, [Synonym(*row) for row in kept]

    def without(
        self, objection: Objection, entry: Headword, rows: list[SynonymRow]
    ) -> list[SynonymRow]:
        """The rows that are left when those objected to are counted and dropped."""
        problem = objection(entry.word)
        reasons = [problem or objection(row[0]) for row in rows]
        if any(reasons):
            self.left_out.update(filter(None, reasons))
        return [row for row, reason in zip(rows, reasons, strict=True) if not reason]

    def groups(self, objection: Objection, by_spelling: bool = False) -> Iterator[Group]:
        """The same, a sense at a time."""
        for entry, synonyms in self.entries(objection, by_spelling):
            for sense in dict.fromkeys(synonym.sense for synonym in synonyms):
                name = entry.lang, entry.pos, *_two_lemmas(entry), self.pairs.anchor(entry, sense)
                lists = self.keep_apart(entry, [s for s in synonyms if s.sense == sense])
                for i, members in enumerate(lists):
                    split_off = _two_lemmas(members[0]) if i else ()
                    yield Group(f"{entry.lang}-{digest(*name, *split_off)}", entry, sense, members)

    def translations(self, group: Group) -> dict[str, list[str]]:
        """By language, the sense's main translations: the weak ones are often stray links."""
        found: dict[str, list[str]] = {}
        strongest: dict[str, float] = {}
        for lang, text, strength in self.pairs.translations(group.entry, group.sense):
            if strength < TRANSLATION_SHARE * strongest.setdefault(lang, strength):
                continue
            others = found.get(lang, [])
            if not not_plain(text) and not self._clashes(lang, text, others):
                found[lang] = [*others, text][:TRANSLATIONS]
        return found

    def _clashes(self, lang: str, text: str, others: Iterable[str]) -> bool:
        return any(self.pairs.is_rejected(lang, text, other) for other in others)

    def keep_apart(self, entry: Headword, synonyms: list[Synonym]) -> list[list[Synonym]]:
        """Lists in which no text is there twice and no two texts are a rejected pair.

        Of two that clash the worse is left out, unless it was accepted: that starts a new list.
        """
        lists: list[list[Synonym]] = [[]]
        seen = {entry.word}
        for synonym in synonyms:
            if synonym.word in seen:
                self.left_out["two terms are spelt alike"] += 1
                continue
            seen.add(synonym.word)
            if not self._clashes(entry.lang, synonym.word, (s.word for s in lists[0])):
                lists[0].append(synonym)
            elif synonym.accepted:
                lists.append([synonym])
            else:
                self.left_out["it would have put a rejected pair into one group"] += 1
        return [members for members in lists if members]
