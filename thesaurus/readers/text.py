"""Files in, lines of text out, whatever their compression and encoding."""

import codecs
import io
import os
import re
import sys
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, Any

import webencodings
from xopen import xopen

from thesaurus.errors import ThesaurusError
from thesaurus.readers.registry import COMPRESSION

MEGABYTE = 1 << 20
MAX_LINE_LENGTH = 1_000_000
MAX_WHOLE_SIZE = 250 * MEGABYTE  # of what is held in memory: a document, a workbook, a pipe
MAX_PACKING = 100  # text packs to about a fifth, so a larger file that unpacks more is not text
BLOCK_SIZE = 1 << 16
_PACKED = (b"\x1f\x8b", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")


class Piped(type(Path())):  # type: ignore[misc]
    """Standard input or a pipe, kept so that it can be read twice."""

    content: bytes

    def open(self, *_: Any) -> IO[bytes]:
        return io.BytesIO(self.content)


def rereadable(path: Path) -> Path:
    """The path itself, unless it is a pipe, or "-" for standard input."""
    is_stdin = str(path) == "-"
    if not (is_stdin or (os.path.exists(path) and path.is_fifo())):  # noqa: PTH110
        return path
    if is_stdin and (not sys.stdin or sys.stdin.isatty()):
        raise ThesaurusError("Nothing is piped to standard input. Pipe text in, or name a file.")
    piped = Piped("stdin" if is_stdin else path)
    stream = nullcontext(sys.stdin.buffer) if is_stdin else path.open("rb")
    piped.content = b"".join(limited(stream_blocks(stream), piped, MAX_WHOLE_SIZE))
    return piped


def absolute(path: Path) -> Path:
    """The path from the root, with the names of its links kept."""
    return path if isinstance(path, Piped) else Path(os.path.normpath(path.absolute()))


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """The file's lines in NFC, without their ends."""
    return decode_lines(read_blocks(path), str(path), encoding)


def read_text(path: Path, encoding: str | None) -> str:
    """A whole document, whose lines may be of any length."""
    blocks = limited(read_blocks(path), path, MAX_WHOLE_SIZE)
    return "".join(decode_blocks(blocks, str(path), encoding))


def read_head(path: Path, encoding: str | None = None) -> str:
    """The start of a file, good enough to recognise its format."""
    head: str = webencodings.decode(next(_unpack(path), b""), _codec(encoding), "replace")[0]
    return head if "\n" in head and "\r" not in head else "\n".join(_split(head, _line_end(head)))


def declared_encoding(path: Path, declaration: re.Pattern[str]) -> str | None:
    """The encoding that a file names. One that says UTF-16 has a byte-order mark, or is wrong."""
    declared = declaration.search(read_head(path))
    return declared[1] if declared and not re.match("(?i)utf-?16|unicode", declared[1]) else None


def read_blocks(path: Path) -> Iterator[bytes]:
    """The file's bytes, unpacked if it is compressed."""
    blocks = _unpack(path)
    first, limit = next(blocks, b""), unpacking_limit(path)
    if len(first) == BLOCK_SIZE > MAX_PACKING * len(zlib.compress(first)):
        for _ in limited(_unpack(path), path, limit):  # refuse it before its lines are worked on
            pass
    yield first
    yield from limited(blocks, path, limit)


def unpacking_limit(path: Path) -> int:
    size = len(path.content) if isinstance(path, Piped) else path.stat().st_size
    return max(MAX_WHOLE_SIZE, MAX_PACKING * size)


def limited(blocks: Iterable[bytes], path: Path, limit: int) -> Iterator[bytes]:
    size = 0
    for block in blocks:
        if (size := size + len(block)) > limit:
            raise too_large(path, limit)
        yield block


def too_large(path: Path, limit: int) -> ThesaurusError:
    return ThesaurusError(
        f"{path}: it holds more than the limit of {limit // MEGABYTE:,} MB. "
        "Save its text as a plain file of lines or TSV, and add that."
    )


def _unpack(path: Path) -> Iterator[bytes]:
    require_file(path)
    try:
        packing: Any = path.suffix[1:] if path.suffix in COMPRESSION else None
        with path.open("rb") as raw:
            is_packed = packing or raw.read(6).startswith(_PACKED)  # asking xopen is slower
            raw.seek(0)
            stream = xopen(raw, "rb", threads=0, format=packing) if is_packed else raw
            yield from stream_blocks(stream)
    except Exception as error:  # each decompressor that xopen may pick has errors of its own
        raise damaged(path, error) from error


def stream_blocks(opened: AbstractContextManager[IO[bytes]]) -> Iterator[bytes]:
    with opened as stream:
        while block := stream.read(BLOCK_SIZE):
            yield block


def damaged(path: Path, error: Exception) -> ThesaurusError:
    if isinstance(error, PermissionError):
        return ThesaurusError(f"{path}: permission denied. Make the file readable.")
    return ThesaurusError(
        f"{path}: the file is damaged, cut short or not what its name says ({error}). "
        "Copy or download it again."
    )


def require_file(path: Path) -> None:
    try:
        if not (isinstance(path, Piped) or path.is_file()):
            problem = "this is not a file" if path.exists() else "no such file"
            raise ThesaurusError(f"{path}: {problem}. Check the path.")
    except OSError as error:
        raise ThesaurusError(f"{path}: {error.strerror}. Check the path.") from error


def decode_lines(blocks: Iterable[bytes], origin: str, encoding: str | None) -> Iterator[str]:
    """Lines in NFC. LF or CRLF ends one; a lone CR does so only in a file with no LF."""
    unfinished, end, finished = "", "", 0
    for text in decode_blocks(blocks, origin, encoding):
        unfinished += text
        if not end and ("\n" in text or len(unfinished) > MAX_LINE_LENGTH):
            end = _line_end(unfinished)
        if end:
            whole, line_end, unfinished = unfinished.rpartition(end)
            lines = _split(whole + line_end, end)[:-1]
            finished += len(lines)
            yield from lines
        if len(unfinished) > MAX_LINE_LENGTH:
            raise ThesaurusError(
                f"{origin}, line {finished + 1}: no line end in {MAX_LINE_LENGTH:,} characters. "
                "Put one sentence or paragraph on each line."
            )
    lines = _split(unfinished, end or "\r")
    yield from lines if lines[-1] else lines[:-1]


def _line_end(start: str) -> str:
    return "\n" if "\n" in start else "\r"


def _split(text: str, end: str) -> list[str]:
    if "\r" in text and end == "\n":
        text = text.replace("\r\n", "\n").replace("\r", " ")
    return unicodedata.normalize("NFC", text).split(end)


def decode_blocks(blocks: Iterable[bytes], origin: str, encoding: str | None) -> Iterator[str]:
    """Text, a block at a time. A byte-order mark outranks `encoding`."""
    line = 1
    try:
        for text in webencodings.iter_decode(blocks, _codec(encoding), "strict")[0]:
            if "\0" in text and text.count("\0") > max(2, len(text) // 100):
                raise ThesaurusError(
                    f"{origin}, line {line + text.count(chr(10), 0, text.index(chr(0)))}: "
                    "NUL bytes, so this is not plain text. Save it as UTF-8 text or, if it is "
                    "UTF-16 with no byte-order mark, give --encoding utf-16-le."
                )
            line += text.count("\n")
            yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].decode(error.encoding, "replace").count("\n")
        raise ThesaurusError(
            f"{origin}, line {line}: the bytes are not valid {encoding or 'UTF-8'}. "
            "Name the file's encoding with --encoding (such as cp1252), or save it as UTF-8."
        ) from error


def _codec(encoding: str | None) -> webencodings.Encoding:
    name = encoding or "utf-8"
    try:
        "a".encode(name, "replace")  # also refuses codecs that are not for files, such as hex
    except (LookupError, ValueError) as error:
        raise ThesaurusError(
            f"Unknown encoding {name!r}. Give --encoding a name such as utf-8, cp1252 or gb18030."
        ) from error
    return webencodings.Encoding(name, codecs.lookup(name))
