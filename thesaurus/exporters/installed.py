"""Finding and reading the thesauri that LibreOffice already has, for `--merge`."""

import os
import re
from collections.abc import Iterator
from glob import glob
from itertools import islice
from pathlib import Path

from babel.core import get_global

from thesaurus.errors import ThesaurusError
from thesaurus.exporters.job import Job

FOLDERS = (
    "/usr/share/mythes",
    "/usr/share/myspell",
    "/usr/lib*/libreoffice/share/extensions/*",
    "/opt/libreoffice*/share/extensions/*",
    "/Applications/LibreOffice.app/Contents/Resources/extensions/*",
    os.path.expandvars("%ProgramFiles%/LibreOffice/share/extensions/*"),
)
_NAME = re.compile(r"th(?:es)?_([a-z]{2,3})[_.-]")  # th_de_DE_v2.dat, thes_fr.dat


def find(job: Job) -> list[tuple[str, Path]]:
    """The language and the data file of each thesaurus to merge. Notices say which they are."""
    langs, found = job.pairs.langs, []
    for wanted in job.merge:
        if wanted != "installed":
            found.append((_language(Path(wanted), langs), Path(wanted)))
            continue
        paths = {lang: _installed(lang) for lang in langs}
        found += [(lang, path) for lang, path in paths.items() if path]
        missing = ", ".join(lang for lang, path in paths.items() if not path)
        if not any(paths.values()):
            raise ThesaurusError(
                f"Found no installed thesaurus for {missing}. Name its file: --merge FILE.dat"
            )
        job.notices += [f"Found no installed thesaurus for {missing}."] * bool(missing)
    job.notices += [f"Merged in {path}, whose own licence still holds." for _, path in found]
    if not job.merge:
        job.notices.append(
            "LibreOffice uses one thesaurus for a language. To keep the entries of the one that "
            "it has, give --merge installed."
        )
    return found


def _language(path: Path, langs: list[str]) -> str:
    named = _NAME.match(path.name)
    fitting = [lang for lang in langs if not named or named[1] == lang]
    if len(fitting) != 1:
        raise ThesaurusError(
            f"{path} must be for one of this export's languages ({', '.join(langs)}). "
            "Choose that one with --lang."
        )
    return fitting[0]


def _installed(lang: str) -> Path | None:
    """Of a language's thesauri, the one for its main country."""
    country = get_global("likely_subtags").get(lang, "").rpartition("_")[2]
    names = (name for folder in FOLDERS for name in sorted(glob(f"{folder}/*.dat")))  # noqa: PTH207
    paths = [p for p in map(Path, names) if (named := _NAME.match(p.name)) and named[1] == lang]
    return min(paths, key=lambda path: f"_{country}" not in path.name, default=None)


def read(path: Path) -> Iterator[tuple[str, str]]:
    """Each meaning of a MyThes data file, as its entry and its line."""
    try:
        encoding, _, data = path.read_bytes().partition(b"\n")
        lines = iter(
            data.decode(encoding.decode("utf-8-sig").strip()).replace("\r", "").split("\n")
        )
        for heading in filter(None, lines):
            entry, count = heading.rsplit("|", 1)
            yield from ((entry, line) for line in islice(lines, int(count)))
    except OSError as error:
        raise ThesaurusError(f"{path}: {error.strerror}. Check the path after --merge.") from error
    except (LookupError, ValueError) as error:
        raise ThesaurusError(
            f"{path} is not a MyThes data file. Give --merge one such as th_de_DE_v2.dat."
        ) from error
