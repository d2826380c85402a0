"""The slim SQLite file, which answers lookups but cannot be built on."""

from dataclasses import asdict
from pathlib import Path, PureWindowsPath

from thesaurus.exporters.job import Job
from thesaurus.store import file
from thesaurus.store.export import shipping


def write(job: Job, path: Path) -> None:
    db = job.pairs.db
    settings = asdict(file.stored_settings(db))
    settings["lm_models"] = [_without_folder(model) for model in settings["lm_models"]]
    if job.pairs.selection.source is not None:  # these name other sources and their languages
        settings |= {"contexts": (), "pivots": (), "lm_models": ()}
    about = {
        "shipped": True,
        "title": job.title,
        "licence": job.licence,
        "settings": settings,
        "unscored": file.about(db, "unscored", False),
    }
    job.written = shipping.ship(job.pairs, path, about, job.examples)


def _without_folder(model: str) -> str:
    lang, colon, location = model.partition(":")
    # A Windows path splits at both kinds of slash.
    return PureWindowsPath(lang).name + colon + PureWindowsPath(location).name
