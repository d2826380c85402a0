"""Opens one file as a stream, or reads many and sorts their records into sources."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name

from thesaurus.data.sources import OpenedSource, Record, Segment, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.detect import detect_format
from thesaurus.readers.folders import Collection, expand, is_pair, is_pattern
from thesaurus.readers.languages import relabelled, require_language
from thesaurus.readers.names import collection_name
from thesaurus.readers.registry import FORMATS
from thesaurus.readers.sentences import is_wrapped
from thesaurus.readers.sorter import BATCH_SIZE, Sorter
from thesaurus.readers.text import read_lines


def open_paths(spec: SourceSpec) -> list[OpenedSource]:
    """The sources in `spec.paths`, with names that differ."""
    _check_options(spec)
    paths = expand(spec.paths)
    is_one = len(paths) == 1 and not is_pattern(spec.paths[0])
    if any(map(Path.is_dir, paths)) or not (is_one or _is_pair(paths, spec)):
        sources = _read_collection(paths, spec)
    elif len(sources := _open(spec := replace(spec, paths=tuple(paths)))) == 1:
        return [replace(sources[0], records=_at_least_one(sources[0], spec))]
    else:
        gathering = _Gathering()
        gathering.add(sources, spec, "")
        sources = gathering.sources(sources[0].name)
    if len(sources) > 1:
        alike = Counter(frozenset(source.langs) for source in sources)
        for source in sources:
            source.name += f".{'-'.join(sorted(source.langs))}"
            if alike[frozenset(source.langs)] > 1 and source.kind not in (
                "parallel",
                "monolingual",
            ):
                source.name += f".{source.kind}"
    return sources


def _check_options(spec: SourceSpec) -> None:
    if not spec.paths:
        raise ThesaurusError("No file was named. Name a file or a folder.")
    if spec.format not in (None, *FORMATS):
        raise ThesaurusError(
            f"Unknown format {spec.format!r}. Give --format one of {', '.join(FORMATS)}."
        )
    for tag in spec.langs:
        require_language(tag)
    relabelled(spec, "")


def _is_pair(paths: list[Path], spec: SourceSpec) -> bool:
    if not is_pair(paths, spec):
        return False
    formats = {spec.format or detect_format(path, spec, is_side=True) for path in paths}
    return len(formats) == 1 and FORMATS[formats.pop()].pairs


def _open(spec: SourceSpec) -> list[OpenedSource]:
    if usable := [s for s in open_file(spec) if s.kind != "dictionary" or len(s.langs) == 2]:
        return usable
    raise ThesaurusError(
        f"{spec.paths[0]}: a dictionary has two languages. Pick two columns with --columns and "
        "name them with --lang. `decisions --load` reads the statuses of one language."
    )


def open_file(spec: SourceSpec) -> list[OpenedSource]:
    """The sources in one file or in a pair, glossaries of one language included."""
    name = spec.format or detect_format(spec.paths[0], spec, is_side=len(spec.paths) == 2)
    for option in ("links", "columns"):
        if getattr(spec, option) and option not in FORMATS[name].options:
            raise ThesaurusError(
                f"{spec.paths[0]}: --{option} does not apply to {name} files. Leave it out."
            )
    read = resolve_name(f"thesaurus.readers.formats.{FORMATS[name].module}:read")
    opened: OpenedSource | list[OpenedSource] = read(replace(spec, format=name))
    return opened if isinstance(opened, list) else [opened]


def _at_least_one(opened: OpenedSource, spec: SourceSpec) -> Iterator[Record]:
    if (first := next(opened.records, None)) is None:
        raise _nothing_to_add(spec, opened.skipped)
    yield first
    yield from opened.records


def _nothing_to_add(spec: SourceSpec, skipped: Counter[str]) -> ThesaurusError:
    reasons = ", ".join(f"{count} {reason}" for reason, count in skipped.items())
    why = f"everything was skipped: {reasons}" if reasons else "it has no text"
    return ThesaurusError(f"{' and '.join(map(str, spec.paths))}: nothing to add, as {why}.")


class _Gathering:
    """The records of the files that have been read to their ends."""

    def __init__(self) -> None:
        self.sorter, self.skipped, self.files = Sorter(), Counter[str](), 0
        self.skipped_files: dict[str, str] = {}
        self._licences: dict[frozenset[str], list[tuple[str | None, str | None]]] = {}

    def add(self, sources: Sequence[OpenedSource], spec: SourceSpec, file: str) -> None:
        """Take all of a file's records, or none if it turns out to be faulty."""
        before = len(self.sorter.batches)
        try:
            for source in sources:
                while batch := list(islice(source.records, BATCH_SIZE)):
                    if "/" in file:
                        batch = [r._replace(file=file) if type(r) is Segment else r for r in batch]
                    self.sorter.add(source.kind, source.langs, source.script, batch)
            if len(self.sorter.batches) == before:
                raise _nothing_to_add(spec, sum((s.skipped for s in sources), Counter()))
        except ThesaurusError:
            del self.sorter.batches[before:]
            raise
        self.files += len(spec.paths)
        for source in sources:
            self.skipped.update(source.skipped)
            self.skipped_files |= source.skipped_files
            if source.licence or source.credit:
                terms = source.licence, source.credit
                self._licences.setdefault(frozenset(source.langs), []).append(terms)

    def sources(self, name: str) -> list[OpenedSource]:
        sources = self.sorter.sources(name, self.skipped)
        for source in sources:
            source.files = 0
            if terms := self._licences.get(frozenset(source.langs)):
                source.licence, source.credit = (
                    "; ".join(dict.fromkeys(filter(None, texts))) or None
                    for texts in zip(*terms, strict=True)
                )
        sources[0].files, sources[0].skipped_files = self.files, self.skipped_files
        return sources


def _read_collection(paths: list[Path], spec: SourceSpec) -> list[OpenedSource]:
    if spec.links:
        raise ThesaurusError("--links goes with one file or one pair. Add that by itself.")
    collection, gathering = Collection(paths, spec), _Gathering()
    first_error = ""
    waiting = list(collection.specs())
    for part in waiting:
        file = collection.name_of(part.paths[0])
        try:
            if len(part.paths) == 2 and not _is_line_aligned(part):
                waiting += [replace(part, paths=(path,)) for path in part.paths]
            else:
                gathering.add(_open(part), part, file)
        except ThesaurusError as error:
            first_error = first_error or str(error)
            collection.skipped[file] = _cause(error, part, collection)
    if not gathering.files:
        why = first_error or "None is of a format that is read; --format names one."
        raise ThesaurusError(f"{' '.join(map(str, spec.paths[:3]))}: no file can be added. {why}")
    gathering.skipped_files |= sorted(collection.skipped.items())
    return gathering.sources(spec.name or collection_name(paths, collection.root))


def _is_line_aligned(pair: SourceSpec) -> bool:
    """Two versions of a document are named like a pair, but their lines do not match."""
    formats = {pair.format or detect_format(path, pair) for path in pair.paths}
    if "prose" not in formats:
        return all(FORMATS[name].pairs for name in formats)
    first, second = (list(read_lines(path, pair.encoding)) for path in pair.paths)
    return not pair.format and len(first) == len(second) > 1 and not is_wrapped(first)


def _cause(error: ThesaurusError, part: SourceSpec, collection: Collection) -> str:
    """A message without the file's path, so that the summary can group files by it."""
    message = str(error).removeprefix(" and ".join(map(str, part.paths))).lstrip(",: ")
    message = message.replace(str(collection.root / "x")[:-1], "")
    return message if "--" in message else re.split(r"\. (?=[A-Z])", message)[0]
