"""Recipes: a TOML file of sources and settings."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from thesaurus.data.sources import SourceSpec, comma_separated
from thesaurus.errors import ThesaurusError
from thesaurus.pipeline import fetch
from thesaurus.pipeline.build import Build
from thesaurus.pipeline.read import Intake
from thesaurus.readers.detect import is_wordnet_id
from thesaurus.readers.text import read_lines
from thesaurus.settings import Settings

_TEXT, _TEXTS, _TABLES = "a string", "a string or a list of strings", "tables, each under [[{}]]"
SMALL_DOWNLOAD = 1_000_000  # bytes
_FLAG = "true or false"
_KEYS = {
    "the recipe": {
        "output": _TEXT,
        "settings": "a table",
        "enrich": "true, false or a table",
        "sources": _TABLES,
        "experiments": _TABLES,
    },
    "sources": {
        **dict.fromkeys(("files", "sha256", "members", "lang", "relabel", "columns"), _TEXTS),
        **dict.fromkeys(("name", "format", "encoding", "links"), _TEXT),
        **dict.fromkeys(("background", "unconfirmed", "force"), _FLAG),
    },
    "enrich": {"from": _TEXT, "encoder": "true, false or a string"},
    "experiments": {"name": _TEXT, "gold": _TEXT, "methods": _TEXTS, "settings": "a table"},
}
_REQUIRED = {"sources": ("files",), "experiments": ("name", "gold")}


@dataclass(frozen=True)
class Experiment:
    name: str
    gold: Path
    methods: tuple[str, ...]
    settings: Mapping[str, Any]


@dataclass(frozen=True)
class Recipe:
    path: Path
    output: Path
    settings: Mapping[str, Any]
    sources: list[Mapping[str, Any]]
    experiments: list[Experiment]
    enrich: tuple[Path | None, bool | Path] | None  # the folder, and the encoder

    def read(self, source: Mapping[str, Any], build: Build) -> list[Intake]:
        """Read one entry of `sources`, after fetching what is not yet in the cache."""
        files, sums, members = (_listed(source, key) for key in ("files", "sha256", "members"))
        if sums and len(sums) != len(files):
            raise ThesaurusError(f"{self.path}: give one sha256 for each of {', '.join(files)}.")
        downloads = []

        def locate(name: str, sha256: str = "", members: Sequence[str] = ()) -> list[Path]:
            if re.match("https?://", name):
                path = fetch.download(name, build.progress, sha256, source.get("format") == "html")
                downloads.append(path)
                return fetch.unpack(path, members) if members else [path]
            if sha256 or members:
                raise ThesaurusError(f"{self.path}: sha256 and members are for URLs, not {name}.")
            path = self.path.parent / Path(name).expanduser()
            return [Path(name) if is_wordnet_id(Path(name)) and not path.exists() else path]

        sums = sums or [""] * len(files)
        spec = SourceSpec(
            tuple(
                p for name, sha in zip(files, sums, strict=True) for p in locate(name, sha, members)
            ),
            source.get("name"),
            comma_separated(source.get("lang", ())),
            source.get("format"),
            source.get("encoding"),
            comma_separated(source.get("columns", ())),
            locate(source["links"])[0] if "links" in source else None,
            source.get("background", False),
            source.get("unconfirmed", False),
            comma_separated(source.get("relabel", ())),
        )
        try:
            return build.read_all(spec)
        except ThesaurusError:
            for path in downloads:
                if path.stat().st_size < SMALL_DOWNLOAD:  # perhaps a server's error message
                    fetch.forget(path)
            raise


def read_recipe(path: Path) -> Recipe:
    """The recipe in a TOML file, with its keys and settings checked."""
    try:
        table = tomllib.loads("\n".join(read_lines(path)))
    except tomllib.TOMLDecodeError as error:
        raise ThesaurusError(f"{path} is not valid TOML: {error}.") from error
    _check(path, "the recipe", table)
    for part in _REQUIRED:
        for entry in table.get(part, ()):
            _check(path, part, entry)
    for entry in (table, *table.get("experiments", ())):
        try:
            Settings().changed(entry.get("settings", {}))
        except ThesaurusError as error:
            raise ThesaurusError(f"{path}: {error}") from error
    experiments = [
        Experiment(
            e["name"],
            path.parent / e["gold"],
            tuple(_listed(e, "methods")),
            with_whole_paths(e.get("settings", {}), path.parent),
        )
        for e in table.get("experiments", ())
    ]
    output = path.parent / table["output"] if "output" in table else Path(f"{path.stem}.db")
    return Recipe(
        path,
        output,
        with_whole_paths(table.get("settings", {}), path.parent),
        table.get("sources", []),
        experiments,
        _enrichment(path, table.get("enrich", False)),
    )


def _enrichment(path: Path, given: Any) -> tuple[Path | None, bool | Path] | None:
    if isinstance(given, bool):
        return (None, True) if given else None
    _check(path, "enrich", given)
    folder, encoder = (
        path.parent / Path(value).expanduser() if isinstance(value, str) else value
        for value in (given.get("from"), given.get("encoder", True))
    )
    return folder, encoder


def with_whole_paths(settings: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """The settings with their paths, which start from `folder`, made to work from anywhere."""
    if not (models := comma_separated(settings.get("lm_models", ()))):
        return dict(settings)
    named = (model.partition(":") for model in models)
    whole = [
        f"{lang}:{folder.absolute() / Path(name).expanduser()}" if name else lang
        for lang, _, name in named
    ]
    return {**settings, "lm_models": whole}


def _check(path: Path, part: str, table: Mapping[str, Any]) -> None:
    for key, value in table.items():
        expected = _KEYS[part].get(key)
        if expected is None:
            raise ThesaurusError(
                f"{path}: unknown key '{key}' in {part}. The keys are: {', '.join(_KEYS[part])}."
            )
        kinds = {type(item) for item in value} if isinstance(value, list) else None
        fits = {
            _TEXT: isinstance(value, str),
            _FLAG: isinstance(value, bool),
            "true, false or a table": isinstance(value, bool | dict),
            "true, false or a string": isinstance(value, bool | str),
            _TEXTS: isinstance(value, str) or kinds == {str},
            _TABLES: kinds in ({dict}, set()),
        }.get(expected, isinstance(value, dict))
        if not fits:
            raise ThesaurusError(f"{path}: '{key}' must be {expected.format(key)}.")
    for key in _REQUIRED.get(part, ()):
        if key not in table:
            raise ThesaurusError(f"{path}: each of the {part} needs '{key}'.")


def _listed(table: Mapping[str, Any], key: str) -> list[str]:
    value = table.get(key, [])
    return [value] if isinstance(value, str) else value
