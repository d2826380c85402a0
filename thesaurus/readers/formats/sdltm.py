"""Trados memories: SQLite files whose segments are XML."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from lxml import etree

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.memories import Unit, memory_reading
from thesaurus.readers.text import Piped
from thesaurus.readers.xml import Element, repair

_UNITS = """
    SELECT u.id, m.source_language, m.target_language, u.source_segment, u.target_segment
    FROM translation_units u JOIN translation_memories m ON m.id = u.translation_memory_id
    ORDER BY u.id
"""
_TABLES = """
    SELECT count(*) FROM sqlite_master
    WHERE type = 'table' AND name IN ('translation_units', 'translation_memories')
"""
_PARSER = etree.XMLParser(resolve_entities=False, no_network=True, recover=True, encoding="utf-8")


def read(spec: SourceSpec) -> list[OpenedSource]:
    path = spec.paths[0]
    try:
        with closing(_connect(path)) as db:
            if db.execute(_TABLES).fetchone() != (2,):
                raise sqlite3.DatabaseError("it has no table of translation units")
            return memory_reading(spec, _units(db))
    except sqlite3.Error as error:
        raise ThesaurusError(
            f"{path} is no readable Trados memory ({error}). Close Trados, or export it as TMX."
        ) from error


def _connect(path: Path) -> sqlite3.Connection:
    if isinstance(path, Piped):
        db = sqlite3.connect(":memory:")
        db.deserialize(path.content)
        return db
    # The whole path is quoted, as SQLite takes no host: the file may be on a network drive.
    return sqlite3.connect(f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode=ro", uri=True)


def _units(db: sqlite3.Connection) -> Iterator[Unit]:
    for unit, source, target, *segments in db.execute(_UNITS):
        yield unit, (str(source), str(target)), [*map(_text, segments)]


def _text(segment: object) -> str:
    if not (isinstance(segment, str) and "<" in segment):
        return ""
    root: Element = etree.fromstring(repair(segment).encode(), _PARSER)
    parts = []
    for element in () if root is None else root.iterfind("{*}Elements/*"):
        if element.tag.endswith("Text"):
            parts.append(element.findtext("{*}Value") or "")
        elif element.findtext("{*}Type") not in ("Start", "End"):
            parts.append("{}")  # formatting can start inside a word; anything else is a placeholder
    return "".join(parts)
