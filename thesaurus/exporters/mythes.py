"""MyThes, the thesaurus format of LibreOffice: a data file and an index of byte offsets."""

import re
import shutil
from collections.abc import Iterable, Iterator
from functools import cache
from heapq import merge
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryFile

from thesaurus.data.entries import PARTS_OF_SPEECH
from thesaurus.exporters import installed
from thesaurus.exporters.job import Group, Job, not_plain
from thesaurus.store.export.selection import head_pos
from thesaurus.store.write.decisions import FORBIDDEN, PREFERRED

# MyThes reads lines into fixed buffers. An index line has an entry, "|" and up to ten digits.
INDEX_LINE_BYTES = 198
DATA_LINE_BYTES = 16_381
TERM_BYTES = INDEX_LINE_BYTES - len("|4294967295")
_REMARK = re.compile(r"\s*\(.*?\)\s*")  # as in "Karre (ugs.)"

Meaning = tuple[str, str, str]  # the entry, its language, and the line "label|synonym|..."


def _unfit_for_line(text: str) -> str | None:
    if "|" in text:
        return "a term has a |, which MyThes cannot escape"
    if max(len(text.encode()), len(text.lower().encode())) > TERM_BYTES:
        return f"a term is longer than the {TERM_BYTES} bytes that MyThes can index"
    return not_plain(text)


def write(job: Job, path: Path) -> None:
    write_files(meanings(job, installed.find(job)), path)


def meanings(job: Job, others: list[tuple[str, Path]]) -> Iterator[Meaning]:
    """In order of entry, with the user's own before those of the other thesauri."""
    groups = job.groups(_unfit_for_line, by_spelling=True)
    own = (meaning for group in groups for meaning in _own(job, group))
    return merge(own, *(_merged(job, *other) for other in others), key=itemgetter(0))


def write_files(meanings: Iterable[Meaning], path: Path) -> None:
    """Write the data file, and its index beside it."""
    count = 0
    # The index starts with its number of entries, which is known only at the end.
    with path.open("wb") as data, TemporaryFile(dir=path.parent) as offsets:
        offset = data.write(b"UTF-8\n")
        for entry, senses in groupby(meanings, itemgetter(0)):
            lines = [line for *_, line in senses]
            offsets.write(f"{entry}|{offset}\n".encode())
            offset += data.write("\n".join([f"{entry}|{len(lines)}", *lines, ""]).encode())
            count += 1
        offsets.seek(0)
        with path.with_suffix(".idx").open("wb") as index:
            index.write(f"UTF-8\n{count}\n".encode())
            shutil.copyfileobj(offsets, index)


def _own(job: Job, group: Group) -> Iterator[Meaning]:
    """One meaning, or more if the synonyms do not fit on a line."""
    key, lang = group.entry.word.lower(), group.entry.lang
    statuses = {s.word: job.pairs.statuses.of(lang, s.word) for s in group.synonyms}
    line = label = f"({PARTS_OF_SPEECH[head_pos(group.entry)]})"
    for word in sorted(statuses, key=lambda word: statuses[word] != PREFERRED):
        if statuses[word] == FORBIDDEN:
            job.left_out["the synonym is forbidden"] += 1
            continue
        if len(f"{line}|{word}".encode()) > DATA_LINE_BYTES:
            yield key, lang, line
            line = label
        line += f"|{word}"
        job.written += 1
    if line != label:
        yield key, lang, line


def _merged(job: Job, lang: str, path: Path) -> Iterator[Meaning]:
    """Another thesaurus, without the pairs that the user rejected and the terms they forbade."""

    @cache
    def allowed(word: str) -> str:
        """The word without its remarks, or nothing if it is forbidden."""
        text = _REMARK.sub("", word)
        return "" if job.pairs.statuses.of(lang, text) == FORBIDDEN else text

    for entry, line in sorted(installed.read(path), key=itemgetter(0)):
        label, *words = line.split("|")
        kept = [
            w for w in words if allowed(w) and not job.pairs.is_rejected(lang, entry, allowed(w))
        ]
        if kept and len(entry.encode()) <= TERM_BYTES:
            yield entry, lang, "|".join([label, *kept])
