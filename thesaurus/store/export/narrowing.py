"""Making a connection see only what one source holds, so that no export can show another's text.

Temporary views hide the file's own tables. Scores stay as they are, learned from all sources.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from sqlite3 import Connection

from thesaurus.data.entries import SENTENCE_BITS
from thesaurus.data.folding import fold
from thesaurus.language import profile_of
from thesaurus.store.read.sources import Source

_WORDS = """
    SELECT id, lang, word, pos, min(w.frequency, u.frequency) AS frequency, background
    FROM word w JOIN usage u USING (lang, word, pos) WHERE source_id = :id"""
# Each table's rows and indexes. They are narrowed in this order, after the words.
_TABLES = {
    # Published lexicons stay, because their licences ask for credit.
    "source": (
        """SELECT * FROM source WHERE id = :id
        OR (background OR kind = 'wordnet') AND coalesce(licence, credit) NOT NULL""",
    ),
    "form": (
        """SELECT key, word_id, min(count, coalesce(times, 0)) AS count, is_lemma
        FROM form JOIN word ON id = word_id LEFT JOIN seen_form USING (key, word_id)
        WHERE is_lemma OR times""",
        "key",
    ),
    "translation": (
        """SELECT id AS word_id, iif(lang = :first, :second, :first) AS pivot_lang, translation,
            sum(count) AS count,
            1000000 * sum(count) / sum(sum(count)) OVER (PARTITION BY id) AS probability,
            1000000 * sum(count) / sum(sum(count)) OVER (PARTITION BY lang, translation) AS back
        FROM rendering JOIN word USING (lang, word, pos) WHERE source_id = :id
        GROUP BY id, translation""",
        "word_id",
    ),
    "collocation": (
        f"""SELECT id, relation, head_id, dependent_id, text, min(frequency, times) AS frequency,
            wmi, log_dice, iif(example >> {SENTENCE_BITS} = :id, example, 0) AS example
        FROM collocation JOIN seen_together USING (head_id, dependent_id)""",
        "id",
        "head_id, relation, dependent_id",
    ),
    "collocation_translation": (
        """SELECT * FROM collocation_translation WHERE (pivot_lang, translation) IN (
            SELECT lang, text FROM collocation JOIN word w ON w.id = head_id
        )""",
        "collocation_id",
    ),
    "term_decision": (
        """WITH used AS (SELECT lang, fold(word) FROM usage WHERE source_id = :id)
        SELECT * FROM term_decision
        WHERE (lang, fold(term)) IN used AND (of_term = '' OR (of_lang, fold(of_term)) IN used)""",
    ),
}


def narrow(db: Connection, source: Source) -> None:
    """Hide, on this connection, the words, forms, collocations and translations of the others."""
    values = {"id": source.id, "first": source.langs[0], "second": source.langs[-1]}

    def hide(table: str, rows: str, *indexes: str) -> None:
        db.execute(f"CREATE TEMP TABLE narrow_{table} AS {rows}", values)
        for number, columns in enumerate(indexes):
            db.execute(f"CREATE INDEX narrow_{table}_{number} ON narrow_{table} ({columns})")
        query = "SELECT type FROM temp.sqlite_schema WHERE name = ?"
        for (kind,) in db.execute(query, (table,)).fetchall():  # an older file's stand-in
            db.execute(f"DROP {kind} temp.{table}")
        db.execute(f"CREATE TEMP VIEW {table} AS SELECT * FROM narrow_{table}")

    db.create_function("fold", 1, fold, deterministic=True)
    hide("word", _WORDS, "id", "word, lang, pos")
    db.execute("CREATE TEMP TABLE seen_form (key TEXT, word_id INTEGER, times INTEGER)")
    db.execute("CREATE TEMP TABLE seen_together (head_id INTEGER, dependent_id INTEGER, times)")
    for lang, side in zip(source.langs, ("first", "second"), strict=False):
        _read_sentences(db, source, lang, side)
    for table, definition in _TABLES.items():
        hide(table, *definition)


def _read_sentences(db: Connection, source: Source, lang: str, side: str) -> None:
    """Count the sentences that have each form, and both words of each collocation."""
    parts_of: Callable[[str], list[str]] = re.compile(r"\w+").findall
    if not profile_of(lang).spaced:
        parts_of = list
    forms = defaultdict(list)
    query = "SELECT key, word_id FROM form JOIN word ON id = word_id WHERE lang = ?"
    for key, word_id in db.execute(query, (lang,)):
        if parts := parts_of(key):
            forms[max(parts, key=len)].append((set(parts), key, word_id))
    dependents = defaultdict(set)
    for head, dependent in db.execute("SELECT head_id, dependent_id FROM collocation"):
        dependents[head].add(dependent)

    seen: Counter[tuple[str, int]] = Counter()
    together: Counter[tuple[int, int]] = Counter()
    query = f"SELECT {side} FROM sentence WHERE id BETWEEN ? AND ?"
    for (text,) in db.execute(query, source.sentence_ids):
        present = set(parts_of(fold(text)))
        found = [
            (key, word_id)
            for part in present
            for needed, key, word_id in forms.get(part, ())
            if needed <= present
        ]
        words = {word_id for _, word_id in found}
        seen.update(found)
        together.update((head, other) for head in words for other in dependents[head] & words)
    for table, counts in ("seen_form", seen), ("seen_together", together):
        rows = ((*key, count) for key, count in counts.items())
        db.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", rows)
