"""One writing command, with a build's stages in their order.

`read` takes a source in. `add` annotates, aligns and counts it, unseen by lookups. `commit` scores,
and shows all changes at once. Stages that need numba or scipy are imported late, so that workers
start, and refusals come, sooner.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from thesaurus.annotate.models import PLAIN, choose_annotator, how_to_supply
from thesaurus.counts import lexicons
from thesaurus.data.sources import SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.pipeline.annotate import annotate
from thesaurus.pipeline.read import Intake
from thesaurus.pipeline.workers import Context, Workers
from thesaurus.progress import Progress
from thesaurus.settings import Settings
from thesaurus.store import file
from thesaurus.store.read.sources import Source, all_sources
from thesaurus.store.write import connection, sources

T = TypeVar("T")
MANY_SHARDS = 40
NO_PIVOT = "Synonyms need a second language. Add parallel text or a bilingual dictionary."


@dataclass(frozen=True)
class Added:
    """What `add` did with a source."""

    name: str
    kind: str
    langs: tuple[str, ...]
    sentences: int  # or a lexicon's entries
    parsed: int = 0  # fewer than `sentences` where annotations were reused
    skipped: Mapping[str, int] = field(default_factory=dict)
    duplicate_of: str | None = None  # if set, nothing was added


class Build(ExitStack):
    """The sources that arrive and leave in one command, and the file, opened on first use."""

    def __init__(self, path: Path, workers: Workers, progress: Progress) -> None:
        super().__init__()
        self.path, self.workers, self.progress = path, workers, progress
        self.arriving: list[Source] = []
        self.leaving: list[Source] = []

    @cached_property
    def db(self) -> sqlite3.Connection:
        return self.enter_context(connection.opened(self.path))

    def _peek(self, read: Callable[[sqlite3.Connection], T], otherwise: T) -> T:
        """Read without opening for writing, so that a refused command changes no byte."""
        if not connection.exists(self.path):
            return otherwise
        with closing(file.connect(self.path)) as db:
            connection.require_working_file(db, self.path)
            return read(db)

    @property
    def stored(self) -> list[Source]:
        return self._peek(all_sources, [])

    @property
    def stored_settings(self) -> Settings:
        return self._peek(file.stored_settings, Settings())

    def about(self, key: str, default: Any = None) -> Any:
        return self._peek(lambda db: file.about(db, key, default), default)

    @property
    def staying(self) -> list[Source]:
        """The sources that the file will have."""
        kept = [s for s in self.stored if s.ready and s not in self.leaving]
        return kept + self.arriving

    def read(self, spec: SourceSpec) -> Intake:
        with self.progress.task(f"Reading {spec.paths[0].name}"):
            return self.enter_context(closing(Intake(spec, self.path.resolve().parent)))

    def add(self, intake: Intake, settings: Settings, may_replace: bool) -> Added:
        added = Added(intake.name, intake.kind, intake.langs, intake.size, 0, dict(intake.skipped))
        present = self.staying
        namesakes = [source for source in present if source.name == intake.name]
        for source in present:
            if source.sha256 == intake.sha256 and source.background <= intake.background:
                if may_replace and namesakes and source not in namesakes:
                    raise ThesaurusError(
                        f"This content is already in {self.path} as '{source.name}', so it cannot "
                        f"replace '{intake.name}'. If that one should go, remove it."
                    )
                return replace(added, duplicate_of=source.name)
        if namesakes and not may_replace:
            raise ThesaurusError(
                f"{self.path} already has a different source named '{intake.name}'. Give --replace "
                "to put this one in its place, or --name to keep both."
            )
        self.leaving += namesakes
        draft = Source(
            0, intake.name, intake.kind, intake.langs, intake.size, intake.sha256,
            self._annotators(intake), intake.has_links, "staged",
            intake.background, intake.licence, intake.credit,
        )  # fmt: skip
        if not connection.exists(self.path):
            connection.create(self.path)
        source = sources.stage(self.db, draft)
        if source.has_text:
            added = replace(added, parsed=self._learn_from_text(source, intake, settings))
        else:
            from thesaurus.pipeline.count import save

            records = [record for shard in intake.shards() for record in shard]
            save(self.db, source, lexicons.count(source.langs, records))
        self.arriving.append(source)
        return added

    def _annotators(self, intake: Intake) -> dict[str, str]:
        if intake.kind not in ("parallel", "monolingual"):
            return {}
        if intake.is_parsed:
            return dict.fromkeys(intake.langs, "conllu")
        chosen = {
            lang: choose_annotator(lang, self.progress.notice, intake.has_links)
            for lang in intake.langs
        }
        for lang in (lang for lang, annotator in chosen.items() if annotator == PLAIN):
            self.progress.notice(
                f"There is no spaCy model for '{lang}', so its words get synonyms from plain "
                "tokens and dictionary lemmas, with no parts of speech and no collocations. "
                f"To do better, {how_to_supply(lang)}; then remove the source and add it again."
            )
        return chosen

    def _learn_from_text(self, source: Source, intake: Intake, settings: Settings) -> int:
        context = Context(self.db, settings, self.workers, self.progress)
        earlier = [s for s in self.stored if s.name == source.name or s in self.leaving]
        parsed = annotate(context, source, intake, [s for s in earlier if s.id != source.id])
        if len(sources.shard_ids(self.db, source)) > MANY_SHARDS:
            self.workers.close()  # new ones start without the parsers, whose memory the counts need
        _align_and_count(
            context, [source], [s for s in self.staying if _group(s) == _group(source)]
        )
        return parsed

    def commit(
        self,
        settings: Settings,
        score: bool = True,
        relearn: bool = False,
        about: Mapping[str, Any] | None = None,
    ) -> None:
        from thesaurus.pipeline.score import rescore, without_the_departed

        db, staying = self.db, self.staying
        settings = without_the_departed(settings, self.leaving, staying)
        touched = {source.name for source in self.arriving + self.leaving}
        arriving = {source.id for source in self.arriving}
        self.leaving += [
            source
            for source in self.stored
            if source.state == "staged" and source.name in touched and source.id not in arriving
        ]
        with file.transaction(db):
            for source in self.leaving:
                sources.purge(db, source)
            for source in self.arriving:
                sources.publish(db, source)
            file.set_about(db, "settings", settings.differences(Settings()))
            for key, value in (about or {}).items():
                file.set_about(db, key, value)
            if relearn:
                learn_again(Context(db, settings, self.workers, self.progress))
            self.workers.close()  # their memory is needed for scoring
            # Scores hold words of the sources that leave, so then they cannot wait.
            if score or any(source.ready for source in self.leaving):
                with self.progress.task("Scoring"):
                    rescore(db, settings, self.workers.jobs)
            else:
                file.set_about(db, "unscored", True)
        self.finish_removals()
        if score and staying and all(len(source.langs) == 1 for source in staying):
            self.progress.notice(NO_PIVOT)

    def finish_removals(self) -> None:
        if any(source.state == "removed" for source in self.stored):
            with self.progress.task("Erasing"):
                if not sources.vacuum(self.db):
                    self.progress.notice(
                        f"Another program is in the middle of reading {self.path}. The removed "
                        "text leaves the file's bytes when that program closes it."
                    )


def learn_again(context: Context) -> None:
    """Align and count all stored text afresh, so that the order of the sources does not matter."""
    with_text = sorted((s for s in sources.ready(context.db) if s.has_text), key=_group)
    for _, group in groupby(with_text, _group):
        _align_and_count(context, list(group), [])


def _align_and_count(context: Context, group: Sequence[Source], priors: Sequence[Source]) -> None:
    from thesaurus.pipeline.count import count

    tables = {}
    if group[0].kind == "parallel":
        from thesaurus.pipeline.align import align

        tables = align(context, group, priors)
    for source in group:
        count(context, source, tables.get(source.id))


def _group(source: Source) -> tuple[str, tuple[str, ...], bool]:
    """Sources that are alike in this inform each other's links. Background text stays apart."""
    return source.kind, source.langs, source.background
