"""Recipes: a TOML file of sources and settings, and fetching the sources that are URLs."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from thesaurus.data.sources import SourceSpec, comma_separated
from thesaurus.errors import ThesaurusError
from thesaurus.progress import Progress
from thesaurus.readers.detect import is_wordnet_id
from thesaurus.readers.text import read_lines
from thesaurus.settings import Settings

_TEXT, _TEXTS, _TABLES = "a string", "a string or a list of strings", "tables, each under [[{}]]"
_FLAG = "true or false"
_KEYS = {
    "the recipe": {
        "output": _TEXT,
        "settings": "a table",
        "sources": _TABLES,
        "experiments": _TABLES,
    },
    "sources": {
        **dict.fromkeys(("files", "sha256", "members", "lang", "columns"), _TEXTS),
        **dict.fromkeys(("name", "format", "encoding", "links"), _TEXT),
        "background": _FLAG,
    },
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

    def spec(self, source: Mapping[str, Any], progress: Progress) -> SourceSpec:
        """Fetches what is not yet in the cache."""
        files, sums, members = (_listed(source, key) for key in ("files", "sha256", "members"))
        if sums and len(sums) != len(files):
            raise ThesaurusError(f"{self.path}: give one sha256 for each of {', '.join(files)}.")
        paths = [
            path
            for name, sha256 in zip(files, sums or [""] * len(files), strict=True)
            for path in self._locate(name, sha256, members, progress)
        ]
        links = self._locate(source["links"], "", [], progress)[0] if "links" in source else None
        return SourceSpec(
            tuple(paths),
            source.get("name"),
            comma_separated(source.get("lang", ())),
            source.get("format"),
            source.get("encoding"),
            comma_separated(source.get("columns", ())),
            links,
            source.get("background", False),
        )

    def _locate(self, name: str, sha256: str, members: list[str], progress: Progress) -> list[Path]:
        if re.match("https?://", name):
            from thesaurus.pipeline import fetch

            downloaded = fetch.download(name, progress, sha256)
            return fetch.unpack(downloaded, members) if members else [downloaded]
        if sha256 or members:
            raise ThesaurusError(
                f"{self.path}: sha256 and members are for URLs, and {name} is none."
            )
        path = self.path.parent / Path(name).expanduser()
        return [Path(name) if is_wordnet_id(Path(name)) and not path.exists() else path]


def read_recipe(path: Path) -> Recipe:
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
            e["name"], path.parent / e["gold"], tuple(_listed(e, "methods")), e.get("settings", {})
        )
        for e in table.get("experiments", ())
    ]
    settings = table.get("settings", {})
    if models := comma_separated(settings.get("lm_models", ())):
        named = (model.partition(":") for model in models)
        settings["lm_models"] = [f"{lang}:{path.parent / name}" for lang, _, name in named]
    output = path.parent / table["output"] if "output" in table else Path(f"{path.stem}.db")
    return Recipe(path, output, settings, table.get("sources", []), experiments)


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
