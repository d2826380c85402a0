"""Named arrays as one compressed blob: a zstd frame around NumPy's .npz, with no pickles."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import zstandard


def pack(arrays: Mapping[str, Any]) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return zstandard.compress(buffer.getbuffer(), 1)


def unpack(blob: bytes) -> dict[str, np.ndarray]:
    with np.load(io.BytesIO(zstandard.decompress(blob)), allow_pickle=False) as archive:
        return dict(archive)


def from_strings(strings: Sequence[str]) -> np.ndarray:
    return np.frombuffer("\n".join([*strings, ""]).encode(), np.uint8)


def to_strings(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]
