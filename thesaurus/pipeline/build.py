"""One writing command, with a build's stages in their order.

`read_all` takes sources in. `add` verifies, annotates, aligns and counts one, out of sight.
`commit` encodes new words, scores, and shows all changes at once. Stages that need numba or scipy
are imported late, so that workers start, and refusals come, sooner.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from thesaurus.annotate.models import PLAIN, choose_annotator, how_to_supply, rules_version
from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.pipeline.annotate import annotate
from thesaurus.pipeline.read import Intake
from thesaurus.pipeline.repeats import mark_arrival, mark_repeats, unmark_uncounted
from thesaurus.pipeline.workers import Context, Workers
from thesaurus.progress import Progress
from thesaurus.readers import open_sources
from thesaurus.settings import Settings
from thesaurus.store import file
from thesaurus.store.read.sources import Source, all_sources
from thesaurus.store.write import connection, sources

T = TypeVar("T")
MANY_SHARDS = 40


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
    new: int = 0  # fewer than `sentences` where another source has some of them
    files: int = 0  # how many were read
    skipped_files: Mapping[str, str] = field(default_factory=dict)  # the reason, by name
    others: tuple["Added", ...] = ()  # the same files' other languages or pairs of languages


class Build(ExitStack):
    """The sources that arrive and leave in one command, and the file, opened on first use."""

    def __init__(self, path: Path, workers: Workers, progress: Progress) -> None:
        super().__init__()
        self.path, self.workers, self.progress = path, workers, progress
        self.arriving: list[Source] = []
        self.leaving: list[Source] = []
        self._outgrown: set[int] = set()
        self._checked: dict[Intake, Source] = {}

    @cached_property
    def db(self) -> sqlite3.Connection:
        """The connection for writing. The file is created if need be."""
        if not connection.exists(self.path):
            connection.create(self.path)
        return self.enter_context(connection.opened(self.path, self.progress.notice))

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
        moving = {source.id for source in self.leaving + self.arriving}
        return [s for s in self.stored if s.ready and s.id not in moving] + self.arriving

    def read_all(self, spec: SourceSpec) -> list[Intake]:
        """Read files through: a source for each language or pair of languages that they hold."""
        with self.progress.task(f"Reading {spec.paths[0].name}"):
            return [self.take_in(opened, spec.background) for opened in open_sources(spec)]

    def take_in(self, opened: OpenedSource, background: bool) -> Intake:
        """Read an opened source through, and keep its records until the command ends."""
        return self.enter_context(closing(Intake(opened, background, self.path.resolve().parent)))

    def check(self, intake: Intake, may_replace: bool, force: bool = False) -> Source:
        """Raise whatever would stop a source from being added, and write nothing.

        Returns the source with the same content if there is one, and else the new one's draft.
        """
        draft, present = intake.source, self.staying
        namesakes = [source for source in present if source.name == draft.name]
        for source in present:
            if (source.sha256, source.background) == (draft.sha256, draft.background):
                if may_replace and namesakes and source not in namesakes:
                    raise ThesaurusError(
                        f"This content is already in {self.path} as '{source.name}', so it cannot "
                        f"replace '{draft.name}'. If that one should go, remove it."
                    )
                return source
        if namesakes and not may_replace:
            raise ThesaurusError(
                f"{self.path} already has a different source named '{draft.name}'. Give --replace "
                "to put this one in its place, or --name to keep both."
            )
        if intake not in self._checked:
            if not force:
                intake.verify()
            annotators = self._annotators(intake)
            rules = {lang: rules_version(lang) for lang in annotators}
            self._checked[intake] = replace(draft, annotators=annotators, rules=rules)
        return self._checked[intake]

    def _annotators(self, intake: Intake) -> dict[str, str]:
        draft, notice = intake.source, self.progress.notice
        if not draft.has_text:
            return {}
        if intake.is_parsed:
            return dict.fromkeys(draft.langs, "conllu")
        chosen = {lang: choose_annotator(lang, notice, draft.given_links) for lang in draft.langs}
        for lang in (lang for lang, annotator in chosen.items() if annotator == PLAIN):
            notice(
                f"There is no spaCy model for '{lang}', so its words get synonyms from plain "
                "tokens and dictionary lemmas, with no parts of speech and no collocations. "
                f"To do better, {how_to_supply(lang)}; then run: thesaurus reannotate {self.path}"
            )
        return chosen

    def add(self, intake: Intake, settings: Settings, may_replace: bool) -> Added:
        """Stage a source with all its evidence. It shows after `commit`."""
        draft = self.check(intake, may_replace)
        opened = intake.opened
        added = Added(
            intake.source.name, draft.kind, draft.langs, draft.sentences, 0, dict(opened.skipped),
            files=opened.files, skipped_files=opened.skipped_files,
        )  # fmt: skip
        if draft.id:
            return replace(added, duplicate_of=draft.name)
        self.leaving += [source for source in self.staying if source.name == draft.name]
        source, context = sources.stage(self.db, draft), self._context(settings)
        if source.has_text:
            parsed = annotate(context, source, intake, self.stored)
            shards = len(sources.shard_ids(self.db, source))
            if shards == 1:
                context = context._replace(workers=Workers(1))  # one task at a time needs no pool
            elif shards > MANY_SHARDS:
                self.workers.close()  # new ones lack the parsers, whose memory the counts need
            new, outgrown = mark_arrival(self.db, source, self.staying)
            self._outgrown |= {other.id for other in outgrown}
            priors = [s for s in self.staying if s.has_text and _group(s) == _group(source)]
            _align_and_count(context, [source], priors)
        else:
            from thesaurus.pipeline.count import count_lexicon

            count_lexicon(self.db, source, [r for shard in intake.shards() for r in shard])
            parsed, new = 0, source.sentences
        self.arriving += [stored for stored in self.stored if stored.id == source.id]
        return replace(added, parsed=parsed, new=new)

    def commit(
        self,
        settings: Settings,
        score: bool = True,
        relearn: bool = False,
        about: Mapping[str, Any] | None = None,
    ) -> None:
        """In one transaction: drop and show sources, store `settings` and `about`, and score.

        `relearn` aligns and counts all text again first.
        """
        from thesaurus.pipeline.encode import encode_words
        from thesaurus.pipeline.score import (
            check_names,
            rescore,
            without_the_departed,
            words_to_encode,
        )

        staying = self.staying
        settings = without_the_departed(settings, self.leaving, staying)
        # Scores hold words of the sources that leave, so then they cannot wait.
        score = score or any(source.ready for source in self.leaving)
        if score:
            check_names(staying, settings)
        names = {source.name for source in self.arriving + self.leaving}
        unfinished = [s for s in self.stored if s.state == "staged" and s.name in names]
        self.leaving += [s for s in unfinished if s not in self.arriving + self.leaving]
        changed = None if relearn else self._changed_languages(settings, about or {})
        db, context = self.db, self._context(settings)
        if score and any(source.kind == "encoder" for source in staying):
            self.workers.close()  # their memory is needed for the encoder
            wanted = words_to_encode(db, staying, settings)
            encoded = encode_words(db, wanted, self.workers.jobs, self.progress)
            changed = changed and changed | encoded
        with file.transaction(db):
            sources.exchange(db, self.leaving, self.arriving)
            file.set_about(db, "settings", settings.differences(Settings()))
            for key, value in (about or {}).items():
                file.set_about(db, key, value)
            if relearn:
                learn_again(context)
            else:
                self._count_repeats_again(context)
            self.workers.close()  # their memory is needed for scoring
            if score:
                with self.progress.task("Scoring"):
                    rescore(db, settings, self.workers.jobs, self.progress, changed)
            else:
                file.set_about(db, "unscored", True)
        self.finish_removals()

    def _count_repeats_again(self, context: Context) -> None:
        """Pass the counting of shared segments on, from sources that leave or are outgrown."""
        from thesaurus.pipeline.count import count

        db, staying = context.db, _with_text(context.db)
        changed = {s.id for s in staying if s.id in self._outgrown and mark_repeats(db, s, staying)}
        if changed or any(source.ready and source.has_text for source in self.leaving):
            changed |= {s.id for s in staying if s.repeated and unmark_uncounted(db, s, staying)}
        for source in (source for source in staying if source.id in changed):
            count(context, source, sources.tally(db, source, for_aligner=True))

    def _changed_languages(self, settings: Settings, about: Mapping[str, Any]) -> set[str] | None:
        """The languages whose evidence changes, or None if the scores of any language may."""
        moving = self.arriving + self.leaving
        if settings != self.stored_settings or about.keys() - {"recipes"} or self.about("unscored"):
            return None
        if any(source.kind == "encoder" for source in moving):
            return None
        return {lang for source in moving for lang in source.langs} or None

    def finish_removals(self) -> None:
        """Erase the removed sources from the file's bytes, those of a killed command too."""
        if any(source.state == "removed" for source in self.stored):
            with self.progress.task("Erasing"):
                if not sources.vacuum(self.db):
                    self.progress.notice(
                        f"Another program is in the middle of reading {self.path}. The removed "
                        "text leaves the file's bytes when that program closes it."
                    )

    def _context(self, settings: Settings) -> Context:
        return Context(self.db, settings, self.workers, self.progress)


def learn_again(context: Context) -> None:
    """Align and count all stored text afresh, so that the order of the sources does not matter."""
    with_text = _with_text(context.db)
    for number, source in enumerate(with_text):
        mark_repeats(context.db, source, with_text[:number])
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


def _with_text(db: sqlite3.Connection) -> list[Source]:
    """The finished sources of text by group, the largest first: it counts what they share."""
    with_text = (source for source in sources.ready(db) if source.has_text)
    return sorted(with_text, key=lambda source: (_group(source), -source.sentences))


def _group(source: Source) -> tuple[int, tuple[str, ...], bool]:
    """Sources that are alike in this are aligned together. Pairs sort before single languages."""
    return -len(source.langs), source.langs, source.background
