"""Default names for sources."""

import re
from collections.abc import Sequence
from pathlib import Path

from thesaurus.data.sources import SourceSpec
from thesaurus.readers.clean import flatten
from thesaurus.readers.languages import pair_in_name, tag_in_code
from thesaurus.readers.registry import BY_SUFFIX, COMPRESSION
from thesaurus.readers.text import absolute

# Every project has files of these names, in folders of these names.
_COMMON_STEMS = ("django", "djangojs", "messages", "strings", "index", "readme")
_COMMON_FOLDERS = ("contrib", "conf", "src", "po", "i18n", "locale", "doc", "docs", "html")
_CATALOGUE_FOLDER = re.compile(r"(?:/locales?)?/[^/]+/LC_MESSAGES$")


def source_name(spec: SourceSpec) -> str:
    """The name that the user gave, or else the first file's, without its format and languages."""
    if spec.name:
        return spec.name
    stem = _stem(spec.paths[0])
    if stem.lower() not in _COMMON_STEMS:
        return stem
    folder = Path(_CATALOGUE_FOLDER.sub("", spec.paths[0].resolve().parent.as_posix()))
    own = folder.relative_to(Path.home()) if folder.is_relative_to(Path.home()) else folder
    parts = [p for p in own.parts[own.is_absolute() :] if p not in _COMMON_FOLDERS]
    return "-".join([*[part for part in parts if not tag_in_code(part)][-2:], stem])


def file_name(spec: SourceSpec) -> str:
    """The name by which a segment points to its file."""
    return flatten(spec.paths[0].name)


def collection_name(paths: Sequence[Path], folder: Path) -> str:
    """A name for several files or folders, which all lie in `folder`."""
    stems = sorted({_stem(path) for path in paths if not path.is_dir()})
    alike = {path for path in folder.glob(f"*{paths[0].suffix}") if path.is_file()}
    if stems and alike - set(map(absolute, paths)):
        return stems[0] if len(stems) == 1 else f"{stems[0]}..{stems[-1]}"
    if folder.name == "LC_MESSAGES":
        folder = folder.parent
    is_common = folder.name.lower() in _COMMON_FOLDERS or tag_in_code(folder.name)
    if is_common and folder.parent.name and folder.parent != Path.home():
        return f"{folder.parent.name}-{folder.name}"
    return folder.name or "files"


def _stem(path: Path) -> str:
    parts = path.name.lstrip(".").split(".")
    for at, part in enumerate(parts[1:], 1):
        is_format = f".{part.lower()}" in (*BY_SUFFIX, *COMPRESSION, ".txt", ".xml")
        if is_format or tag_in_code(part) or all(pair_in_name(Path(part))):
            return ".".join(parts[:at])
    return ".".join(parts[:-1] if parts[1:] and parts[-1][:1].isalpha() else parts)
