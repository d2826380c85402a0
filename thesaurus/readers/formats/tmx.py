"""Translation memories in TMX 1.1 to 1.4."""

from collections.abc import Iterator
from functools import partial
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
    return memory_reading(spec, units, source, partial(inline_text, codes=_CODES))


def _units(elements: Iterator[Element]) -> Iterator[Unit]:
    for number, tu in enumerate((e for e in elements if e.tag.endswith("tu")), 1):
        segs = {}
        for tuv in tu:
            if tag := tuv.get(XML_LANG) or tuv.get("lang"):
                for child in tuv:
                    if tag not in segs and child.tag.endswith("seg"):
                        segs[tag] = child
        yield Unit(tu.get("tuid") or number, tuple(segs), list(segs.values()))
