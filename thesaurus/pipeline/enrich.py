"""Adding general knowledge for a file's languages: dictionaries, wordnets and the encoder."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from thesaurus.data.sources import SourceSpec
from thesaurus.encoder import install
from thesaurus.errors import ThesaurusError
from thesaurus.pipeline import catalogues
from thesaurus.pipeline.build import Added, Build
from thesaurus.readers.languages import pair_in_name
from thesaurus.store.read.sources import Source
from thesaurus.store.write import sources, vectors

ENCODER = "encoder"  # the name of its source


@dataclass
class Enriched:
    """What `enrich` did with each part."""

    added: list[Added] = field(default_factory=list)
    present: list[str] = field(default_factory=list)  # the names of those that the file had
    failed: dict[str, str] = field(default_factory=dict)  # the reason, by name


def enrich(build: Build, folder: Path | None = None, encoder: bool | Path = True) -> Enriched:
    """Stage each part that the file lacks as a background source. The caller commits the build.

    With `folder`, dictionaries and wordnets come from there alone. `encoder` may be the folder of
    the model. A part that fails is named in a notice; only if all fail is that an error.
    """
    langs = sorted({lang for s in build.staying if not s.background for lang in s.langs})
    if not langs:
        raise ThesaurusError(
            f"{build.path} has no text of your own yet. Run `thesaurus add` first."
        )
    if folder and not folder.is_dir():
        raise ThesaurusError(f"{folder}: there is no such folder. Check the path.")
    model = encoder if isinstance(encoder, Path) else None
    version = _encoder_version(build, model) if encoder else None
    work = _Enrichment(build, langs)
    releases = [] if folder else work.releases()
    wants_labse = version == install.current(install.LABSE) and not model
    models = [install.LABSE, *[install.BERT] * ("en" in langs)] * wants_labse
    _announce(build, releases, models)
    if folder:
        work.add_folder(folder)
    for release in releases:
        with work.attempt(release.name):
            path = release.download(build.progress)
            work.add(
                SourceSpec((path,), release.name, release.langs, release.format, background=True)
            )
    if version:
        with work.attempt(ENCODER):
            work.add_encoder(version, model)
    if install.BERT in models and ENCODER not in work.result.failed:
        with work.attempt("BERT"):
            install.install(install.current(install.BERT), build.progress)
    if not (work.result.added or work.result.present):
        advice = "Name a folder of FreeDict dictionaries or WN-LMF wordnets with --from."
        raise ThesaurusError(f"Nothing could be added for {', '.join(langs)}. {advice}")
    return work.result


def _encoder_version(build: Build, model: Path | None) -> str:
    """The version of the model in the folder, or else of the file's own encoder, or LaBSE's."""
    for source in () if model else build.stored:
        if source.kind == "encoder" and source.state != "removed":
            return install.current(source.annotators["encoder"])
    return install.version_of(model)


def _announce(build: Build, releases: Sequence[catalogues.Release], models: Sequence[str]) -> None:
    groups = defaultdict(list)
    for release in releases:
        groups[release.format, release.licence].append(release)
    lines = []
    for (format_name, licence), group in groups.items():
        what = "FreeDict dictionaries" if format_name == "dictd" else "the wordnet"
        names = ", ".join(release.name.removeprefix("freedict-") for release in group)
        lines.append(f"{what} {names} ({_megabytes(sum(r.size for r in group))}, {licence})")
    for weights in models:
        if not install.location(install.current(weights)).exists():
            model = install.DOWNLOADS[weights]
            terms = f"{_megabytes(model.size)}, {install.LICENCE}"
            lines.append(f"{model.title} ({terms}); --no-encoder leaves it out")
    if lines:
        build.progress.notice("This will fetch, once:")
        for line in lines:
            build.progress.notice(f"  {line}")


def _megabytes(size: int) -> str:
    return f"{max(size / 1e6, 0.1):,.{int(size < 1e7)}f} MB" if size else "size unknown"


class _Enrichment:
    def __init__(self, build: Build, langs: Sequence[str]) -> None:
        self._build, self._langs = build, langs
        self.result = Enriched()

    @contextmanager
    def attempt(self, name: str) -> Iterator[None]:
        try:
            yield
        except ThesaurusError as error:
            self.result.failed[name] = str(error)
            self._build.progress.notice(f"Left out {name}: {error}")

    def releases(self) -> list[catalogues.Release]:
        """The downloads for the file's languages that it does not have yet."""
        staying, found = self._build.staying, []
        with self.attempt("FreeDict's dictionaries"):
            found += catalogues.dictionaries(self._langs, self._build.progress)
        for lang in self._langs:
            if own := [s.name for s in staying if s.kind == "wordnet" and lang in s.langs]:
                self.result.present += own
            elif release := catalogues.wordnet(lang):
                found.append(release)
        names = {source.name for source in staying}
        self.result.present += [release.name for release in found if release.name in names]
        return [release for release in found if release.name not in names]

    def add_folder(self, folder: Path) -> None:
        for path in sorted(folder.rglob("*")):
            is_dictionary = path.suffix == ".index"
            pair = pair_in_name(path)
            if is_dictionary and all(pair) and not set(pair) & set(self._langs):
                continue
            if is_dictionary or (".xml" in path.suffixes[-2:] and path.is_file()):
                with self.attempt(path.name):
                    format_name = "dictd" if is_dictionary else "wordnet"
                    self.add(SourceSpec((path,), format=format_name, background=True))
        if not (self.result.added or self.result.present):
            self._build.progress.notice(
                f"{folder} has no dictionary (such as deu-fra.index with deu-fra.dict.dz) and no "
                f"wordnet (.xml) for {', '.join(self._langs)}."
            )

    def add(self, spec: SourceSpec) -> None:
        """Add a dictionary or wordnet. It replaces an earlier edition, but never another source."""
        build = self._build
        for intake in build.read_all(spec):
            new = intake.source
            if same := [source.name for source in build.staying if source.sha256 == new.sha256]:
                self.result.present += same
            elif set(new.langs) & set(self._langs):
                self._require_free(new.name, new.kind)
                self.result.added.append(build.add(intake, build.stored_settings, may_replace=True))

    def add_encoder(self, version: str, model: Path | None) -> None:
        build = self._build
        stored = [source for source in build.staying if source.kind == "encoder"]
        if not stored:
            self._require_free(ENCODER, "encoder")
        install.install(version, build.progress, model)
        vectors.adopt(build.db, version)
        if stored and stored[0].annotators["encoder"] == version:
            self.result.present.append(ENCODER)
            return
        langs = ("mul",)  # ISO 639's code for many languages
        if not stored:
            draft = Source(
                0, ENCODER, "encoder", langs, 0, hashlib.sha256(b"encoder").hexdigest(),
                {"encoder": version}, False, "staged", True, install.LICENCE, install.CREDIT,
            )  # fmt: skip
            build.arriving.append(sources.stage(build.db, draft))
        self.result.added.append(Added(ENCODER, "encoder", langs, 0))

    def _require_free(self, name: str, kind: str) -> None:
        for source in self._build.staying:
            replaceable = source.background and source.kind == kind
            if source.name == name and (not replaceable or source in self._build.arriving):
                raise ThesaurusError(
                    f"{self._build.path} already has a different source named '{name}'. "
                    "Remove that one, or add it under another name."
                )
