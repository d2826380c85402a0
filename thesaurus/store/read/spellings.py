"""Ranges of the form index, for completion and for suggestions."""

from collections.abc import Iterator
from sqlite3 import Connection

_STARTS_WITH = "f.key >= ?1 AND f.key < ?1 || char(1114111)"


def lemmas_starting(db: Connection, prefix: str, lang: str | None, limit: int | None) -> list[str]:
    """The lemmas with this folded prefix, the most frequent first."""
    rows = db.execute(
        f"SELECT w.word FROM form f CROSS JOIN word w ON w.id = f.word_id WHERE {_STARTS_WITH}"
        " AND f.is_lemma AND (?2 IS NULL OR w.lang = ?2)"
        " GROUP BY w.word ORDER BY sum(w.frequency) DESC, w.word LIMIT ?3",
        (prefix, lang, limit or -1),
    )
    return [word for (word,) in rows]


def keys_starting(db: Connection, prefix: str, shortest: int, longest: int) -> Iterator[str]:
    query = (
        f"SELECT DISTINCT key FROM form f WHERE {_STARTS_WITH} AND length(key) BETWEEN ?2 AND ?3"
    )
    return (key for (key,) in db.execute(query, (prefix, shortest, longest)))
