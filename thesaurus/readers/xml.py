"""Streams XML in constant memory. Nothing outside the file is fetched or expanded."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from thesaurus.errors import ThesaurusError
from thesaurus.readers.text import decode_blocks, read_blocks

Element = Any  # lxml's stubs type every text and attribute as str or bytes
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
MEGABYTE = 1 << 20
_BYTES_PER_NODE = 120  # what libxml2 spends on a tag, however short
_BREAKING_CODE = re.compile(r"(?i)</?(?:br|p|li|div|td)\b|\\(?:n|t|line|par|tab)\b|^\s+$")


def stream_elements(
    path: Path, encoding: str | None, names: Collection[str], max_element_size: int = 8 * MEGABYTE
) -> Iterator[Element]:
    """Each complete element with one of these names, in any namespace.

    An element lasts until the next is asked for. Its ancestors keep their attributes.
    """
    options: dict[str, Any] = {
        "tag": [f"{{*}}{name}" for name in names],
        "encoding": "utf-8" if encoding else None,
        "resolve_entities": "internal",
        "no_network": True,
        "remove_comments": True,
        "remove_pis": True,
        # Lifts libxml2's limit of 10 MB on a text, but not its limit on entity expansion.
        "huge_tree": max_element_size > 10 * MEGABYTE,
    }
    parser = etree.XMLPullParser(events=("end",), **options)
    blocks = read_blocks(path)
    if encoding:  # libxml2 knows fewer names for encodings than Python does
        blocks = (text.encode() for text in decode_blocks(blocks, str(path), encoding))
    pending, line = 0, 1
    try:
        for block in blocks:
            parser.feed(block)
            pending += len(block) + _BYTES_PER_NODE * block.count(b"<")
            element: Element
            for _, element in parser.read_events():
                pending, line = 0, element.sourceline
                yield element
                _forget(element)
            if pending > max_element_size:
                raise ThesaurusError(
                    f"{path}, after line {line}: no <{next(iter(names))}> ends within "
                    f"{max_element_size // MEGABYTE} MB. Export the file again, in segments."
                )
        parser.close()
        yield from (element for _, element in parser.read_events())
    except etree.XMLSyntaxError as error:
        raise _malformed(path, error) from error


def _forget(element: Element) -> None:
    element.clear()
    while (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]
        element = parent


def _malformed(path: Path, error: Any) -> ThesaurusError:
    cause = re.sub(r", (?:see xml\w+\.?, )?line \d+, column \d+", "", " ".join(error.msg.split()))
    fix = "Correct that line or export the file again."
    if re.search("(?i)encod|UTF-8", cause):
        fix = "Name the file's encoding with --encoding (such as cp1252), or save it as UTF-8."
    elif "amplification" in cause:
        fix = "Its entities expand without bound; export it without them."
    return ThesaurusError(f"{path}, line {error.lineno or 1}: not valid XML ({cause}). {fix}")


def local_name(element: Element) -> str:
    name: str = element.tag.rpartition("}")[2]
    return name


def inline_text(element: Element, codes: Collection[str]) -> str:
    """An element's text, without the inline elements that hold the document's own codes."""
    parts = [element.text or ""]
    for child in element:
        if local_name(child) in codes:
            parts.append(_stand_in(child))
        elif child.get("mtype") != "x-sdl-deleted":  # a tracked change
            parts.append(inline_text(child, codes))
        parts.append(child.tail or "")
    return "".join(parts)


def _stand_in(code: Element) -> str:
    """Formatting can start inside a word; a variable, an image or a line break cannot."""
    if local_name(code) in ("ph", "x", "cp"):
        return "{}"  # a placeholder, which the cleaner takes out and tidies after
    return " " if _BREAKING_CODE.search(code.text or "") else ""
