"""Readers: a source's files in, clean records out. formats/ has one module for each format."""

from collections.abc import Iterator

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.formats import FORMATS

__all__ = ["FORMATS", "open_sources"]


def open_sources(spec: SourceSpec) -> Iterator[OpenedSource]:
    """Open what `spec.paths` hold: one named source for each language pair, or language.

    Paths may be files, folders, patterns, or "-" for standard input. Mistakes further into a
    single file are raised as `records` is read.
    """
    from thesaurus.readers.opening import open_paths

    for opened in open_paths(spec):
        if opened.kind == "dictionary" and len(opened.langs) != 2:
            raise ThesaurusError(
                f"{spec.paths[0]}: a dictionary has two languages. Pick two columns with --columns "
                "and name them with --lang. `decisions --load` reads one language's statuses."
            )
        yield opened
