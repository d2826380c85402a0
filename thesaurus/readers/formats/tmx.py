"""Translation memories in TMX 1.1 to 1.4."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from pathlib import Path

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.languages import (
    choose_languages,
    covers,
    language_of,
    normal_tag,
    require_language,
)
from thesaurus.readers.segments import text_reading
from thesaurus.readers.xml import XML_LANG, Element, inline_text, local_name, stream_elements

Unit = dict[str, Element]  # the first <seg> for each language tag
_CODES = ("bpt", "ept", "ph", "it", "ut")
_UNITS_SURVEYED = 1_000
_normal_tag = lru_cache(maxsize=1024)(normal_tag)


def read(spec: SourceSpec) -> OpenedSource:
    langs = tuple(map(require_language, spec.langs)) or _languages_in(spec)
    wanted = tuple(map(normal_tag, spec.langs)) or langs
    choose_languages(spec, langs)
    skipped: Counter[str] = Counter()
    return text_reading(spec, langs, _rows(spec, wanted, skipped), skipped)


def _units(spec: SourceSpec) -> Iterator[Unit]:
    for tu in stream_elements(spec.paths[0], spec.encoding, ["tu"]):
        unit: Unit = {}
        for tuv in tu:
            tag = tuv.get(XML_LANG) or tuv.get("lang")
            for child in tuv:
                if tag and local_name(child) == "seg":
                    unit.setdefault(_normal_tag(tag), child)
        yield unit


def _languages_in(spec: SourceSpec) -> tuple[str, ...]:
    """The two languages, in order of appearance. `_rows` notices if a third comes later."""
    tags: dict[str, None] = {}
    units = _units(spec)
    while len(_codes(tags)) < 2 and (batch := [*map(tuple, islice(units, _UNITS_SURVEYED))]):
        tags |= dict.fromkeys(chain.from_iterable(batch))
    if len(_codes(tags)) != 2 or not all(map(language_of, tags)):
        raise _no_single_pair(spec.paths[0], tags)
    return _codes(tags)


def _codes(tags: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(tag.partition("-")[0] for tag in tags))


def _rows(spec: SourceSpec, wanted: tuple[str, ...], skipped: Counter[str]) -> Iterator[list[str]]:
    seen: set[str] = set()
    found_any = False
    for unit in _units(spec):
        if not seen.issuperset(unit):
            seen.update(unit)
            if not spec.langs and len(_codes(seen)) > 2:
                raise _no_single_pair(spec.paths[0], seen)
        segs = [seg for tag in wanted if (seg := _variant(unit, tag)) is not None]
        if len(segs) == len(wanted):
            found_any = True
            yield [inline_text(seg, _CODES) for seg in segs]
        else:
            skipped["untranslated"] += 1
    if not found_any:
        raise ThesaurusError(
            f"{spec.paths[0]}: no unit has {' and '.join(wanted)}. Its languages are "
            f"{_listed(seen) or 'none'}; pick two with --lang."
        )


def _variant(unit: Unit, wanted: str) -> Element | None:
    if wanted in unit:
        return unit[wanted]
    return next((seg for tag, seg in unit.items() if covers(wanted, tag)), None)


def _listed(tags: Iterable[str]) -> str:
    """Tags as they are usually written: en-GB."""
    parts = (tag.partition("-") for tag in sorted(tags))
    return ", ".join(code + dash + region.upper() for code, dash, region in parts)


def _no_single_pair(path: Path, tags: Iterable[str]) -> ThesaurusError:
    known = [code for code in _codes(sorted(tags)) if language_of(code)]
    if not tags:
        return ThesaurusError(f"{path} has no translation units. Export the memory again as TMX.")
    if len(known) >= 2:
        return ThesaurusError(
            f"{path} has more than two languages: {_listed(tags)}. "
            f"Pick two with --lang, such as --lang {known[0]},{known[1]}."
        )
    problem = (
        "the same language throughout"
        if len(_codes(tags)) == 1
        else "a language with no ISO 639-1 code"
    )
    return ThesaurusError(
        f"{path} has {problem}: {_listed(tags)}. Synonyms are learned from two different "
        f"languages; to add one side as monolingual text, give --lang {(known or ['en'])[0]}."
    )
