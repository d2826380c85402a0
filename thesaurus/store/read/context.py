"""What a lookup in a sentence reads: the lists of many words at once, and some of the counts."""

import json
from collections.abc import Iterator, Sequence
from sqlite3 import Connection

from thesaurus.arrays.tally import Key, Tally, add_up
from thesaurus.data.entries import Entry
from thesaurus.store.read.lookups import IS_WORD

_NAMED = "json_each(?3) k CROSS JOIN word w ON (w.word, w.lang, w.pos) = (k.value, ?1, ?2)"


def scores(db: Connection, like: Entry, words: Sequence[str]) -> dict[str, dict[str, float]]:
    """The scored synonyms of each of these words, in the entry's language and part of speech."""
    found: dict[str, dict[str, float]] = {word: {} for word in words}
    query = (
        f"SELECT w.word, o.word, s.score / 1e6 FROM {_NAMED}"
        " JOIN synonym s ON s.word_id = w.id JOIN word o ON o.id = s.synonym_id"
    )
    for word, synonym, score in db.execute(query, (like.lang, like.pos, json.dumps(words))):
        found[word][synonym] = score
    return found


def entries(db: Connection, like: Entry, words: Sequence[str]) -> dict[str, Entry]:
    """Those of these words that the file has, in the entry's language and part of speech."""
    query = f"SELECT w.word, w.frequency, w.background FROM {_NAMED}"
    return {
        word: Entry(like.lang, word, like.pos, frequency, background=bool(background))
        for word, frequency, background in db.execute(
            query, (like.lang, like.pos, json.dumps(words))
        )
    }


def rejected(db: Connection, word: Entry) -> set[str]:
    """The synonyms of the word that a person has rejected."""
    query = f"SELECT synonym FROM word_decision WHERE {IS_WORD} AND NOT accepted"
    return {synonym for (synonym,) in db.execute(query, (word.lang, word.pos, word.word))}


def counts(db: Connection, keys: Sequence[Key]) -> Tally:
    """These matrices, added up over the sources. A shipped file has none."""
    return add_up(_tallies(db, keys))


def _tallies(db: Connection, keys: Sequence[Key]) -> Iterator[Tally]:
    names = tuple(f"matrix {' '.join(key)} " for key in keys)
    ready = "SELECT id FROM source WHERE state = 'ready'"
    blob = "SELECT part, data FROM tally WHERE source_id = ? AND part = ?"
    yield Tally()
    for (source,) in db.execute(ready).fetchall():
        stored = db.execute("SELECT part FROM tally WHERE source_id = ?", (source,))
        parts = sorted(part for (part,) in stored if part.startswith(names))
        axes = sorted({f"axis {axis}" for part in parts for axis in part.split()[2:4]})
        yield Tally.unpack(db.execute(blob, (source, part)).fetchone() for part in axes + parts)
