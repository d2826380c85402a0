"""What a source is before it is annotated: how to find it, and the records it yields."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

Kind = Literal["parallel", "monolingual", "dictionary", "wordnet", "collocations", "encoder"]


@dataclass(frozen=True)
class SourceSpec:
    """One source as the user described it. What is left out is worked out from the files."""

    paths: tuple[Path, ...]
    name: str | None = None
    langs: tuple[str, ...] = ()
    format: str | None = None
    encoding: str | None = None
    columns: tuple[str, ...] = ()
    links: Path | None = None
    background: bool = False
    unconfirmed: bool = False  # also take drafts and fuzzy matches
    relabel: tuple[str, ...] = ()  # corrections of the files' language labels, such as en=de
    among_others: bool = False  # a file of a folder: `langs` picks, and overrides no label


def comma_separated(values: Sequence[str]) -> tuple[str, ...]:
    """From a list, or from text such as "de,en"."""
    items = values.split(",") if isinstance(values, str) else values
    return tuple(item.strip() for item in items if item.strip())


class ParsedWord(NamedTuple):
    """A word that arrives annotated, in Universal Dependencies terms. Unknown fields are ""."""

    form: str
    lemma: str
    pos: str
    tag: str
    head: int  # index in the sentence from 0; the root is its own head
    relation: str


class Segment(NamedTuple):
    """A sentence or paragraph: one text for each language of its source."""

    texts: tuple[str, ...]
    words: tuple[tuple[ParsedWord, ...], ...] | None = None
    # With links and no words, the texts' space-separated tokens are the tokenisation.
    links: tuple[tuple[int, int], ...] | None = None
    file: str = ""  # its name within the folder that was added
    unit: int | str = 0  # the line or paragraph there, from 1, or the id of the translation unit
    number: int = 0  # its place among the file's segments, from 1, skipped ones included


class DictionaryEntry(NamedTuple):
    """One translation in a dictionary."""

    words: tuple[str, str]
    pos: str = ""
    sense: str = ""  # shared by the entries that translate one sense of one headword
    statuses: tuple[str, str] = ("", "")  # of each word in a glossary: preferred or forbidden
    definition: str = ""  # of the sense, in the headword's language
    headword: int = 0  # which of the words that is


class Synset(NamedTuple):
    pos: str
    words: tuple[str, ...]
    opposites: tuple[tuple[str, str], ...] = ()  # one of its words, and that word's antonym
    related: tuple[str, ...] = ()  # the words of its hypernyms and of similar synsets


class CollocationCount(NamedTuple):
    head: str
    relation: str
    dependent: str
    frequency: int


Record = Segment | DictionaryEntry | Synset | CollocationCount


def swapped(record: Record) -> Record:
    """A bilingual record with its languages in the other order."""
    if isinstance(record, DictionaryEntry):
        return record._replace(
            words=record.words[::-1], statuses=record.statuses[::-1], headword=1 - record.headword
        )
    assert isinstance(record, Segment)
    texts, words, links, *_ = record
    links = links and tuple((j, i) for i, j in links)
    return record._replace(texts=texts[::-1], words=words and words[::-1], links=links)


@dataclass
class OpenedSource:
    """An opened source. `skipped` counts records by reason, and fills as they are read."""

    name: str
    kind: Kind
    langs: tuple[str, ...]
    records: Iterator[Record]
    skipped: Counter[str] = field(default_factory=Counter)
    licence: str | None = None
    credit: str | None = None
    files: int = 1  # how many were read
    skipped_files: dict[str, str] = field(default_factory=dict)  # why, by name
    script: str = ""  # Hant or Latn, where that is not the usual one of a language
