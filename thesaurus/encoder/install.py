"""Getting the encoder into the cache.

A version names the weights, by the start of their checksum, and the rules that turn them into
vectors: "0123456789ab.1". Vectors compare only within one version.
"""

import hashlib
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from thesaurus.cache import cache_folder
from thesaurus.errors import ThesaurusError
from thesaurus.progress import Progress


class Download(NamedTuple):
    title: str
    repository: str
    revision: str
    size: int  # in bytes


# By their weights. BERT fills a gap in an English sentence, and gives a file no vectors.
LABSE, BERT = "77d8e1f2dbab", "68d45e234eb4"
DOWNLOADS = {
    LABSE: Download(
        "the encoder LaBSE", "sentence-transformers/LaBSE",
        "836121a0533e5664b21c7aacc5d22951f2b8b25b", 1_893_356_704,
    ),
    BERT: Download(
        "the English language model BERT", "google-bert/bert-base-uncased",
        "86b5e0934494bd15c9632b12f734a8a67f723594", 440_916_400,
    ),
}  # fmt: skip
REPOSITORY = DOWNLOADS[LABSE].repository
LICENCE = "Apache 2.0"  # of both
CREDIT = f"LaBSE (Feng et al. 2022, Google), https://huggingface.co/{REPOSITORY}"
FILES = ("config.json", "tokenizer.json", "model.safetensors")
RULES = 1  # raise it when the same weights would give other vectors


def version_of(folder: Path | None) -> str:
    """The version of the model in a folder, or with none that of LaBSE."""
    if folder is None:
        return current(LABSE)
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise ThesaurusError(
            f"{folder} has no {' or '.join(missing)}. Name a folder with the files of {REPOSITORY}."
        )
    with (folder / "model.safetensors").open("rb") as weights:
        return current(hashlib.file_digest(weights, "sha256").hexdigest()[:12])


def current(version: str) -> str:
    """The version that the same weights have under today's rules."""
    return f"{version.partition('.')[0]}.{RULES}"


def location(version: str) -> Path:
    """The converted model's folder, which exists only if it is whole."""
    return cache_folder() / "encoders" / version


def install(version: str, progress: Progress, folder: Path | None = None) -> Path:
    """The converted model's folder. If need be it is made, from `folder` or from a download."""
    target = location(version)
    if target.exists():
        return target
    download = DOWNLOADS.get(version.partition(".")[0])
    if not (origin := folder or download):
        raise ThesaurusError(
            "The encoder came from a folder, and is not in this computer's cache. "
            "Run `thesaurus enrich` with --encoder and that folder."
        )
    from safetensors import SafetensorError

    from thesaurus.encoder.convert import convert

    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"{version}-draft")
    with FileLock(target.with_name(f"{version}-lock")):
        if not target.exists():
            source = origin if isinstance(origin, Path) else _download(origin, progress)
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            try:
                with progress.task("Converting the model"):
                    convert(source, draft)
            except (SafetensorError, KeyError, ValueError) as error:
                raise ThesaurusError(
                    f"{source} does not hold a whole BERT model such as LaBSE ({error}). "
                    "Copy or download it again."
                ) from error
            draft.rename(target)
    return target


def _download(model: Download, progress: Progress) -> Path:
    """Into Hugging Face's own cache, where a copy that another program fetched is found."""
    from huggingface_hub import hf_hub_download

    with progress.task(f"Fetching {model.title}", model.size // 10**6, "MB") as advance:
        try:
            paths = [
                hf_hub_download(
                    model.repository, name, revision=model.revision, tqdm_class=_bar(advance)
                )
                for name in FILES
            ]
        except Exception as error:  # those of its HTTP client come through too
            advice = ", or download it elsewhere and give its folder to `enrich --encoder`"
            raise ThesaurusError(
                f"Could not fetch {model.repository} from Hugging Face ({error}). "
                f"Check the network{advice * (model.repository == REPOSITORY)}."
            ) from error
    return Path(paths[0]).parent


def _bar(advance: Callable[[int], None]) -> Any:
    """A tqdm class that draws nothing, and reports megabytes to our own progress bar."""
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *args: Any, initial: int = 0, **options: Any) -> None:
            super().__init__(disable=True)
            self._bytes = 0
            self.update(initial)

        def update(self, n: float | None = 1) -> None:
            megabytes, self._bytes = divmod(self._bytes + int(n or 0), 10**6)
            advance(megabytes)

    return Bar
