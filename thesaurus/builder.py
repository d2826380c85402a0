"""Writing a thesaurus."""

import dataclasses
import errno
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from thesaurus.data.sources import SourceSpec, comma_separated
from thesaurus.errors import ThesaurusError
from thesaurus.pipeline.workers import Workers
from thesaurus.progress import Progress
from thesaurus.settings import REBUILD_SETTINGS, Settings
from thesaurus.store import file
from thesaurus.store.read.sources import Source

if TYPE_CHECKING:
    from thesaurus.experiments.evaluate import Evaluation
    from thesaurus.experiments.tune import Tuning
    from thesaurus.pipeline.build import Added, Build
    from thesaurus.pipeline.enrich import Enriched
    from thesaurus.pipeline.follow import Built

PathName = str | PathLike[str]
DEMO_NAME, DEMO_SAMPLE = "demo-sample", Path(__file__).with_name("demo") / "sample.tsv"
# For input up to so many bytes, so many workers: more would take longer to start than to help.
FEW_WORKERS = {20_000: 1, 1_000_000: 2, 20_000_000: 32}
MANY_TRANSLATIONS = 100_000  # pairs and dictionary entries; with fewer, `enrich` is suggested


class Builder:
    """Each method is one command: it happens whole or not at all, and holds nothing open after."""

    def __init__(
        self,
        path: PathName,
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> None:
        self.path = Path(path)
        self._jobs, self._scheduler, self._progress = jobs, scheduler, progress or Progress()

    def __enter__(self) -> "Builder":
        """Not needed, but allowed so that it can be used as `Thesaurus` is."""
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def add(
        self,
        *paths: PathName,
        name: str | None = None,
        langs: Sequence[str] = (),
        format: str | None = None,
        encoding: str | None = None,
        columns: Sequence[str] = (),
        links: PathName | None = None,
        relabel: Sequence[str] = (),
        unconfirmed: bool = False,
        background: bool = False,
        force: bool = False,
        replace: bool = False,
        score: bool = True,
    ) -> "Added":
        """Add files and folders as one source, creating the thesaurus if need be.

        If they hold several pairs of languages, each is a source: see `Added.others`.
        """
        if not paths:
            raise ThesaurusError("Name at least one file or folder to add.")
        spec = SourceSpec(
            tuple(map(Path, paths)),
            name,
            comma_separated(langs),
            format,
            encoding,
            comma_separated(columns),
            Path(links) if links else None,
            background,
            unconfirmed,
            comma_separated(relabel),
        )
        with self._build(may_create=True, inputs=spec.paths) as build:
            settings = build.stored_settings
            intakes = build.read_all(spec)
            for intake in intakes:
                if not name:
                    intake.avoid_names(build.staying)
                build.check(intake, replace, force)
            added, *others = [build.add(intake, settings, replace) for intake in intakes]
            if build.arriving or build.leaving or (score and build.about("unscored")):
                build.commit(settings, score)
            build.finish_removals()
            if score and build.arriving:
                self._suggest_enriching(build.staying)
            return dataclasses.replace(added, others=tuple(others))

    def enrich(self, folder: PathName | None = None, encoder: bool | PathName = True) -> "Enriched":
        """Add dictionaries, wordnets and the encoder for the file's languages, and score.

        With `folder`, dictionaries and wordnets come from there alone. `encoder` may be a folder.
        """
        from thesaurus.pipeline.enrich import enrich

        model = encoder if isinstance(encoder, bool) else Path(encoder)
        with self._build() as build:
            enriched = enrich(build, Path(folder) if folder else None, model)
            build.commit(build.stored_settings)  # also encodes what an offline `add` left out
            return enriched

    def remove(self, name: str) -> None:
        """Take a source's sentences, words and counts out of the file, and score again."""
        with self._build() as build:
            named = [source for source in build.stored if source.name == name]
            if not named:
                names = ", ".join(sorted(source.name for source in build.staying)) or "none"
                raise ThesaurusError(f"{self.path} has no source named '{name}'. It has: {names}.")
            build.leaving = [source for source in named if source.state != "removed"]
            if build.leaving:
                build.commit(build.stored_settings)
            build.finish_removals()

    def score(self, settings: Mapping[str, Any] | None = None, **more: Any) -> None:
        """Score again from the counts. Settings that are given are kept in the file."""
        with self._build() as build:
            stored = build.stored_settings
            wanted = _changed(stored, {**(settings or {}), **more})
            for key in REBUILD_SETTINGS & wanted.differences(stored).keys():
                raise ThesaurusError(f"The setting {key} changes the counts: give it to rebuild.")
            has_pivot = any(len(source.langs) == 2 for source in build.staying)
            chosen = wanted.differences(stored).get("collocation_method")
            if chosen in ("translation", "bilingual") and not has_pivot:
                raise ThesaurusError(
                    f"{self.path} has no pivot language, which that method needs. "
                    "Add parallel text or a bilingual dictionary."
                )
            build.commit(wanted)

    def rebuild(self, settings: Mapping[str, Any] | None = None, **more: Any) -> None:
        """Align, count and score again from the stored sentences, without parsing."""
        with self._build() as build:
            wanted = _changed(build.stored_settings, {**(settings or {}), **more})
            build.commit(wanted, relearn=True)

    def reannotate(self) -> list["Added"]:
        """Annotate again the sources that other rules or another model annotated; returns them."""
        from thesaurus.pipeline.reannotate import reannotate

        with self._build() as build:
            return reannotate(build)

    def build(self, recipe: PathName) -> "Built":
        """Bring the file up to date with a recipe, scoring once, and run its experiments."""
        from thesaurus.pipeline.follow import follow
        from thesaurus.pipeline.recipe import read_recipe

        read = read_recipe(Path(recipe))
        with self._build(may_create=True) as build:
            built = follow(build, read)
            if build.arriving:
                self._suggest_enriching(build.staying)
        for experiment in read.experiments:
            built.experiments[experiment.name] = self.evaluate(
                experiment.gold, methods=experiment.methods, settings=experiment.settings
            )
        return built

    def demo(self) -> None:
        """Build the bundled sample."""
        with self._build(may_create=True) as build:
            if others := [source.name for source in build.staying if source.name != DEMO_NAME]:
                raise ThesaurusError(
                    f"{self.path} holds other sources ({', '.join(others)}). "
                    "Name a new file for the demo."
                )
        self.add(DEMO_SAMPLE, name=DEMO_NAME, replace=True)

    def evaluate(self, gold: PathName, **options: Any) -> "Evaluation":
        """Measure the thesaurus against a gold list (docs/evaluation.md)."""
        from thesaurus.experiments.evaluate import evaluate

        return evaluate(self.path, Path(gold), jobs=self._jobs, progress=self._progress, **options)

    def tune(self, gold: PathName | None = None, **options: Any) -> "Tuning | None":
        """Fit the ranker or the collocation threshold to a gold list, and score again."""
        from thesaurus.experiments.tune import tune

        with self._build() as build:
            return tune(build, None if gold is None else Path(gold), **options)

    def _suggest_enriching(self, sources: Sequence[Source]) -> None:
        own = {lang for source in sources if not source.background for lang in source.langs}
        enriched = {lang for s in sources if s.background and not s.has_text for lang in s.langs}
        bilingual = [source for source in sources if len(source.langs) == 2]
        poor = [
            lang
            for lang in sorted(own - enriched)
            if sum(s.sentences for s in bilingual if lang in s.langs) < MANY_TRANSLATIONS
        ]
        if poor:
            how_many = "few" if any(set(s.langs) & set(poor) for s in bilingual) else "no"
            self._progress.notice(
                f"There are {how_many} translations to learn synonyms from ({', '.join(poor)}). "
                f"To add general knowledge, run: thesaurus enrich {self.path}"
            )

    @contextmanager
    def _build(self, may_create: bool = False, inputs: Sequence[Path] = ()) -> Iterator["Build"]:
        try:
            with Workers(self._jobs, self._scheduler, self._progress) as workers:
                # Loading spaCy is most of a small addition, so it begins before our own imports.
                if inputs and all(path.is_file() for path in inputs):
                    size = sum(path.stat().st_size for path in inputs)
                    if few := [count for limit, count in FEW_WORKERS.items() if size <= limit]:
                        workers.start_few(few[0])
                from thesaurus.pipeline.build import Build
                from thesaurus.store.write import connection

                if connection.exists(file.real_path(self.path)) or not may_create:
                    file.connect(self.path).close()
                with (
                    connection.locked(self.path),
                    file.explained(self.path),
                    Build(self.path, workers, self._progress) as build,
                ):
                    yield build
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            problem = "the disk is full" if full else error.strerror or error
            raise ThesaurusError(
                f"{error.filename or self.path}: {problem}. "
                "Nothing is lost: fix that and run the command again."
            ) from error


def _changed(stored: Settings, changes: Mapping[str, Any]) -> Settings:
    from thesaurus.pipeline.recipe import with_whole_paths

    return stored.changed(with_whole_paths(changes, Path()))
