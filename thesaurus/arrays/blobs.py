"""Named arrays as one compressed blob: a zstd frame around NumPy's .npz, with no pickles."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from zipfile import BadZipFile

import numpy as np
import zstandard

from thesaurus.errors import ThesaurusError


def pack(arrays: Mapping[str, Any]) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return zstandard.compress(buffer.getbuffer(), 1)


def unpack(blob: bytes) -> dict[str, np.ndarray]:
    with intact(), np.load(io.BytesIO(zstandard.decompress(blob)), allow_pickle=False) as archive:
        return dict(archive)


@contextmanager
def intact() -> Iterator[None]:
    """Turn the errors of reading a blob into a message that the file is damaged."""
    try:
        yield
    except (zstandard.ZstdError, BadZipFile, ValueError, LookupError, EOFError, TypeError) as error:
        raise ThesaurusError("The file is damaged. Copy it again, or restore a backup.") from error


def from_strings(strings: Sequence[str]) -> np.ndarray:
    return np.frombuffer("\n".join([*strings, ""]).encode(), np.uint8)


def to_strings(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]
