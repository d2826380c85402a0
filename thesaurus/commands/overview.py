"""Commands about the file as a whole."""

from collections.abc import Iterator, Sequence

import click

from thesaurus.commands.command import Command, limit
from thesaurus.commands.output import Block
from thesaurus.data.tables import Cell, Table
from thesaurus.query.overview import Info, Setting, SourceInfo
from thesaurus.query.reasons import UNSCORED
from thesaurus.query.thesaurus import Thesaurus
from thesaurus.settings import setting_text
from thesaurus.store.read.queries import Rows


def _sources(sources: Sequence[SourceInfo]) -> Iterator[Block]:
    if not sources:
        yield "There are no sources yet. Add one: thesaurus add DB corpus.de corpus.en"
        return
    yield Table(
        ("name", "kind", "languages", "sentences", "added", "", "", "licence"),
        [
            (
                s.name,
                s.kind,
                ",".join(s.langs),
                s.sentences,
                s.added[:10],
                "unfinished" * (not s.ready),
                "background" * s.background,
                s.licence,
            )
            for s in sources
        ],
        title="Sources",
    )
    for source in sources:
        if not source.ready:
            yield (
                f"'{source.name}' is being added, or that was interrupted. Add it again to "
                f"finish it, or purge it: thesaurus remove DB {source.name}"
            )


def _settings(settings: Sequence[Setting]) -> Iterator[Block]:
    yield Table(
        ("setting", "value", "default", "meaning"),
        [
            (
                s.name,
                setting_text(s.value),
                setting_text(s.default) * (s.value != s.default),
                s.help,
            )
            for s in settings
        ],
    )
    yield "To change one: thesaurus score DB --set NAME=VALUE"


def _info(info: Info) -> Iterator[Block]:
    changed = [f"{name}={setting_text(info.settings[name])}" for name in info.changed_settings]
    facts: dict[str, Cell] = {
        "title": info.title,
        "licence": info.licence,
        "size": f"{info.bytes / 1e6:,.1f} MB",
        "methods": f"{info.settings['method']} for words, "
        f"{info.settings['collocation_method']} for collocations",
        "settings": " ".join(changed) or "all at their defaults",
        "decisions": str(info.decisions or ""),
        "tuned": "to a gold list; to go back: thesaurus tune DB --reset" * info.tuned,
        "models": ", ".join(
            f"{model} ({licence})" for k in info.languages for model, licence in k.licences.items()
        ),
    }
    if info.shipped:
        facts["shipped"] = (
            "answers lookups; cannot be added to or scored again, and has few or no "
            "sentences for examples, why and variants"
        )
    yield Table(("fact", "value"), [f for f in facts.items() if f[1]], info.path, header=False)
    yield from _sources([s for s in info.sources if not (s.background and s.ready)])
    parts: dict[tuple[str, str | None], list[SourceInfo]] = {}
    for source in info.sources:
        if source.background and source.ready:
            parts.setdefault((source.kind, source.licence), []).append(source)
    if parts:
        rows: list[Sequence[Cell]] = [
            (kind, licence, sum(s.sentences for s in alike), ", ".join(s.name for s in alike))
            for (kind, licence), alike in parts.items()
        ]
        yield Table(("kind", "licence", "entries", "names"), rows, "Background", below=["names"])
    if info.languages:
        yield Table(
            ("lang", "words", "with synonyms", "collocations", "pairs", "pivots", "abilities"),
            [
                (
                    *(k.lang, k.words, k.words_with_synonyms, k.collocations, k.collocation_pairs),
                    ",".join(k.pivots),
                    f"{', '.join(k.annotators)}: {k.abilities}".removeprefix(": "),
                )
                for k in info.languages
            ],
            title="Languages",
            below=["abilities"],
        )
    if info.unscored:
        yield UNSCORED
    if info.outdated_sources:
        yield (
            f"Newer rules would annotate {', '.join(info.outdated_sources)} better. "
            "Run: thesaurus reannotate DB"
        )


def _rows(answer: Rows) -> Iterator[Block]:
    yield Table(answer.columns, answer.rows) if answer.rows else "No rows."
    if answer.truncated:
        yield f"Only the first {len(answer.rows)} rows are shown. For all: sql -n 0 ..."


COMMANDS = [
    Command("info", "Show the sources, languages and counts.", [], Thesaurus.info, _info),
    Command("sources", "List the sources.", [], Thesaurus.sources, _sources),
    Command("settings", "List the settings of the build.", [], Thesaurus.settings, _settings),
    Command(
        "sql",
        "Run SQL that only reads.\n\nThe views are sources, words, translations, synonyms, "
        "collocations and synonymous_collocations.",
        [click.Argument(["query"]), limit(100, "rows", screen_only=True)],
        Thesaurus.sql,
        _rows,
    ),
]
