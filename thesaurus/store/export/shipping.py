"""Copying the selected rows into a new file with the same schema."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from operator import attrgetter
from pathlib import Path
from typing import Any

from thesaurus.data.entries import SENTENCE_BITS
from thesaurus.store import file
from thesaurus.store.export.pairs import Pairs

# Weak translations serve only to explain a pair, so a word or collocation that is in none keeps
# those with this probability or weight, in millionths.
LEAST_PROBABILITY, LEAST_WEIGHT = 100_000, 300_000

_COPIES = (
    "INSERT INTO ship.source SELECT * FROM source WHERE state = 'ready'",
    """INSERT INTO ship.collocation
    SELECT id, relation, head_id, dependent_id, text, frequency, wmi, log_dice,
        iif(:examples AND coalesce(example >> :bits = :source, true), example, 0)
    FROM collocation WHERE id IN wanted_collocation""",
    """INSERT OR IGNORE INTO wanted_word
    SELECT head_id FROM ship.collocation UNION ALL SELECT dependent_id FROM ship.collocation""",
    "INSERT INTO ship.word SELECT * FROM word WHERE id IN wanted_word",
    "INSERT INTO ship.form SELECT * FROM form WHERE +word_id IN wanted_word",
    """CREATE TEMP TABLE paired_word AS
    SELECT word_id AS id FROM ship.synonym UNION SELECT synonym_id FROM ship.synonym
    UNION SELECT w.id FROM ship.word_decision JOIN ship.word w USING (word, lang, pos)""",
    """INSERT INTO ship.translation SELECT * FROM translation
    WHERE +word_id IN wanted_word AND (probability >= :probability OR word_id IN paired_word)""",
    # An accepted pair that was never scored belongs to sense 1.
    """INSERT INTO ship.sense SELECT * FROM sense e
    WHERE +word_id IN paired_word AND (
        sense = 1
        OR EXISTS (SELECT 1 FROM ship.synonym s WHERE (s.word_id, s.sense) = (e.word_id, e.sense))
    )""",
    """INSERT INTO ship.collocation_translation SELECT * FROM collocation_translation
    WHERE collocation_id IN wanted_collocation AND (weight >= :weight OR collocation_id IN (
        SELECT collocation_id FROM ship.collocation_synonym
        UNION SELECT synonym_id FROM ship.collocation_synonym
    ))""",
    """INSERT INTO ship.language
    SELECT lang,
        (SELECT count(*) FROM ship.words w WHERE w.lang = l.lang),
        (
            SELECT count(*) FROM ship.word w
            WHERE w.lang = l.lang AND EXISTS (SELECT 1 FROM ship.synonym WHERE word_id = w.id)
        ),
        (SELECT count(*) FROM ship.collocations c WHERE c.lang = l.lang),
        (
            SELECT count(DISTINCT min(c.id, s.synonym_id) << 32 | max(c.id, s.synonym_id))
            FROM ship.collocation c JOIN ship.word h ON h.id = c.head_id
            CROSS JOIN ship.collocation_synonym s ON s.collocation_id = c.id WHERE h.lang = l.lang
        ),
        pivots
    FROM language l WHERE lang IN (SELECT value FROM json_each(:langs))""",
)

_EXAMPLES = (
    # Each source's best example comes before any source's second best.
    """CREATE TEMP TABLE example AS
    SELECT * FROM (
        SELECT u.source_id, u.lang, u.word, u.pos, u.frequency, e.key AS place, e.value AS number,
            row_number() OVER (
                PARTITION BY u.lang, u.word, u.pos ORDER BY e.key, u.frequency DESC, u.source_id
            ) <= :examples AS chosen
        FROM usage u JOIN ship.word USING (word, lang, pos)
        LEFT JOIN json_each('[' || replace(u.examples, ' ', ',') || ']') e
        WHERE u.source_id IN (SELECT id FROM ship.source) AND coalesce(u.source_id = :source, true)
    ) WHERE chosen OR coalesce(place, 0) = 0
    ORDER BY source_id, lang, word, pos, place""",
    """INSERT INTO ship.usage
    SELECT source_id, lang, word, pos, frequency,
        coalesce(group_concat(number, ' ') FILTER (WHERE chosen), '')
    FROM example GROUP BY source_id, lang, word, pos""",
    """INSERT INTO ship.sentence SELECT * FROM sentence
    WHERE id >> :bits IN (SELECT id FROM ship.source) AND id IN (
        SELECT source_id << :bits | number FROM example WHERE chosen
        UNION ALL SELECT example FROM ship.collocation
    )""",
    """INSERT INTO ship.rendering
    SELECT r.* FROM rendering r JOIN ship.usage USING (source_id, lang, word, pos)
    JOIN ship.sentence s ON s.id = r.source_id << :bits | r.example""",
)


def ship(pairs: Pairs, path: Path, about: Mapping[str, Any], examples: int) -> int:
    """Write a new file and return its number of pairs. This ends the export's transaction."""
    with closing(file.connect_unchecked(path, "rwc")) as new:
        new.executescript(f"PRAGMA journal_mode = OFF; BEGIN; {file.schema()}")
        for key, value in about.items():
            file.set_about(new, key, value)
        new.commit()

    db = pairs.db
    db.execute("ATTACH ? AS ship", (path.resolve().as_uri(),))
    db.execute("PRAGMA ship.journal_mode = OFF")  # a draft that fails is thrown away
    db.execute("PRAGMA ship.cache_size = -16384")
    written = _copy_pairs(pairs)
    _copy_decisions(pairs)
    values = {
        "examples": examples,
        "source": pairs.source,
        "bits": SENTENCE_BITS,
        "probability": LEAST_PROBABILITY,
        "weight": LEAST_WEIGHT,
        "langs": json.dumps(pairs.langs),
    }
    for statement in _COPIES + (_EXAMPLES if examples else ()):
        db.execute(statement, values)
    db.execute("COMMIT")
    db.execute("DETACH ship")
    with closing(file.connect_unchecked(path)) as new:
        new.execute("VACUUM")
    return written


def _copy_pairs(pairs: Pairs) -> int:
    written = 0
    for term, synonyms in pairs.entries():
        written += len(synonyms)
        # Scores stay as they were: the views put the accepted pairs first.
        ranked = enumerate(sorted((s for s in synonyms if s.rank), key=attrgetter("rank")), 1)
        if term.relation:
            pairs.db.executemany(
                "INSERT INTO ship.collocation_synonym VALUES (?, ?, ?, ?)",
                [(term.id, rank, s.id, s.millionths) for rank, s in ranked],
            )
        else:
            pairs.db.executemany(
                "INSERT INTO ship.synonym VALUES (?, ?, ?, ?, ?, ?, 1)",
                [(term.id, rank, s.id, s.millionths, s.sense, s.support) for rank, s in ranked],
            )
    return written


def _copy_decisions(pairs: Pairs) -> None:
    for decision in pairs.decisions:
        table = "collocation" if decision.term.relation else "word"
        copy = f"INSERT INTO ship.{table}_decision SELECT * FROM {table}_decision WHERE id = ?"
        pairs.db.execute(copy, (decision.id,))
        for term in (decision.term, decision.other):
            if decision.accepted and term.id is not None:
                pairs.db.execute(f"INSERT OR IGNORE INTO wanted_{table} VALUES (?)", (term.id,))


def is_working_file(path: Path) -> bool:
    """Whether this is a thesaurus that is not a shipped one, and so cannot be made again."""
    with path.open("rb") as stream:
        header = stream.read(72)
    if not header.startswith(b"SQLite") or int.from_bytes(header[68:]) != file.APPLICATION_ID:
        return False
    try:
        with closing(file.connect_unchecked(path)) as db:
            return not file.about(db, "shipped")
    except sqlite3.DatabaseError:
        return True
