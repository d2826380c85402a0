"""Gettext PO files."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polib

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import flatten
from thesaurus.readers.languages import choose_languages, language_in_name, tag_in_heading
from thesaurus.readers.segments import text_reading
from thesaurus.readers.text import read_head, read_lines

_CHARSET = re.compile(r'(?i)"Content-Type:[^"\n]*charset=(?!CHARSET)([\w.:-]+)')
_LEADING_ACCELERATOR = re.compile(r"(?<![\w&])&[^\W\d_]\w*+(?![;=])")
_ACCELERATOR = re.compile(r"&(&)|(?<=[A-Z])&(?=[A-Z])")


def read(spec: SourceSpec) -> OpenedSource:
    path = spec.paths[0]
    catalogue = _parse(path, spec.encoding)
    if not any(entry.msgstr or any(entry.msgstr_plural.values()) for entry in catalogue):
        raise ThesaurusError(
            f"{path}: nothing is translated (0 of {len(catalogue)} messages have a msgstr). "
            "Add the file once it has been translated."
        )
    # Gettext's convention is that message ids are English.
    source = catalogue.metadata.get("X-Source-Language") or "en"
    target = None if len(spec.langs) == 1 else _target_language(path, catalogue.metadata)
    langs = choose_languages(spec, (source, target))
    skipped: Counter[str] = Counter()
    return text_reading(spec, langs, _rows(catalogue, skipped), skipped)


def _parse(path: Path, encoding: str | None) -> polib.POFile:
    declared = _CHARSET.search(read_head(path, encoding))
    lines = read_lines(path, encoding or (declared[1] if declared else None))
    try:
        # Flattened, because polib would end a line at a form feed or U+2028. The final line end
        # keeps polib from taking the text for a path.
        return polib.pofile("\n".join(map(flatten, lines)) + "\n", encoding="utf-8")
    except (OSError, ValueError, IndexError) as error:
        line = re.search(r"line (\d+)", str(error))
        where = f"{path}, line {line[1]}" if line else str(path)
        raise ThesaurusError(
            f"{where}: not valid PO. Correct the quoting or keyword; `msgfmt --check` shows how."
        ) from error


def _target_language(path: Path, header: dict[str, str]) -> str | None:
    folder = path.parent.parent if path.parent.name == "LC_MESSAGES" else Path()
    return (
        header.get("Language")
        or tag_in_heading(header.get("Language-Team", "").partition("<")[0])
        or language_in_name(path, loosely=True)
        or language_in_name(folder)
    )


def _rows(catalogue: polib.POFile, skipped: Counter[str]) -> Iterator[tuple[str, str]]:
    # Where menus are marked &File, FT&P is FTP, and the firm would be written AT&&T.
    has_menus = any(_LEADING_ACCELERATOR.search(entry.msgid) for entry in catalogue)
    for entry in catalogue:
        pairs = _pairs(entry)
        if entry.obsolete:
            skipped["obsolete"] += 1
        elif not pairs:
            skipped["untranslated"] += 1
        elif entry.fuzzy:
            skipped["fuzzy"] += 1
        elif has_menus:
            for source, target in pairs:
                yield _ACCELERATOR.sub(r"\1", source), _ACCELERATOR.sub(r"\1", target)
        else:
            yield from pairs


def _pairs(entry: polib.POEntry) -> list[tuple[str, str]]:
    """The singular and the first plural. Further plural forms would only repeat the words."""
    forms = [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
    pairs = zip((entry.msgid, entry.msgid_plural), forms, strict=False)
    return [(source, target) for source, target in pairs if target]
