"""Finding a language's spaCy model: named by the user, installed, cached or fetched."""

import asyncio
import json
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import entry_points, version
from pathlib import Path

from thesaurus.cache import cache_folder
from thesaurus.errors import ThesaurusError
from thesaurus.language import profile_of

SPACY_SERIES = "3.8"
FIRST_CLASS = ("de", "en", "zh")
FETCH_SECONDS = 600
PLAIN = "plain"


def model_name(lang: str) -> str:
    return f"{lang}_core_{'web' if lang in ('en', 'zh') else 'news'}_sm"


def rules_version(lang: str) -> int:
    """The version of the rules by which this release annotates the language."""
    return profile_of(lang).rules_version


def model_variable(lang: str) -> str:
    return f"THESAURUS_MODEL_{lang.upper()}"


def how_to_supply(lang: str) -> str:
    return (
        f"install one (python -m spacy download {model_name(lang)}) "
        f"or set {model_variable(lang)} to a model's folder"
    )


def choose_annotator(lang: str, notify: Callable[[str], None], tokenised: bool = False) -> str:
    if model := find_model(lang, notify):
        return describe(model)
    if not (profile_of(lang).spaced or tokenised):
        raise ThesaurusError(
            f"'{lang}' is written without spaces, so its words cannot be found without a model: "
            f"{how_to_supply(lang)}. Or give the text as CoNLL-U, or tokenised with --links."
        )
    return PLAIN


def describe(model: str) -> str:
    """Its name and version. A thesaurus records this, never a path."""
    if not Path(model).is_dir():
        return f"{model}-{version(model)}"
    meta = json.loads((Path(model) / "meta.json").read_text("utf-8"))
    return f"{meta['lang']}_{meta['name']}-{meta['version']}"


def find_model(lang: str, notify: Callable[[str], None] = lambda _: None) -> str | None:
    """What to give `spacy.load`, or None if the language has no model to be had."""
    if named := os.environ.get(model_variable(lang)):
        if named == "none":
            return None
        if not (Path(named) / "config.cfg").is_file():
            raise ThesaurusError(
                f"{model_variable(lang)} is {named}, which is not a spaCy model. "
                "Name the folder that holds config.cfg."
            )
        return named
    installed = [e.name for e in entry_points(group="spacy_models") if e.name[:3] == f"{lang}_"]
    if installed:
        return model_name(lang) if model_name(lang) in installed else min(installed)
    folder = cache_folder() / "models" / f"{model_name(lang)}-{SPACY_SERIES}"
    if not folder.is_dir():
        try:
            fetch = asyncio.wait_for(_fetch(model_name(lang), folder, notify), FETCH_SECONDS)
            with ThreadPoolExecutor(1) as thread:  # a notebook's own thread already runs a loop
                thread.submit(asyncio.run, fetch).result()
        except Exception as error:  # rattler's errors share no base class
            reason = str(error).strip() or "timed out"
            failure = f"Could not fetch a spaCy model for '{lang}' ({reason})."
            if lang in FIRST_CLASS:
                advice = f"Connect to the network, {how_to_supply(lang)}."
                raise ThesaurusError(f"{failure} {advice}") from error
            notify(failure)
    if folder.is_dir():
        return str(folder)
    if lang in FIRST_CLASS:
        raise ThesaurusError(f"conda-forge has no spaCy model for '{lang}': {how_to_supply(lang)}.")
    return None


async def _fetch(name: str, folder: Path, notify: Callable[[str], None]) -> None:
    from rattler import Gateway
    from rattler.networking import Client
    from rattler.package_streaming import download_and_extract

    spec = f"spacy-model-{name} {SPACY_SERIES}.*"
    found = await Gateway().query(["conda-forge"], ["noarch"], [spec], recursive=False)
    records = [record for channel in found for record in channel]
    if not records:
        return
    record = max(records, key=lambda record: (record.version, record.build_number))
    notify(f"Fetching the spaCy model {name} into {folder.parent}")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        await download_and_extract(Client(), record.url, Path(scratch), record.sha256)
        model = next(Path(scratch).glob("site-packages/*/*/config.cfg")).parent
        try:
            model.rename(folder)
        except OSError:
            if not folder.is_dir():  # or else another build has fetched it meanwhile
                raise
