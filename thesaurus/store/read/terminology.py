"""How the user's parallel sources translate their terms and their segments."""

import json
from collections.abc import Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from thesaurus.data.entries import SENTENCE_BITS
from thesaurus.store.read.lookups import IS_WORD
from thesaurus.store.read.sources import Source
from thesaurus.store.read.usage import FILE


class Way(NamedTuple):
    """One way in which a word, or a whole segment, is translated."""

    lang: str
    word: str
    pos: str
    translation: str
    translation_pos: str
    links: float
    sentence: int
    sources: str  # their ids, with commas
    place: tuple[str | None, int | str | None] = (None, None)  # a segment's file and unit


class Direction:
    """Sources of one language pair, read from `lang` into the other.

    `with_repeats` also counts the segments that some other source has too.
    """

    def __init__(
        self, db: Connection, sources: Sequence[Source], lang: str, with_repeats: bool = False
    ) -> None:
        self._db, self._lang = db, lang
        self._into = next((k for source in sources for k in source.langs if k != lang), lang)
        self._source, self._target = ("first", "second")[:: 1 if lang < self._into else -1]
        self._ids = ", ".join(str(source.id) for source in sources)
        self._links = "count" if with_repeats else "count - repeated"
        ranges = " OR ".join("id BETWEEN {} AND {}".format(*s.sentence_ids) for s in sources)
        self._sentences = f"sentence WHERE ({ranges or 0})" + " AND NOT repeated" * (
            not with_repeats
        )

    def newest_segments(self, limit: int) -> Iterator[tuple[int, str, str]]:
        """The id, the text and the translation of each."""
        columns = f"id, {self._source}, {self._target}"
        return self._db.execute(
            f"SELECT {columns} FROM {self._sentences} ORDER BY id DESC LIMIT {limit}"
        )

    def translation_of(self, sentence_id: int) -> str:
        query = f"SELECT {self._target} FROM sentence WHERE id = ?"
        return "".join(text for (text,) in self._db.execute(query, (sentence_id,)))

    def links_of(self, lang: str, word: str) -> dict[str, float]:
        """The links of a word of either language to each of its translations."""
        query = (
            f"SELECT translation, sum({self._links}) / 1e2 FROM rendering"
            f" WHERE source_id IN ({self._ids}) AND lang = ? AND word = ? GROUP BY translation"
        )
        return dict(self._db.execute(query, (lang, word)))

    def links_back(self, translation: str) -> float:
        """All the links of a word of the other language."""
        query = (
            f"SELECT total({self._links}) / 1e2 FROM rendering"
            f" WHERE source_id IN ({self._ids}) AND lang = ? AND word = ?"
        )
        return self._db.execute(query, (self._into, translation)).fetchone()[0]

    def ways(self, words: Sequence[str] | None) -> Iterator[Way]:
        """The firm translations of these words, or of all, that keep the part of speech.

        Each word's come together, the most frequent first. Adverbs are no terms.
        """
        rows = self._db.execute(
            f"SELECT lang, word, pos, translation, translation_pos,"
            f" sum({self._links}) / 1e2 AS links,"
            f" source_id << {SENTENCE_BITS} | example, group_concat(source_id), max(count)"
            f" FROM rendering WHERE source_id IN ({self._ids}) AND lang = ?1"
            + " AND word IN (SELECT value FROM json_each(?2))"
            * (words is not None)
            + " AND (pos = translation_pos OR 'X' IN (pos, translation_pos)) AND pos != 'ADV'"
            " GROUP BY word, pos, translation HAVING links >= 0.8"
            " ORDER BY word, pos, links DESC, translation",
            [self._lang, *([] if words is None else [json.dumps(words)])],
        )
        return (Way(*row[:-1]) for row in rows)

    def repeated_segments(self) -> Iterator[Way]:
        """Each segment whose text occurs more than once, in the order of the texts."""
        source, target = self._source, self._target
        varied = f"SELECT {source} FROM {self._sentences} GROUP BY 1 HAVING count(*) > 1"
        rows = self._db.execute(
            f"SELECT {source}, {target}, id, {FILE}, unit FROM {self._sentences}"
            f" AND {source} IN ({varied}) ORDER BY 1, id"
        )
        for text, translation, number, file, unit in rows:
            sources = str(number >> SENTENCE_BITS)
            yield Way(self._lang, text, "", translation, "", 1, number, sources, (file, unit))


def likeness(db: Connection, lang: str, pos: str, word: str) -> dict[str, float]:
    """The word's synonyms with their scores, after decisions."""
    query = f"SELECT synonym, score FROM scored_synonym WHERE {IS_WORD}"
    decided = f"SELECT synonym, accepted FROM word_decision WHERE {IS_WORD}"
    return dict(db.execute(f"{query} UNION ALL {decided}", (lang, pos, word)))
