"""Readers: a source's files in, clean records out. One module for each format."""

from collections.abc import Iterator
from dataclasses import replace
from pkgutil import resolve_name

from thesaurus.data.sources import OpenedSource, Record, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.formats import FORMATS


def open_sources(spec: SourceSpec) -> Iterator[OpenedSource]:
    """Open what `spec.paths` hold: one named source for each language pair, or language."""
    yield open_source(spec)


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
    read = resolve_name(f"{__name__}.formats.{FORMATS[format_name].module}:read")
    opened: OpenedSource = read(replace(spec, format=format_name))
    return replace(opened, records=_at_least_one(opened, spec))


def _check_options(spec: SourceSpec, format_name: str) -> None:
    if format_name not in FORMATS:
        raise ThesaurusError(
            f"Unknown format {format_name!r}. Give --format one of {', '.join(FORMATS)}."
        )
    if len(spec.paths) == 2 and not FORMATS[format_name].pairs:
        raise ThesaurusError(
            f"{spec.paths[0]} and {spec.paths[1]}: a {format_name} file is a source by itself. "
            "Add them one at a time."
        )
    for option in ("links", "columns"):
        if getattr(spec, option) and option not in FORMATS[format_name].options:
            raise ThesaurusError(
                f"{spec.paths[0]}: --{option} does not apply to {format_name} files. Leave it out."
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
