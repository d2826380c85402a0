"""MyThes, the thesaurus format of LibreOffice: a data file and an index of byte offsets."""

import shutil
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryFile

from thesaurus.data.entries import PARTS_OF_SPEECH
from thesaurus.exporters.job import Group, Job, not_plain
from thesaurus.store.export.selection import head_pos

# MyThes reads lines into fixed buffers. An index line has an entry, "|" and up to ten digits.
INDEX_LINE_BYTES = 198
DATA_LINE_BYTES = 16_381
TERM_BYTES = INDEX_LINE_BYTES - len("|4294967295")


def _unfit_for_line(text: str) -> str | None:
    if "|" in text:
        return "a term has a |, which MyThes cannot escape"
    if max(len(text.encode()), len(text.lower().encode())) > TERM_BYTES:
        return f"a term is longer than the {TERM_BYTES} bytes that MyThes can index"
    return not_plain(text)


def write(job: Job, data_path: Path) -> None:
    index_path = data_path.with_suffix(".idx")
    groups = job.groups(_unfit_for_line, by_spelling=True)
    count = 0
    # The index starts with its number of entries, which is known only at the end.
    with data_path.open("wb") as data, TemporaryFile(dir=index_path.parent) as offsets:
        offset = data.write(b"UTF-8\n")
        for entry, senses in groupby(groups, lambda group: group.entry.word.lower()):
            lines = [line for group in senses for line in _meanings(group)]
            offsets.write(f"{entry}|{offset}\n".encode())
            offset += data.write("\n".join([f"{entry}|{len(lines)}", *lines, ""]).encode())
            job.written += sum(line.count("|") for line in lines)
            count += 1
        offsets.seek(0)
        with index_path.open("wb") as index:
            index.write(f"UTF-8\n{count}\n".encode())
            shutil.copyfileobj(offsets, index)


def _meanings(group: Group) -> Iterator[str]:
    """One line, or more if the synonyms do not fit."""
    line = label = f"({PARTS_OF_SPEECH[head_pos(group.entry)]})"
    for synonym in group.synonyms:
        if len(f"{line}|{synonym.word}".encode()) > DATA_LINE_BYTES:
            yield line
            line = label
        line += f"|{synonym.word}"
    yield line
