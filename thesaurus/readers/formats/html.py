"""Web pages, without their code and navigation."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import webencodings
from lxml import etree

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.languages import document_language
from thesaurus.readers.segments import document_reading
from thesaurus.readers.text import declared_encoding, read_text
from thesaurus.readers.xml import Element

_CHARSET = re.compile(r"""(?i)<(?:meta\b[^<>]*?charset|\?xml[^<>]*?encoding)\s*=\s*["']?([\w-]+)""")
_INLINE = """
    a abbr acronym b bdi bdo big cite data dfn em font i ins label mark nobr q ruby s small span
    strong sub time u wbr
""".split()
_CODE = ("code", "kbd", "samp", "tt", "var", "math", "img")
_INLINE_BUT_NOT_TEXT = ("del", "rp", "rt", "sup")
_NOT_TEXT = """
    head script style noscript template pre svg iframe object nav aside footer menu button select
    textarea
""".split()
_NAVIGATION = set(
    """
    navigation banner contentinfo search complementary nav navbar menu sidebar sphinxsidebar
    breadcrumb breadcrumbs footer pagination toc toctree-wrapper indextable sig linenos
    """.split()
)
_HIDDEN = re.compile(r"display:\s*none")
_CODE_WITH_ENDING = re.compile(r"\{\}(?:['’]?[a-z]{1,3}\b)?")  # as in "two `dict`s"


def read(spec: SourceSpec) -> OpenedSource:
    path = spec.paths[0]
    label = spec.encoding or declared_encoding(path, _CHARSET)
    as_browsers_do = None if spec.encoding else webencodings.lookup(label or "")
    encoding = as_browsers_do.codec_info.name if as_browsers_do else label
    page = parse(read_text(path, encoding), path)
    lang = document_language(spec, page.get("lang") or page.get("xml:lang"))
    return document_reading(spec, lang, paragraphs(page))


def parse(html: str, path: Path) -> Element:
    """The root of a page, however faulty its markup."""
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    root = etree.fromstring(html.encode(), parser) if html.strip() else None
    log: Any = parser.error_log
    if any("depth" in error.message for error in log):  # the parser has dropped the rest
        raise ThesaurusError(f"{path}: its elements nest too deeply. Save it as plain text.")
    return etree.Element("html") if root is None else root


def paragraphs(page: Element) -> Iterator[tuple[int, str]]:
    """Each block of text with its line. One that is nothing but links is navigation."""
    main = page.xpath("//main | //*[@role='main']")
    walk = etree.iterwalk(main[0] if len(main) == 1 else page, events=("start", "end"))
    parts: list[str] = []
    line, links, is_prose = 0, 0, False
    element: Element
    for event, element in walk:
        tag, text = element.tag, element.text if event == "start" else element.tail
        if tag not in (*_INLINE, *_CODE, *_INLINE_BUT_NOT_TEXT, "br"):
            if is_prose:
                yield line, _CODE_WITH_ENDING.sub("{}", "".join(parts))
            parts, is_prose = [], False
            marked = element.get("data-line", "")  # by the Markdown reader
            line = int(marked) if marked.isdecimal() else element.sourceline or line
        if tag == "a" and element.get("href") and not re.fullmatch(r"h\d", element.getparent().tag):
            links += 1 if event == "start" else -1
        if event == "start" and (tag in _CODE or _is_left_out(element)):
            walk.skip_subtree()
            parts.append("{}" if tag in _CODE else "")
        elif text or tag == "br":
            parts += " " * (tag == "br"), text or ""
            is_prose = is_prose or (not links and any(map(str.isalpha, text or "")))
    if is_prose:
        yield line, "".join(parts)


def _is_left_out(element: Element) -> bool:
    tag, classes = element.tag, element.get("class", "").split()
    if (
        tag in _NOT_TEXT
        or tag in _INLINE_BUT_NOT_TEXT
        or "headerlink" in classes
        or "math" in classes
    ):
        return True
    if tag == "header":  # the site's, and not an article's
        return next(element.iterancestors("article", "main", "section"), None) is None
    if element.get("hidden") is not None or _HIDDEN.search(element.get("style", "")):
        return True
    names = {*classes, element.get("role"), element.get("id") if tag in ("div", "ul") else None}
    return tag not in (*_INLINE, "html", "body") and not _NAVIGATION.isdisjoint(names)
