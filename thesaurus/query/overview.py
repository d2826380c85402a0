"""A file's sources, languages and settings."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from thesaurus.query.find import Finder
from thesaurus.store import file
from thesaurus.store.read import overview


@dataclass(frozen=True)
class SourceInfo:
    name: str
    kind: str
    langs: tuple[str, ...]
    sentences: int  # or a lexicon's entries
    added: str
    ready: bool  # False while it is being added, or after that was interrupted


@dataclass(frozen=True)
class LanguageInfo(overview.LanguageRow):
    annotators: tuple[str, ...]  # models, "conllu" or "plain"
    abilities: str


@dataclass(frozen=True)
class Setting:
    name: str
    value: Any
    default: Any
    help: str


@dataclass(frozen=True)
class Info:
    path: str
    bytes: int
    shipped: bool
    title: str | None
    licence: str | None
    unscored: bool
    decisions: int
    sources: tuple[SourceInfo, ...]
    languages: tuple[LanguageInfo, ...]
    settings: dict[str, Any]
    changed_settings: tuple[str, ...]


def sources(finder: Finder) -> list[SourceInfo]:
    return [
        SourceInfo(s.name, s.kind, s.langs, s.sentences, s.added, s.ready)
        for s in overview.sources(finder.db)
    ]


def settings(finder: Finder) -> list[Setting]:
    stored = finder.reasons.settings
    return [
        Setting(field.name, getattr(stored, field.name), field.default, field.metadata["help"])
        for field in fields(stored)
    ]


def info(finder: Finder, path: Path) -> Info:
    reasons, known = finder.reasons, settings(finder)
    return Info(
        path=str(path),
        bytes=overview.size(finder.db),
        shipped=reasons.shipped,
        title=file.about(finder.db, "title"),
        licence=file.about(finder.db, "licence"),
        unscored=reasons.unscored,
        decisions=overview.decision_count(finder.db),
        sources=tuple(sources(finder)),
        languages=tuple(_language(finder, row) for row in reasons.languages.values()),
        settings={setting.name: setting.value for setting in known},
        changed_settings=tuple(s.name for s in known if s.value != s.default),
    )


def _language(finder: Finder, row: overview.LanguageRow) -> LanguageInfo:
    used = {s.annotators[row.lang] for s in finder.reasons.sources if row.lang in s.annotators}
    if not row.words:
        abilities = "no words: only a lexicon has it"
    elif not finder.reasons.is_parsed(row.lang):
        abilities = "synonyms of plain words" if row.pivots else "plain words, no synonyms yet"
        abilities += "; no parts of speech (all are X) and no collocations without a model"
    elif not row.pivots:
        abilities = "words and collocations; no synonyms without a bilingual source"
    else:
        abilities = "synonyms by part of speech, collocations"
        abilities += " and their synonyms" if row.collocation_pairs else ""
    return LanguageInfo(**vars(row), annotators=tuple(sorted(used)), abilities=abilities)
