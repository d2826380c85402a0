"""Readers: a source's files in, clean records out. One module for each format."""

from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module

from thesaurus.data.sources import OpenedSource, Record, SourceSpec
from thesaurus.errors import ThesaurusError

_MODULES = {
    "text": "plain",
    "moses": "moses",
    "tsv": "table",
    "csv": "table",
    "triple-bar": "triple_bar",
    "tmx": "tmx",
    "xliff": "xliff",
    "po": "po",
    "conllu": "conllu",
    "collocations": "collocations",
    "cedict": "cedict",
    "dictionary": "dictionary",
    "wordnet": "wordnet",
}
FORMATS = tuple(_MODULES)
_TAKE_TWO_FILES = ("text", "conllu")
_TAKE_LINKS = ("text", "moses", "tsv", "csv", "triple-bar", "conllu")
_TAKE_COLUMNS = ("tsv", "csv", "dictionary", "collocations")


def open_source(spec: SourceSpec) -> OpenedSource:
    """Open a source. Mistakes further into its files are raised as `records` is read."""
    from thesaurus.readers.detect import detect_format

    if len(spec.paths) not in (1, 2):
        raise ThesaurusError(
            f"A source is one file, or the two sides of a pair, but {len(spec.paths)} files were "
            "named. Add sources one at a time."
        )
    if len(spec.langs) > 2:
        raise ThesaurusError("A source has one language or two. Give --lang such as de,en.")
    format_name = spec.format or detect_format(spec)
    _check_options(spec, format_name)
    reader = import_module(f"{__name__}.formats.{_MODULES[format_name]}")
    opened: OpenedSource = reader.read(replace(spec, format=format_name))
    return replace(opened, records=_at_least_one(opened, spec))


def _check_options(spec: SourceSpec, format_name: str) -> None:
    if format_name not in FORMATS:
        raise ThesaurusError(
            f"Unknown format {format_name!r}. Give --format one of {', '.join(FORMATS)}."
        )
    if len(spec.paths) == 2 and format_name not in _TAKE_TWO_FILES:
        raise ThesaurusError(
            f"{spec.paths[0]} and {spec.paths[1]}: a {format_name} file is a source by itself. "
            "Add them one at a time."
        )
    for option, value, formats in (
        ("--links", spec.links, _TAKE_LINKS),
        ("--columns", spec.columns, _TAKE_COLUMNS),
    ):
        if value and format_name not in formats:
            raise ThesaurusError(
                f"{spec.paths[0]}: {option} does not apply to the {format_name} format, only to "
                f"{', '.join(formats)}. Leave it out."
            )


def _at_least_one(opened: OpenedSource, spec: SourceSpec) -> Iterator[Record]:
    first = next(opened.records, None)
    if first is None:
        reasons = ", ".join(f"{count} {reason}" for reason, count in opened.skipped.items())
        why = f"everything was skipped ({reasons})" if reasons else "it is empty"
        raise ThesaurusError(
            f"{' and '.join(map(str, spec.paths))}: nothing to add, as {why}. "
            "Check that this is the right file."
        )
    yield first
    yield from opened.records
