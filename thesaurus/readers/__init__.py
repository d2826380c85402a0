"""Readers: a source's files in, clean records out. formats/ has one module for each format."""

from collections.abc import Iterator

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.readers.registry import FORMATS

__all__ = ["FORMATS", "open_sources"]


def open_sources(spec: SourceSpec) -> Iterator[OpenedSource]:
    """Open what `spec.paths` hold: one named source for each language pair, or language.

    Paths may be files, folders, patterns, or "-" for standard input. Mistakes further into a
    single file are raised as `records` is read.
    """
    from thesaurus.readers.opening import open_paths

    yield from open_paths(spec)
