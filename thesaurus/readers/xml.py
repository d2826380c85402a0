"""Streams XML in constant memory. Nothing outside the file is fetched or expanded."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

from lxml import etree

from thesaurus.errors import ThesaurusError
from thesaurus.readers.text import (
    MEGABYTE,
    declared_encoding,
    decode_blocks,
    read_blocks,
    read_head,
)

Element = Any  # lxml's stubs type every text and attribute as str or bytes
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_BYTES_PER_NODE = 120  # what libxml2 spends on a tag, however short
_ENCODING = re.compile(r"""\A\s*<\?xml[^<>]*?encoding\s*=\s*["']([\w.:-]+)""")
_NOT_ESCAPED = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(#\d{1,7};|#x[\dA-Fa-f]{1,6};|[\w.-]+;)?")
_NOT_A_TAG = re.compile(r"<(?=[\s\d=<>.,%-])")
_ILLEGAL = [chr(code) for code in (*range(32), 0xFFFE, 0xFFFF) if chr(code) not in "\t\n\r"]
_REPLACEMENTS = dict.fromkeys(map(ord, _ILLEGAL), " ") | {0x1E: "-", 0x1F: ""}  # Word's hyphens
_BREAKING_CODE = re.compile(r"(?i)</?(?:br|p|li|div|td)\b|\\(?:n|t|line|par|tab)\b|^\s+$")


def stream_elements(
    path: Path, encoding: str | None, names: Collection[str], max_element_size: int = 8 * MEGABYTE
) -> Iterator[Element]:
    """Each complete element with one of these names, in any namespace.

    An element lasts until the next is asked for. Its ancestors keep their attributes.
    """
    options: dict[str, Any] = {
        "tag": [f"{{*}}{name}" for name in names],
        "encoding": "utf-8",
        "recover": True,  # from an undeclared prefix; `_check` still refuses what is fatal
        "resolve_entities": "internal",
        "no_network": True,
        "remove_comments": True,
        "remove_pis": True,
        # Lifts libxml2's limit of 10 MB on a text, but not its limit on entity expansion.
        "huge_tree": max_element_size > 10 * MEGABYTE,
    }
    parser = etree.XMLPullParser(events=("end",), **options)
    pending, line = 0, 1
    try:
        for block in _repaired_blocks(path, encoding):
            parser.feed(block)
            _check(parser, path)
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
        _check(parser, path)
        yield from (element for _, element in parser.read_events())
    except etree.XMLSyntaxError as error:
        raise _malformed(path, error.msg, error.lineno) from error


def _repaired_blocks(path: Path, encoding: str | None) -> Iterator[bytes]:
    encoding = encoding or declared_encoding(path, _ENCODING)
    entities = {f"{name};" for name in re.findall(r"<!ENTITY\s+(\S+)", read_head(path, encoding))}
    held, is_start = "", True
    for text in decode_blocks(read_blocks(path), str(path), encoding):
        text = text.lstrip() if is_start else held + text
        is_start = is_start and not text
        cut = max(text.rfind("&", -40), text.rfind("<", -1))  # it may end in the next block
        text, held = (text, "") if cut < 0 else (text[:cut], text[cut:])
        yield repair(text, entities).encode()
    yield held.encode()


def repair(xml: str, entities: Collection[str] = ()) -> str:
    """Escape what tools forget to: a bare & or <, HTML's entities and control characters.

    The result is in NFC.
    """

    def escaped(reference: re.Match[str]) -> str:
        name = reference[1] or ""
        if not name.startswith("#"):
            return reference[0] if name in entities else f"&amp;{name}"
        code = int(name[2:-1], 16) if name[1] == "x" else int(name[1:-1])
        is_character = code < 0x110000 and not 0xD800 <= code < 0xE000
        return _REPLACEMENTS.get(code, reference[0]) if is_character else " "

    xml = _NOT_A_TAG.sub("&lt;", _NOT_ESCAPED.sub(escaped, xml))
    if any(control in xml for control in _ILLEGAL):  # far quicker than a regular expression
        xml = xml.translate(_REPLACEMENTS)
    return unicodedata.normalize("NFC", xml)


def _check(parser: Any, path: Path) -> None:
    for error in parser.feed_error_log:
        if error.level_name != "WARNING" and error.domain_name != "NAMESPACE":
            raise _malformed(path, error.message, error.line)


def _forget(element: Element) -> None:
    element.clear()
    while (parent := element.getparent()) is not None:
        while element.getprevious() is not None:
            del parent[0]
        element = parent


def _malformed(path: Path, message: str, line: int | None) -> ThesaurusError:
    cause = re.sub(r",? see xml\w+\.?|, line \d+, column \d+", "", " ".join(message.split()))
    fix = "Correct that line or export the file again."
    if "amplification" in cause:
        fix = "Its entities expand without bound; export it without them."
    return ThesaurusError(f"{path}, line {line or 1}: not valid XML ({cause}). {fix}")


def local_name(element: Element) -> str:
    name: str = element.tag.rpartition("}")[2]
    return name


def attributes(element: Element) -> dict[str, str]:
    """An element's attributes by their names alone, whether or not their prefix is declared."""
    return {re.split("[}:]", name)[-1]: value for name, value in element.attrib.items()}


def inline_text(element: Element, codes: Collection[str]) -> str:
    """An element's text, without the inline elements that hold the document's own codes."""
    parts = [element.text or ""]
    for child in element:
        if local_name(child) in codes:
            parts.append(_stand_in(child))
        elif not _is_deleted(child):
            parts.append(inline_text(child, codes))
        parts.append(child.tail or "")
    return "".join(parts)


def _is_deleted(mark: Element) -> bool:
    """Whether it is a tracked deletion of Trados or memoQ."""
    return mark.get("mtype") == "x-sdl-deleted" or attributes(mark).get("tctype") == "del"


def _stand_in(code: Element) -> str:
    """Formatting can start inside a word; a variable, an image or a line break cannot."""
    if local_name(code) in ("ph", "x", "cp"):
        return "{}"  # a placeholder, which the cleaner takes out and tidies after
    return " " if _BREAKING_CODE.search(code.text or "") else ""
