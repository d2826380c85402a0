"""Copying the selected rows into a new file with the same schema."""

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

from thesaurus.data.entries import SENTENCE_BITS
from thesaurus.errors import ThesaurusError
from thesaurus.store import file
from thesaurus.store.export.pairs import Pairs
from thesaurus.store.write import decisions

# Weak translations serve only to explain a pair, so a word or collocation that is in none keeps
# those with this probability or weight, in millionths.
LEAST_PROBABILITY, LEAST_WEIGHT = 100_000, 300_000

# A headword's id, and the ranks of the synonyms that it keeps. The views put accepted ones first.
_PAIRS = (
    """INSERT INTO ship.synonym SELECT word_id, key + 1, synonym_id, score, sense, support, grounds
    FROM json_each(?2) CROSS JOIN synonym ON (word_id, rank) = (?1, value)""",
    """INSERT INTO ship.collocation_synonym SELECT collocation_id, key + 1, synonym_id, score
    FROM json_each(?2) CROSS JOIN collocation_synonym ON (collocation_id, rank) = (?1, value)""",
)

_REJECTED = """
    SELECT lang, term AS word, of_lang AS other_lang, of_term AS other FROM term_decision
    WHERE status = 'rejected'
    UNION ALL SELECT of_lang, of_term, lang, term FROM term_decision WHERE status = 'rejected'"""

_COPIES = (
    "INSERT OR IGNORE INTO wanted_word SELECT id FROM decided WHERE id AND head IS NULL",
    "INSERT OR IGNORE INTO wanted_collocation SELECT id FROM decided WHERE id AND head NOT NULL",
    "INSERT INTO ship.source SELECT * FROM source WHERE state = 'ready'",
    "UPDATE ship.source SET repeated = 0",
    "CREATE TEMP TABLE quoted AS SELECT id FROM ship.source WHERE :examples AND NOT background",
    """INSERT INTO ship.collocation
    SELECT id, relation, head_id, dependent_id, text, frequency, wmi, log_dice,
        iif(example >> :bits IN quoted, example, 0)
    FROM collocation WHERE id IN wanted_collocation""",
    """INSERT OR IGNORE INTO wanted_word
    SELECT head_id FROM ship.collocation UNION ALL SELECT dependent_id FROM ship.collocation""",
    "INSERT INTO ship.word SELECT * FROM word WHERE id IN wanted_word",
    "INSERT INTO ship.form SELECT * FROM form WHERE +word_id IN wanted_word",
    """INSERT INTO ship.opposite SELECT o.* FROM opposite o JOIN ship.word w ON w.id = o.word_id
    WHERE EXISTS (SELECT 1 FROM ship.word WHERE (word, lang) = (o.opposite, w.lang))""",
    """CREATE TEMP TABLE paired_word AS
    SELECT word_id AS id FROM ship.synonym UNION SELECT synonym_id FROM ship.synonym
    UNION SELECT w.id FROM ship.word_decision JOIN ship.word w USING (word, lang, pos)""",
    """INSERT INTO ship.translation SELECT * FROM translation
    WHERE +word_id IN wanted_word AND (probability >= :probability OR word_id IN paired_word)""",
    f"""DELETE FROM ship.translation WHERE (word_id, pivot_lang, translation) IN (
        SELECT id, other_lang, other FROM ({_REJECTED}) JOIN ship.word USING (lang, word)
    )""",
    # An accepted pair that was never scored belongs to sense 1.
    """INSERT INTO ship.sense
    SELECT word_id, sense, translations, anchor, label,
        iif(example >> :bits IN quoted, example, NULL)
    FROM sense e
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
        (
            SELECT coalesce(group_concat(value), '') FROM json_each(:own_langs)
            WHERE instr(',' || pivots || ',', ',' || value || ',')
        )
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
        WHERE u.source_id IN quoted
    ) WHERE chosen OR coalesce(place, 0) = 0
    ORDER BY source_id, lang, word, pos, place""",
    """INSERT INTO ship.usage
    SELECT source_id, lang, word, pos, frequency,
        coalesce(group_concat(number, ' ') FILTER (WHERE chosen), '')
    FROM example GROUP BY source_id, lang, word, pos""",
    """INSERT INTO ship.sentence SELECT id, first, second, unit, 0 FROM sentence WHERE id IN (
        SELECT source_id << :bits | number FROM example WHERE chosen
        UNION ALL SELECT example FROM ship.collocation UNION ALL SELECT example FROM ship.sense
    )""",
    """INSERT INTO ship.document SELECT * FROM document WHERE first_sentence IN (
        SELECT (
            SELECT max(first_sentence) FROM document
            WHERE first_sentence BETWEEN s.id >> :bits << :bits AND s.id
        ) FROM ship.sentence s
    )""",
    f"""INSERT INTO ship.rendering
    SELECT source_id, lang, word, pos, translation, translation_pos, count, example,
        iif(:narrowed, 0, r.repeated)
    FROM rendering r JOIN ship.usage USING (source_id, lang, word, pos)
    JOIN ship.sentence s ON s.id = r.source_id << :bits | r.example
    WHERE (lang, word, translation) NOT IN (SELECT lang, word, other FROM ({_REJECTED}))""",
)


def ship(pairs: Pairs, path: Path, about: Mapping[str, Any], examples: int) -> int:
    """Write a new file and return its number of pairs. This ends the export's transaction."""
    with closing(file.connect_unchecked(path, "rwc")) as new:
        new.executescript(f"PRAGMA journal_mode = OFF; BEGIN; {file.schema()}")
        for key, value in about.items():
            file.set_about(new, key, value)
        decisions.record(new, pairs.verdicts)
        new.execute("DELETE FROM undo")
        new.commit()

    db = pairs.db
    db.execute("ATTACH ? AS ship", (file.uri(path.resolve()),))
    db.execute("PRAGMA ship.journal_mode = OFF")  # a draft that fails is thrown away
    db.execute("PRAGMA ship.cache_size = -16384")
    written = 0
    for entry, rows in pairs.rows():
        written += len(rows)
        ranks = sorted(row[2] for row in rows if row[2])
        db.execute(_PAIRS[entry.is_collocation], (entry.id, str(ranks)))
    narrowed = pairs.selection.source is not None
    values = {
        "examples": examples,
        "narrowed": narrowed,
        "own_langs": json.dumps(pairs.own_langs),
        "bits": SENTENCE_BITS,
        "probability": LEAST_PROBABILITY,
        "weight": LEAST_WEIGHT,
        "langs": json.dumps(pairs.langs),
    }
    for statement in _COPIES + (_EXAMPLES if examples else ()):
        db.execute(statement, values)
    if narrowed or pairs.selection.accepted_only or any(s.background for s in pairs.sources):
        _sift_senses(db, narrowed)
    db.execute("COMMIT")
    db.execute("DETACH ship")
    with closing(file.connect_unchecked(path)) as new:
        new.execute("VACUUM")
    return written


def _sift_senses(db: sqlite3.Connection, narrowed: bool) -> None:
    """Leave in each sense's description only the words and translations that are shipped."""
    words = {word for (word,) in db.execute("SELECT word FROM ship.word")}
    query = "SELECT pivot_lang || ':' || translation, translation FROM ship.translation"
    senses = db.execute("SELECT word_id, sense, translations, anchor, label FROM ship.sense")
    for word_id, sense, names, anchor, label in senses.fetchall():
        shipped = dict(db.execute(f"{query} WHERE word_id = ?", (word_id,)))
        labels = (w for w in (label or "").split("\t") if w in words or w in shipped.values())
        db.execute(
            "UPDATE ship.sense SET (translations, anchor, label) = (?, ?, ?)"
            " WHERE (word_id, sense) = (?, ?)",
            (
                "\t".join(name for name in names.split("\t") if name in shipped),
                str(sense) if narrowed and anchor not in shipped else anchor,
                "\t".join(labels) or None,
                word_id,
                sense,
            ),
        )


def refuse_to_lose_work(path: Path, force: bool) -> None:
    """Raise if the file is a working thesaurus, or unless forced, one that was decided in."""
    if not path.is_file():
        return
    with path.open("rb") as stream:
        header = stream.read(72)
    if not header.startswith(b"SQLite") or int.from_bytes(header[68:]) != file.APPLICATION_ID:
        return
    with closing(file.connect(path)) as db, file.explained(path):
        if not file.about(db, "shipped"):
            raise ThesaurusError(
                f"{path} is a working thesaurus, which an export never replaces. Name another file."
            )
        if not force and db.execute("SELECT 1 FROM undo").fetchone():
            raise ThesaurusError(
                f"{path} holds decisions that were made in it. Keep them with: thesaurus decisions "
                f"{path} --save FILE. Then give --force to replace it."
            )
