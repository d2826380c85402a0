"""Finding a language's spaCy model: named by the user, installed, cached or fetched."""

import json
import os
import re
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from thesaurus.annotate.fast.architecture import unusual_component
from thesaurus.cache import cache_folder
from thesaurus.errors import ThesaurusError
from thesaurus.language import profile_of

SPACY_SERIES = "3.8"
PLAIN = "plain"
# The languages that spaCy publishes models for, by the licence of those models.
_LANGUAGES_BY_LICENCE = {
    "MIT": "de en nb ru uk zh",
    "LGPL-LR": "fr",
    "CC BY-SA 4.0": "da fi hr ja ko lt mk nl pt ro sl sv",
    "GPL 3.0": "ca es pl",
    "CC BY-NC-SA 3.0, non-commercial use only": "el it",
}
_LICENCES = {lang: name for name, langs in _LANGUAGES_BY_LICENCE.items() for lang in langs.split()}


def rules_version(lang: str) -> int:
    """The version of the rules by which this release annotates the language."""
    return profile_of(lang).rules_version


def licence_of(annotator: str) -> str | None:
    """The licence of the model with this name, if it is one of spaCy's own."""
    published = re.match(r"(\w\w)_(core|dep)_(news|web)_", annotator)
    return _LICENCES.get(published[1]) if published else None


def _model_names(lang: str) -> list[str]:
    """The published models, smallest first."""
    genre = "web" if lang in ("en", "zh") else "news"
    return [f"{lang}_core_{genre}_{size}" for size in ("sm", "md", "lg") if lang in _LICENCES]


def _model_variable(lang: str) -> str:
    return f"THESAURUS_MODEL_{lang.upper()}"


def how_to_supply(lang: str) -> str:
    """Advice on getting a model for the language, as a clause."""
    variable = _model_variable(lang)
    if not (names := _model_names(lang)):
        return f"set {variable} to the folder of a model, as spaCy publishes none for '{lang}'"
    if os.environ.get(variable) == "none":
        return f"unset {variable}"
    return (
        f"install one (python -m spacy download {names[0]}) or set {variable} to a model's folder"
    )


def choose_annotator(lang: str, notify: Callable[[str], None], tokenised: bool = False) -> str:
    """The name and version of the language's model, fetched if need be, or else `PLAIN`."""
    unset = not os.environ.get(_model_variable(lang))
    if lang == "ja" and unset and not (find_spec("sudachipy") and find_spec("sudachidict_core")):
        raise ThesaurusError(
            "Japanese needs a tokeniser. In this program's source folder, run: pip install '.[ja]'"
        )
    if model := find_model(lang, notify):
        if component := unusual_component(model):
            notify(
                f"The model {describe(model)} has an unusual '{component}' component, so spaCy "
                "itself runs it, several times slower than the usual models."
            )
        return describe(model)
    if unset and profile_of(lang).annotation != "generic":
        raise ThesaurusError(f"conda-forge has no spaCy model for '{lang}': {how_to_supply(lang)}.")
    if not (profile_of(lang).spaced or tokenised):
        raise ThesaurusError(
            f"'{lang}' is written without spaces, so its words cannot be found without a model: "
            f"{how_to_supply(lang)}. Or give the text as CoNLL-U, or tokenised with --links."
        )
    return PLAIN


def describe(model: Path) -> str:
    """The model's name and version. A thesaurus records this, never a path."""
    meta = json.loads((model / "meta.json").read_text("utf-8"))
    return f"{meta['lang']}_{meta['name']}-{meta['version']}"


def find_model(
    lang: str, notify: Callable[[str], None] = lambda _: None, fetch: bool = True
) -> Path | None:
    """The folder of the language's model, or None if there is none to be had."""
    if named := os.environ.get(_model_variable(lang)):
        if named == "none":
            return None
        if not all(Path(named, file).is_file() for file in ("config.cfg", "meta.json")):
            raise ThesaurusError(
                f"{_model_variable(lang)} is {named}, which is not a spaCy model. "
                "Name the folder that holds config.cfg and meta.json."
            )
        return Path(named)
    names = _model_names(lang)
    cached = {name: cache_folder() / "models" / f"{name}-{SPACY_SERIES}" for name in names}
    at_hand = [*_installed(lang), *filter(Path.is_dir, cached.values())]
    if at_hand or not names or not fetch:
        return next(iter(at_hand), None)

    from thesaurus.annotate.download import fetch_first

    def announce(name: str) -> None:
        notify(f"Fetching the spaCy model {name} ({licence_of(name)}) into {cached[name].parent}")

    try:
        return fetch_first(cached, SPACY_SERIES, announce)
    except Exception as error:  # rattler's errors share no base class
        raise ThesaurusError(
            f"Could not fetch a spaCy model for '{lang}' ({str(error).strip() or 'timed out'}). "
            f"Connect to the network, {how_to_supply(lang)}. "
            f"{_model_variable(lang)}=none goes without a model, with worse results."
        ) from error


def _installed(lang: str) -> list[Path]:
    """The folders of the language's models that are Python packages, smallest first."""
    from importlib.metadata import entry_points

    installed = [entry.name for entry in entry_points(group="spacy_models")]
    names = [name for name in _model_names(lang) if name in installed]
    names += sorted(name for name in installed if name.startswith(f"{lang}_"))
    packages = [Path(spec.origin).parent for spec in map(find_spec, names) if spec and spec.origin]
    return [config.parent for package in packages for config in package.glob("*/config.cfg")]
