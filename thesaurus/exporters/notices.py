"""What the user should know about an export, besides how much it holds."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from thesaurus.exporters.formats import Format
from thesaurus.exporters.job import DEFAULT_BASE_URI, DEFAULT_LICENCE, Job
from thesaurus.settings import Settings
from thesaurus.store import file
from thesaurus.store.export.pairs import Pairs
from thesaurus.store.export.selection import KINDS, Selection


def about(job: Job, format: Format) -> Iterator[str]:
    """The notices that follow from the file and the options."""
    db, selection, langs = job.pairs.db, job.pairs.selection, ", ".join(job.pairs.langs)
    if file.about(db, "unscored"):
        yield "The newest sources are not in this export. To count them in, run: thesaurus score DB"
    settings, usual = vars(file.stored_settings(db)), vars(Settings())
    for kind, least in selection.scores.items():
        setting = "method" if kind == "words" else "collocation_method"
        if settings[setting] != usual[setting] and not selection.accepted_only:
            advice = f" Check that {least:g} suits them, or give --min-score." if least else ""
            yield (
                f"The {kind} were scored by the method {settings[setting]}, whose scores are not "
                f"probabilities like those of {usual[setting]}.{advice}"
            )
    if format.monolingual and len(job.pairs.langs) > 1:
        yield (
            f"This export mixes {langs}, which {format.name} cannot tell apart. "
            "Write a file for each with --lang."
        )
    if format.glossary and len(job.pairs.langs) > 1:
        yield f"There are entries for each of {langs}. Choose the source language with --lang."
    if format.name == "skos" and job.base_uri == DEFAULT_BASE_URI:
        yield f"URIs start with {DEFAULT_BASE_URI}. Before publishing, give your own --base-uri."
    if job.examples and file.about(db, "shipped"):
        yield "This is a shipped thesaurus, so there are only the examples that it was given."
    if format.name == "sqlite" and job.licence == DEFAULT_LICENCE:
        yield "The file states no licence. Before passing it on, give one with --licence."
    if not format.credits and job.credits():
        yield f"{format.name} has no place for credits. Pass these on with the file:"
        yield from (f"  {credit}" for credit in job.credits())


def why_empty(path: Path, selection: Selection) -> str:
    """The cause of an empty export, found by lifting one filter at a time."""

    def has_pairs(**lifted: Any) -> bool:
        with closing(file.connect(path)) as db, file.explained(path):
            pairs = Pairs(db, replace(selection, **lifted))
            return any(synonyms for _, synonyms in pairs.rows())

    if selection.accepted_only:
        return "No accepted pair passed the filters. Accept some in: thesaurus shell DB"
    scores = selection.scores
    remedies: list[tuple[str, Any, str]] = [
        ("scores", dict.fromkeys(scores, 0), f"Give a --min-score below {max(scores.values()):g}."),
        ("background", True, "Give --background: each pair has a word that your text lacks."),
        ("min_frequency", 0, "Give a lower --min-frequency."),
        ("source", None, "Leave out --source: no pair has both its terms in that one."),
        ("langs", (), "Only other languages have any: change --lang."),
        ("pos", (), "Only other parts of speech have any: change --pos."),
        ("scores", dict.fromkeys(KINDS, 0), "Only the other kind has any: change --kind."),
    ]
    if not has_pairs(**{name: value for name, value, _ in remedies}):
        return (
            "The thesaurus has no synonyms at all. They are learned from translations "
            "(thesaurus add DB memory.tmx) or with general knowledge (thesaurus enrich DB)."
        )
    for name, value, advice in remedies:
        if getattr(selection, name) != value and has_pairs(**{name: value}):
            return f"No pair passed the filters. {advice}"
    return "No pair passed all the filters together. Leave some out."
