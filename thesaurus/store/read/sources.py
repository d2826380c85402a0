"""The sources that a file has, for readers and writers alike."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from sqlite3 import Connection

from thesaurus.data.entries import SENTENCE_BITS


@dataclass(frozen=True)
class Source:
    """A row of the table `source`, which schema.sql describes."""

    id: int
    name: str
    kind: str
    langs: tuple[str, ...]
    sentences: int
    sha256: str
    annotators: Mapping[str, str]
    given_links: bool
    state: str
    background: bool = False
    licence: str | None = None
    credit: str | None = None
    added: str = ""
    rules: Mapping[str, int] = field(default_factory=dict)
    repeated: int = 0

    @property
    def ready(self) -> bool:
        return self.state == "ready"

    @property
    def has_text(self) -> bool:
        return self.kind in ("parallel", "monolingual")

    @property
    def first_sentence(self) -> int:
        return self.id << SENTENCE_BITS

    @property
    def sentence_ids(self) -> tuple[int, int]:
        return self.first_sentence, (self.id + 1 << SENTENCE_BITS) - 1


def all_sources(db: Connection) -> list[Source]:
    """The sources in any state, in the order in which they came."""
    names = [column.name for column in fields(Source)]
    found = []
    for values in db.execute(f"SELECT {', '.join(names)} FROM source ORDER BY id"):
        row = dict(zip(names, values, strict=True))
        row["langs"] = tuple(row["langs"].split(","))
        row |= {key: bool(row[key]) for key in ("given_links", "background")}
        row |= {key: json.loads(row[key]) for key in ("annotators", "rules")}
        row["rules"] = dict.fromkeys(row["annotators"], 1) | row["rules"]  # format 1 stored none
        found.append(Source(**row))
    return found
