"""A file's sources, languages and settings."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from thesaurus.annotate.models import licence_of, rules_version
from thesaurus.query.find import Finder
from thesaurus.store import file
from thesaurus.store.read import overview
from thesaurus.store.read.sources import Source, all_sources


@dataclass(frozen=True)
class SourceInfo:
    name: str
    kind: str
    langs: tuple[str, ...]
    sentences: int  # or a lexicon's entries, or the words that the encoder has encoded
    added: str
    ready: bool  # False while it is being added, or after that was interrupted
    background: bool = False
    licence: str | None = None
    credit: str | None = None


@dataclass(frozen=True)
class LanguageInfo(overview.LanguageRow):
    annotators: tuple[str, ...]  # models, "conllu" or "plain"
    abilities: str
    licences: dict[str, str]  # of those annotators that are models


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
    tuned: bool
    outdated_sources: tuple[str, ...]  # those that `reannotate` would annotate with newer rules


def sources(finder: Finder) -> list[SourceInfo]:
    """The sources that are ready, and those that an unfinished command has staged."""
    encoded = overview.vector_count(finder.db)
    return [
        SourceInfo(
            s.name, s.kind, s.langs, size, s.added, s.ready, s.background, s.licence, s.credit
        )
        for s in all_sources(finder.db)
        if s.state != "removed"
        for size in [encoded if s.kind == "encoder" else s.sentences]
    ]


def settings(finder: Finder) -> list[Setting]:
    """Each setting, with its value in the file."""
    stored = finder.reasons.settings
    return [
        Setting(field.name, getattr(stored, field.name), field.default, field.metadata["help"])
        for field in fields(stored)
    ]


def info(finder: Finder, path: Path) -> Info:
    """What the file holds and can do."""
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
        languages=tuple(
            _language(finder, row) for k, row in reasons.languages.items() if k in reasons.own_langs
        ),
        settings={setting.name: setting.value for setting in known},
        changed_settings=tuple(s.name for s in known if s.value != s.default),
        tuned=bool(file.about(finder.db, "ranker")),
        outdated_sources=tuple(
            s.name for s in reasons.sources if _outdated(s) and not reasons.shipped
        ),
    )


def _outdated(source: Source) -> bool:
    return source.has_text and any(
        annotator != "conllu" and source.rules[lang] < rules_version(lang)
        for lang, annotator in source.annotators.items()
    )


def _language(finder: Finder, row: overview.LanguageRow) -> LanguageInfo:
    reasons = finder.reasons
    used = sorted({s.annotators[row.lang] for s in reasons.own_sources if row.lang in s.annotators})
    if not row.words:
        abilities = "no words: only a lexicon has it"
    elif not reasons.is_parsed(row.lang):
        abilities = "synonyms of plain words" if row.words_with_synonyms else "no synonyms yet"
        abilities += "; no parts of speech and no collocations without a model"
        abilities += "" if reasons.shipped else " (install one, then: thesaurus reannotate DB)"
    elif not (row.pivots or row.words_with_synonyms):
        abilities = "words and collocations; no synonyms without a bilingual source."
        abilities += reasons.enrich_advice
    else:
        abilities = "synonyms by part of speech, collocations"
        abilities += " and their synonyms" if row.collocation_pairs else ""
    return LanguageInfo(
        **vars(row),
        annotators=tuple(used),
        abilities=abilities,
        licences={name: licence for name in used if (licence := licence_of(name))},
    )
