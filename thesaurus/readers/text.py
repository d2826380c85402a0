"""Files in, lines of text out, whatever their compression and encoding."""

import codecs
import io
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO

import webencodings
from xopen import xopen

from thesaurus.errors import ThesaurusError

MAX_LINE_LENGTH = 1_000_000
BLOCK_SIZE = 1 << 16


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """The file's lines in NFC, without their ends. Only LF, CRLF and CR end a line."""
    return decode_lines(read_blocks(path), str(path), encoding)


def read_head(path: Path, encoding: str | None = None) -> str:
    """The start of a file, good enough to recognise its format."""
    head: str = webencodings.decode(next(read_blocks(path), b""), _codec(encoding), "replace")[0]
    return head.replace("\r\n", "\n").replace("\r", "\n")


def read_blocks(path: Path) -> Iterator[bytes]:
    require_file(path)
    try:
        yield from stream_blocks(xopen(path, "rb", threads=0))
    except PermissionError as error:
        raise ThesaurusError(f"{path}: permission denied. Make the file readable.") from error
    except Exception as error:  # each decompressor that xopen may pick has errors of its own
        raise damaged(path, error) from error


def stream_blocks(opened: AbstractContextManager[IO[bytes]]) -> Iterator[bytes]:
    with opened as stream:
        while block := stream.read(BLOCK_SIZE):
            yield block


def damaged(path: Path, error: Exception) -> ThesaurusError:
    return ThesaurusError(
        f"{path}: the file is damaged, cut short or not compressed as its name says ({error}). "
        "Copy or download it again."
    )


def require_file(path: Path) -> None:
    try:
        if path.is_dir():
            raise ThesaurusError(f"{path} is a directory. Name the files in it, one source a time.")
        if not path.exists():
            raise ThesaurusError(f"{path}: no such file. Check the path.")
        if not path.is_file():
            raise ThesaurusError(f"{path} is a pipe or a device. Save its text to a file first.")
    except OSError as error:
        raise ThesaurusError(f"{path}: {error.strerror}. Check the path.") from error


def decode_lines(blocks: Iterable[bytes], origin: str, encoding: str | None) -> Iterator[str]:
    unfinished = ""
    finished = 0
    for text in decode_blocks(blocks, origin, encoding):
        whole, line_end, unfinished = (unfinished + text).rpartition("\n")
        if line_end:
            lines = unicodedata.normalize("NFC", whole).split("\n")
            finished += len(lines)
            yield from lines
        if len(unfinished) > MAX_LINE_LENGTH:
            raise ThesaurusError(
                f"{origin}, line {finished + 1}: no line end in {MAX_LINE_LENGTH:,} characters. "
                "Put one sentence or paragraph on each line."
            )
    if unfinished:
        yield unicodedata.normalize("NFC", unfinished)


def decode_blocks(blocks: Iterable[bytes], origin: str, encoding: str | None) -> Iterator[str]:
    """Text with LF line ends. A byte-order mark outranks `encoding`."""
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    try:
        for decoded in webencodings.iter_decode(blocks, _codec(encoding), "strict")[0]:
            text = newlines.decode(decoded)
            if text.count("\0") > max(2, len(text) // 100):
                raise ThesaurusError(
                    f"{origin}, line {line + text.count(chr(10), 0, text.index(chr(0)))}: "
                    "NUL bytes, so this is not plain text. Save it as UTF-8 text or, if it is "
                    "UTF-16 with no byte-order mark, give --encoding utf-16-le."
                )
            line += text.count("\n")
            yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            readable = error.object[: error.start].decode(error.encoding, "replace")
            line += newlines.decode(readable, final=True).count("\n")
        raise ThesaurusError(
            f"{origin}, line {line}: the bytes are not valid {encoding or 'UTF-8'}. "
            "Name the file's encoding with --encoding (such as cp1252), or save it as UTF-8."
        ) from error
    yield newlines.decode("", final=True)


def _codec(encoding: str | None) -> webencodings.Encoding:
    name = encoding or "utf-8"
    try:
        "a".encode(name, "replace")  # also refuses codecs that are not for files, such as hex
    except (LookupError, ValueError) as error:
        raise ThesaurusError(
            f"Unknown encoding {name!r}. Give --encoding a name such as utf-8, cp1252 or gb18030."
        ) from error
    return webencodings.Encoding(name, codecs.lookup(name))
