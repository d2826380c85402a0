"""Translation memories in TMX 1.1 to 1.4."""

from collections.abc import Iterator
from itertools import chain

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.readers.memories import Unit, memory_reading
from thesaurus.readers.xml import XML_LANG, Element, inline_text, stream_elements

_CODES = ("bpt", "ept", "ph", "it", "ut")


def read(spec: SourceSpec) -> list[OpenedSource]:
    elements = stream_elements(spec.paths[0], spec.encoding, ["tu", "header"])
    first = next(elements, None)
    source = "" if first is None else first.get("srclang", "")
    units = _units(chain([] if first is None else [first], elements))
    return memory_reading(spec, units, source)


def _units(elements: Iterator[Element]) -> Iterator[Unit]:
    for number, tu in enumerate(filter(lambda e: e.tag.endswith("tu"), elements), 1):
        texts = {}
        for tuv in tu:
            if (tag := tuv.get(XML_LANG) or tuv.get("lang")) and tag not in texts and len(tuv):
                seg = tuv[-1] if tuv[-1].tag.endswith("seg") else tuv.find("{*}seg")
                if seg is not None:
                    texts[tag] = inline_text(seg, _CODES) if len(seg) else seg.text or ""
        yield tu.get("tuid") or number, tuple(texts), [*texts.values()]
