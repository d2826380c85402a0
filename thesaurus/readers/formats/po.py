"""Gettext catalogues: PO, and the MO that it is compiled to."""

import gettext
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from unicodedata import normalize

import polib

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.catalogues import catalogue_reading
from thesaurus.readers.clean import flatten
from thesaurus.readers.languages import language_of, tag_in_heading
from thesaurus.readers.segments import RawSegment
from thesaurus.readers.text import (
    MAX_WHOLE_SIZE,
    damaged,
    declared_encoding,
    limited,
    read_blocks,
    read_lines,
)
from thesaurus.readers.translations import UNCONFIRMED

_CHARSET = re.compile(r"(?i)Content-Type:[^\"\n]*charset=(?!CHARSET)([\w.:-]+)")
_COMMENT = re.compile(r"#(?![,~]).*|#~ ?\|.*")
_NEEDS_A_SPACE = re.compile(r'^(#[,~]|msg[\w\[\]]+(?="))')


def read(spec: SourceSpec) -> OpenedSource:
    path = spec.paths[0]
    catalogue = (
        _parse_mo(path, spec.encoding) if spec.format == "mo" else _parse(path, spec.encoding)
    )
    header = catalogue.metadata
    names = header.get("Language", ""), header.get("Language-Team", "").partition("<")[0]
    target = (
        names[0] if language_of(names[0]) else next(filter(None, map(tag_in_heading, names)), "")
    )
    rows = list(_rows(catalogue, spec.unconfirmed))
    # Gettext's convention is that message ids are English.
    return catalogue_reading(spec, (header.get("X-Source-Language", ""), target), rows, "en")


def _parse(path: Path, encoding: str | None) -> polib.POFile:
    # Flattened, because polib would end a line at a form feed or U+2028. It is also stricter than
    # msgfmt about the space after # and keywords.
    flat = map(flatten, read_lines(path, encoding or declared_encoding(path, _CHARSET)))
    lines = ("" if _COMMENT.match(line) else _NEEDS_A_SPACE.sub(r"\1 ", line) for line in flat)
    try:  # the final line end keeps polib from taking the text for a path
        return polib.pofile("\n".join(lines) + "\n", encoding="utf-8")
    except (OSError, ValueError, IndexError) as error:
        line = re.search(r"line (\d+)", str(error))
        where = f"{path}, line {line[1]}" if line else str(path)
        raise ThesaurusError(
            f"{where}: not valid PO. Correct the quoting or keyword; `msgfmt --check` shows how."
        ) from error


def _parse_mo(path: Path, encoding: str | None) -> polib.MOFile:
    content: Any = b"".join(limited(read_blocks(path), path, MAX_WHOLE_SIZE))
    declared = _CHARSET.search(content.decode("latin-1"))
    try:
        if not content.endswith(b"\0"):
            raise ValueError("its last message has no end")
        return polib.mofile(content, encoding=encoding or (declared[1] if declared else "utf-8"))
    except (OSError, ValueError, LookupError, struct.error) as error:
        raise damaged(path, error) from error


def _rows(catalogue: Any, unconfirmed: bool) -> Iterator[RawSegment]:
    one, several = _plural_forms(catalogue.metadata.get("Plural-Forms", ""))
    for number, entry in enumerate(catalogue, 1):
        unit, forms = getattr(entry, "linenum", None) or number, entry.msgstr_plural
        pairs = [(entry.msgid, forms.get(one) if forms else entry.msgstr)]
        if forms and several != one:  # further forms would only repeat the words
            pairs.append((entry.msgid_plural, forms.get(several)))
        pairs = [(normalize("NFC", a), normalize("NFC", b)) for a, b in pairs if b]
        if entry.obsolete:
            yield unit, "obsolete"
        elif not pairs:
            yield unit, "untranslated"
        elif "fuzzy" in getattr(entry, "flags", ()) and not unconfirmed:
            yield unit, UNCONFIRMED
        else:
            yield from ((unit, pair) for pair in pairs)


def _plural_forms(header: str) -> tuple[int, int]:
    """The numbers of the forms for one and for three. Arabic's first is for none."""
    with suppress(ValueError, ArithmeticError):
        if formula := re.search(r"\bplural\s*=([^;]+)", header):
            form_for = gettext.c2py(formula[1])
            return form_for(1), form_for(3)
    return 0, 1
