"""Word documents as they read with their changes accepted, without code and tables of contents."""

import re
from collections.abc import Iterator

from docx import Document
from docx.oxml.ns import qn

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.readers.archives import open_zip
from thesaurus.readers.languages import document_language
from thesaurus.readers.segments import document_reading
from thesaurus.readers.xml import Element

_CHARACTERS = {qn(f"w:{name}"): " " for name in ("tab", "br", "cr")} | {qn("w:noBreakHyphen"): "-"}
_GONE = (qn("w:del"), qn("w:moveFrom"), "{*}Fallback")  # the last repeats a text box
_NOT_PROSE = re.compile(r"(?i)^(?:toc|contents) ?\d|\bcode\b|preformatted|verbatim")


def read(spec: SourceSpec) -> OpenedSource:
    lang = document_language(spec)  # Word's own label is more often the template's
    with open_zip(spec.paths[0]), spec.paths[0].open("rb") as raw:
        document = Document(raw)
        left_out = {s.style_id for s in document.styles if _NOT_PROSE.search(s.name or "")}
    paragraphs = enumerate(document.element.iter(qn("w:p")), 1)
    texts = ((at, "".join(_pieces(p, left_out))) for at, p in paragraphs if p.style not in left_out)
    return document_reading(spec, lang, texts)


def _pieces(paragraph: Element, left_out: set[str]) -> Iterator[str]:
    for run in paragraph.iter(qn("w:r")):
        is_own = next(run.iterancestors(qn("w:p"))) is paragraph  # not a text box's
        if not is_own or next(run.iterancestors(*_GONE), None) is not None:
            continue
        if run.style in left_out:
            yield "{}"
        elif run.find(f"{qn('w:rPr')}/{qn('w:vanish')}") is None:
            for child in run:
                yield child.text or "" if child.tag == qn("w:t") else _CHARACTERS.get(child.tag, "")
