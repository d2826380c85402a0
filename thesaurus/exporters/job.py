"""What every writer is given: the entries that its format can hold, and the count of the rest."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b

from thesaurus.data.cells import tidy
from thesaurus.data.entries import Synonym
from thesaurus.store.export.pairs import Headword, Pairs, SynonymRow

DEFAULT_TITLE = "Thesaurus"
DEFAULT_LICENCE = "No licence stated"
DEFAULT_BASE_URI = "https://example.org/thesaurus/"

# Says why a format cannot hold a text, or returns None.
Objection = Callable[[str], str | None]

# Line-based formats and XML cannot hold these, and their readers trim the ends of a text.
_NOT_PLAIN = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]|\A\s|\s\Z|\A\Z")


def not_plain(text: str) -> str | None:
    if text.isalpha() or not _NOT_PLAIN.search(text):
        return None
    return "a term has a control character or a space at its edge"


def digest(*parts: object) -> str:
    return blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()


def group_id(entry: Headword, anchor: str, split_off: Synonym | None = None) -> str:
    """The name of a sense, or of the part of it that starts with `split_off`. It is in URIs."""
    lemmas, others = ((*term.lemmas, "")[:2] if term else () for term in (entry, split_off))
    return f"{entry.lang}-{digest(entry.lang, entry.pos, *lemmas, anchor, *others)}"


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
    merge: Sequence[str]
    weights: bool
    written: int = 0  # pairs of synonyms
    terms: int = 0  # a glossary's entries
    left_out: Counter[str] = field(default_factory=Counter)
    notices: list[str] = field(default_factory=list)

    def credits(self) -> list[str]:
        """A line for each source of these languages that states a licence or asks for credit."""
        lines = (
            tidy(source.credit or source.name)
            + f" ({tidy(source.licence or '')})" * bool(source.licence)
            for source in self.pairs.sources
            if (source.licence or source.credit)
            and (source.kind == "encoder" or set(source.langs) & set(self.pairs.langs))
        )
        return list(dict.fromkeys(lines))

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
            yield from self.groups_of(entry, synonyms)

    def groups_of(self, entry: Headword, synonyms: list[Synonym]) -> Iterator[Group]:
        for sense in dict.fromkeys(synonym.sense for synonym in synonyms):
            anchor = self.pairs.anchor(entry, sense)
            lists = self.keep_apart(entry, [s for s in synonyms if s.sense == sense])
            for i, members in enumerate(lists):
                name = group_id(entry, anchor, members[0] if i else None)
                yield Group(name, entry, sense, members)

    def clashes(self, lang: str, text: str, others: Iterable[str]) -> bool:
        """Whether the user rejected the text as a synonym of one of the others."""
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
            if not self.clashes(entry.lang, synonym.word, (s.word for s in lists[0])):
                lists[0].append(synonym)
            elif synonym.accepted:
                lists.append([synonym])
            else:
                self.left_out["it would have put a rejected pair into one group"] += 1
        return [members for members in lists if members]
