"""Writing a thesaurus."""

import errno
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from thesaurus.data.sources import SourceSpec, comma_separated
from thesaurus.errors import ThesaurusError
from thesaurus.pipeline.build import NO_PIVOT, Added, Build
from thesaurus.pipeline.follow import Built, follow
from thesaurus.pipeline.recipe import read_recipe
from thesaurus.pipeline.workers import Workers
from thesaurus.progress import Progress
from thesaurus.settings import REBUILD_SETTINGS
from thesaurus.store import file
from thesaurus.store.write import connection

if TYPE_CHECKING:
    from thesaurus.experiments.evaluate import Evaluation
    from thesaurus.experiments.tune import Tuning

PathName = str | PathLike[str]
DEMO_NAME, DEMO_SAMPLE = "demo-sample", Path(__file__).with_name("demo") / "sample.tsv"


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
        background: bool = False,
        replace: bool = False,
        score: bool = True,
    ) -> Added:
        """Add one source: a file, or the two files of a pair. Creates the thesaurus if need be."""
        spec = SourceSpec(
            tuple(map(Path, paths)),
            name,
            comma_separated(langs),
            format,
            encoding,
            comma_separated(columns),
            Path(links) if links else None,
            background,
        )
        with self._build(may_create=True) as build:
            settings = build.stored_settings
            added = build.add(build.read(spec), settings, replace)
            if build.arriving or build.leaving or (score and build.about("unscored")):
                build.commit(settings, score)
            build.finish_removals()
            return added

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
            wanted = stored.changed({**(settings or {}), **more})
            for key in REBUILD_SETTINGS & wanted.differences(stored).keys():
                raise ThesaurusError(f"The setting {key} changes the counts: give it to rebuild.")
            has_pivot = any(len(source.langs) == 2 for source in build.staying)
            chosen = wanted.differences(stored).get("collocation_method")
            if chosen in ("translation", "bilingual") and not has_pivot:
                raise ThesaurusError(f"{self.path} has no pivot language. {NO_PIVOT}")
            build.commit(wanted)

    def rebuild(self, settings: Mapping[str, Any] | None = None, **more: Any) -> None:
        """Align, count and score again from the stored sentences, without parsing."""
        with self._build() as build:
            wanted = build.stored_settings.changed({**(settings or {}), **more})
            build.commit(wanted, relearn=True)

    def build(self, recipe: PathName) -> Built:
        """Bring the file up to date with a recipe, scoring once, and run its experiments."""
        read = read_recipe(Path(recipe))
        with self._build(may_create=True) as build:
            built = follow(build, read)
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

    def tune(self, gold: PathName, **options: Any) -> "Tuning":
        """Fit the ranker or the collocation threshold to a gold list, and score again."""
        from thesaurus.experiments.tune import tune

        with self._build() as build:
            return tune(build, Path(gold), **options)

    @contextmanager
    def _build(self, may_create: bool = False) -> Iterator[Build]:
        try:
            if not may_create or connection.exists(self.path):
                file.connect(self.path).close()
            with (
                connection.locked(self.path),
                file.explained(self.path),
                Build(self.path, Workers(self._jobs, self._scheduler), self._progress) as build,
                build.workers,
            ):
                yield build
        except OSError as error:
            full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
            problem = "the disk is full" if full else error.strerror or error
            raise ThesaurusError(
                f"{error.filename or self.path}: {problem}. "
                "Nothing is lost: fix that and run the command again."
            ) from error
