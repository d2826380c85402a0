"""Downloading into the cache, and unpacking there. A file in the cache is always whole."""

import hashlib
import lzma
import re
import shutil
import tarfile
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import unquote, urlsplit

import requests

from thesaurus.cache import cache_folder
from thesaurus.errors import ThesaurusError
from thesaurus.progress import Progress

RETRY_PAUSES = (0.5, 2.0)  # seconds
STALLED_SECONDS = 20
MOST_EXPANSION = 200  # how many times its own size an archive may unpack to, beyond 100 MB
_WEB_PAGE = re.compile(rb"\W*<(!doctype html|html|head|body)\b", re.IGNORECASE)
_BAD_ARCHIVE = (tarfile.TarError, zipfile.BadZipFile, EOFError, zlib.error, lzma.LZMAError)


def download(url: str, progress: Progress, checksum: str = "", web_page: bool = False) -> Path:
    """The file at `url`, under its own name, fetched unless the cache has it.

    `checksum` is a SHA-256 or SHA-512 in hex. HTML counts as an error page, unless the address
    ends in .html or `web_page` is set.
    """
    name = re.sub(r"[\\:\0]", "_", PurePosixPath(unquote(urlsplit(url).path)).name).strip(".")
    path = cache_folder() / "downloads" / _key(url, checksum.lower()) / (name or "download")
    if path.exists():
        return path
    with progress.task(f"Fetching {url}"), _draft_folder(path.parent) as draft:
        _save(url, draft / path.name)
        with (draft / path.name).open("rb") as stream:
            if checksum:
                found = hashlib.file_digest(stream, "sha512" if len(checksum) > 64 else "sha256")
                if found.hexdigest() != checksum.lower():
                    raise ThesaurusError(
                        f"{url} is not the expected file: its checksum is {found.hexdigest()}, "
                        f"not {checksum}. Check the address and the checksum."
                    )
            elif not (web_page or ".htm" in path.suffix) and _WEB_PAGE.match(stream.read(1024)):
                raise ThesaurusError(
                    f"{url} gave a web page, not the file. Check the address, or try again later."
                )
    return path


def forget(downloaded: Path) -> None:
    """Drop a file that `download` returned, and its members, so that it is fetched again."""
    shutil.rmtree(downloaded.parent, ignore_errors=True)


def unpack(downloaded: Path, patterns: Sequence[str]) -> list[Path]:
    """The regular files of a downloaded tar or zip archive that match each name or glob in turn."""
    folder = downloaded.with_name(_key(*patterns))
    if not folder.exists():
        room = 100_000_000 + MOST_EXPANSION * downloaded.stat().st_size
        with _draft_folder(folder) as draft:
            try:
                for name, size, open_member in _regular_members(downloaded):
                    if any(_matches(name, pattern) for pattern in patterns):
                        if (room := room - size) < 0:
                            raise ThesaurusError(
                                f"{downloaded.name} unpacks to more than {MOST_EXPANSION} times "
                                "its size. If you trust it, unpack it yourself and name its files."
                            )
                        (draft / name).parent.mkdir(parents=True, exist_ok=True)
                        with open_member() as member, (draft / name).open("wb") as target:
                            shutil.copyfileobj(member, target)
            except _BAD_ARCHIVE as error:
                forget(downloaded)
                raise ThesaurusError(
                    f"{downloaded.name} is not a whole tar or zip archive. Check its address."
                ) from error
    names = sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())
    for pattern in patterns:
        if not any(_matches(name, pattern) for name in names):
            raise ThesaurusError(
                f"{downloaded.name} holds no file '{pattern}'. Check the name; links, and members "
                "that would lie outside the archive's folder, are never unpacked."
            )
    return [folder / name for pattern in patterns for name in names if _matches(name, pattern)]


def _save(url: str, path: Path) -> None:
    for pause in (*RETRY_PAUSES, None):
        try:
            with requests.get(url, stream=True, timeout=STALLED_SECONDS) as response:
                response.raise_for_status()
                with path.open("wb") as target:
                    target.writelines(response.iter_content(1 << 20))
            return
        except requests.RequestException as error:
            status = getattr(error.response, "status_code", 0)
            if pause is None or (400 <= status < 500 and status not in (408, 429)):
                reason = f"the server answered {status}" if status else "the connection failed"
                raise ThesaurusError(
                    f"Could not fetch {url}: {reason}. Check the address and the network."
                ) from error
            time.sleep(pause)


def _regular_members(path: Path) -> Iterator[tuple[str, int, Callable[[], IO[bytes]]]]:
    """The name, size and opener of each member that is a file with a name inside the archive."""
    if tarfile.is_tarfile(path):
        with tarfile.open(path) as tar:
            for entry in tar:
                if entry.isfile() and _stays_inside(entry.name):
                    yield entry.name, entry.size, partial(tar.extractfile, entry)  # type: ignore[misc]
        return
    with zipfile.ZipFile(path) as archive:
        for info in archive.infolist():
            is_link = info.external_attr >> 28 == 0o12
            if not (info.is_dir() or is_link) and _stays_inside(info.filename):
                yield info.filename, info.file_size, partial(archive.open, info)


def _stays_inside(name: str) -> bool:
    return not Path(name).anchor and ".." not in Path(name).parts


def _matches(name: str, pattern: str) -> bool:
    name, pattern = name.removeprefix("./"), pattern.removeprefix("./")
    return name == pattern or fnmatchcase(name, pattern)


def _key(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:24]


@contextmanager
def _draft_folder(folder: Path) -> Iterator[Path]:
    """A folder to fill, which takes the name `folder` only if the block finishes."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, ignore_cleanup_errors=True) as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        yield draft
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # or else another command has fetched it meanwhile
                raise
