"""simplemma's lists of forms and their lemmas, kept in a layout that loads at once.

Decoding the German list takes simplemma longer than loading a spaCy model does.
"""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from zlib import crc32

from simplemma.strategies.dictionaries.dictionary_factory import (
    SUPPORTED_LANGUAGES,
    DefaultDictionaryFactory,
)

from thesaurus.cache import cache_folder

_BUCKETS = 2**16


@cache
def lemma_list(lang: str) -> Callable[[str], str]:
    """A function from a form, in its exact case, to its listed lemma or ""."""
    if lang not in SUPPORTED_LANGUAGES:
        return lambda form: ""
    path = cache_folder() / "lemmas" / f"{lang}-{version('simplemma')}"
    buckets = (path.read_bytes() if path.exists() else _convert(lang, path)).split(b"\n")

    def listed(form: str) -> str:
        key = form.encode()
        entries = buckets[crc32(key) % _BUCKETS].partition(b"\t%b\0" % key)[2]
        return entries.partition(b"\t")[0].decode() if entries else ""

    return listed


def _convert(lang: str, path: Path) -> bytes:
    """A hash table with a line for each bucket, saved at `path` if that can be written."""
    buckets = [bytearray() for _ in range(_BUCKETS)]
    for form, lemma in DefaultDictionaryFactory().get_dictionary(lang).items():
        buckets[crc32(form.encode()) % _BUCKETS] += f"\t{form}\0{lemma}".encode()
    table = b"\n".join(buckets)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            Path(scratch, "table").write_bytes(table)
            Path(scratch, "table").replace(path)
    return table
