"""Finds the files in folders and patterns, and which of them are the two sides of a pair."""

import glob
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from thesaurus.data.sources import SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import flatten
from thesaurus.readers.detect import is_wordnet_id, suffix_of
from thesaurus.readers.languages import (
    WIDELY_USED,
    language_in_name,
    language_in_suffix,
    language_of,
    tag_in_code,
)
from thesaurus.readers.registry import BY_SUFFIX, FORMATS
from thesaurus.readers.text import absolute, require_file, rereadable

_TOOLS_FOLDERS = ("__MACOSX", "__pycache__", "node_modules", "_sources", "_static")
_PROGRAM_SUFFIXES = ("cs", "el", "ko", "mk", "ms", "nb", "pl", "sv")  # and languages too
_TEXT_SUFFIXES = (".txt", ".text")
_DOCUMENTS = (None, "markdown", "html", "docx", "jsonl")  # by suffix


def expand(paths: Sequence[Path]) -> list[Path]:
    """The files and folders that paths stand for. Windows and recipes leave patterns to us."""
    found: list[Path] = []
    for path in paths:
        if is_pattern(path):
            if not (matches := sorted(glob.glob(str(path), recursive=True))):  # noqa: PTH207
                raise ThesaurusError(f"{path}: no file matches. Check the pattern.")
            found += map(Path, matches)
        elif os.path.isdir(path) or is_wordnet_id(path):  # noqa: PTH112
            found.append(path)
        else:
            found.append(path := rereadable(path))
            require_file(path)
    return found


def is_pattern(path: Path) -> bool:
    return glob.escape(str(path)) != str(path) and not os.path.lexists(path)


def is_pair(paths: Sequence[Path], spec: SourceSpec) -> bool:
    """Whether two named files are the sides of one source, and not two documents."""
    formats = {spec.format or BY_SUFFIX.get(suffix_of(path), "text") for path in paths}
    if len(paths) != 2 or not all(FORMATS[name].pairs for name in formats):
        return False
    if len(spec.langs) == 1:  # it may name the side that a suffix does not
        labels = [language_of(tag) for tag in map(language_in_suffix, paths) if tag]
        return len(labels) == 1 and labels[0] != language_of(spec.langs[0])
    first, second = (language_of(language_in_name(path, loosely=True) or "") for path in paths)
    return bool(spec.langs) or not first or first != second


class Collection:
    """The files of several paths. `skipped` says, by name, why one is not among them."""

    def __init__(self, paths: Sequence[Path], spec: SourceSpec) -> None:
        self._spec, self._wanted = spec, [language_of(tag) for tag in spec.langs]
        paths = list(map(absolute, paths))
        folders = [path if path.is_dir() else path.absolute().parent for path in paths]
        self.root = Path(os.path.commonpath(folders))
        self.skipped: dict[str, str] = {}
        named = [path for path in paths if not path.is_dir()]
        found = [file for path in paths if path.is_dir() for file in self._walk(path)]
        self._files = dict.fromkeys(sorted({*named, *self._readable(found)}, key=str))

    def name_of(self, path: Path) -> str:
        """The file's name within the folder."""
        relative = str(path).removeprefix(str(self.root)).lstrip(os.sep)
        return flatten(relative.replace(os.sep, "/"))

    def _walk(self, top: Path) -> Iterator[Path]:
        def note(error: OSError) -> None:
            self.skipped[f"{self.name_of(Path(error.filename))}/"] = str(error.strerror).lower()

        for folder, folders, files in os.walk(top, onerror=note):
            for name in set(folders) & set(_TOOLS_FOLDERS):
                self.skipped[f"{self.name_of(Path(folder, name))}/"] = "a tool's own folder"
            folders[:] = [name for name in folders if name[0] != "." and name not in _TOOLS_FOLDERS]
            yield from (Path(folder, name) for name in files if not name.startswith((".", "~$")))

    def _readable(self, files: list[Path]) -> list[Path]:
        """Those whose names promise the format, or any that is read. If none does, the unmarked."""
        wanted = self._spec.format
        suffixes = (FORMATS[wanted].suffixes or _TEXT_SUFFIXES) if wanted else (*BY_SUFFIX, ".xml")
        suffixes = suffixes if wanted else (*suffixes, *_TEXT_SUFFIXES)
        sides = {path for pair in self._pairs(files) for path in pair}

        def is_corpus(suffix: str) -> bool:
            code = language_of(tag_in_code(suffix) or "")
            return code in self._wanted or (code in WIDELY_USED and suffix not in _PROGRAM_SUFFIXES)

        taken = {
            path
            for path in files
            if (suffix := suffix_of(path)) in suffixes
            or (wanted in (None, "text", "prose") and (path in sides or is_corpus(suffix[1:])))
        } or {path for path in files if wanted or not suffix_of(path)[1:].isalpha()}
        for path in files:
            if path not in taken:
                self.skipped[self.name_of(path)] = "not a format that is read"
        return list(taken)

    def _pairs(self, files: Sequence[Path]) -> Iterator[tuple[Path, Path]]:
        """Files whose names differ only in their language, as in corpus.de and corpus.en."""
        if len(self._wanted) == 1:
            return
        groups: dict[Path, dict[str | None, Path]] = defaultdict(dict)
        for path in files:
            if BY_SUFFIX.get(suffix_of(path)) in (None, "conllu") and (
                tag := language_in_suffix(path)
            ):
                code = language_of(tag)
                stem, *suffixes = path.name.split(".")
                rest = [suffix for suffix in suffixes if not tag_in_code(suffix)]
                if code in (self._wanted or WIDELY_USED):
                    groups[path.with_name(".".join([stem, *rest]))][code] = path
        for group in groups.values():
            source = next(code for code in (*self._wanted, "en", *group) if code in group)
            yield from ((group[source], path) for code, path in group.items() if code != source)

    def specs(self) -> Iterator[SourceSpec]:
        """What to read: each pair of files, and each other file by itself."""
        spec = replace(self._spec, name="part", among_others=True)
        pairs = list(self._pairs(list(self._files)))
        sides = {path for pair in pairs for path in pair}
        yield from (replace(spec, paths=pair) for pair in pairs)
        alone = [path for path in self._files if path not in sides]
        hints = self._language_hints(alone)
        for path in alone:
            original = {".mo": ".po", ".dz": ".index"}.get(path.suffix)
            stem = path.stem.removesuffix(".dict")
            if original and path.with_name(stem + original) in self._files:
                self.skipped[self.name_of(path)] = f"read from its {original} file"
            elif path not in hints:
                yield replace(spec, paths=(path,))
            elif self._wanted and language_of(hints[path]) not in self._wanted:
                self.skipped[self.name_of(path)] = f"in another language ({hints[path]})"
            else:
                yield replace(spec, paths=(path,), langs=(hints[path],))

    def _language_hints(self, files: Sequence[Path]) -> dict[Path, str]:
        """The languages of de/guide.md and de.txt, if this is how the documents are laid out.

        Otherwise hr/ and it.md are more likely departments than Croatian and Italian.
        """
        documents = [
            path
            for path in files
            if BY_SUFFIX.get(suffix_of(path)) in _DOCUMENTS and path.suffix != ".xml"
            if not language_in_suffix(path)
        ]
        hints = {}
        for path in documents:
            parts = self.root.name, *self.name_of(path).split("/")[:-1], path.name.partition(".")[0]
            tags = [tag for part in parts if (tag := tag_in_code(part))]
            tags = [tag for tag in tags if language_of(tag) in (*WIDELY_USED, *self._wanted)]
            if tags:
                hints[path] = next(
                    (tag for tag in tags if language_of(tag) in self._wanted), tags[0]
                )
        if self._wanted:
            return hints if set(self._wanted) & set(map(language_of, hints.values())) else {}
        return hints if 2 * len(hints) > len(documents) else {}
