"""XLIFF 1.x and 2.x, and dialects such as Trados's SDLXLIFF."""

from collections import Counter
from collections.abc import Iterator

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.languages import choose_languages, covers, language_of, normal_tag
from thesaurus.readers.segments import text_reading
from thesaurus.readers.xml import MEGABYTE, XML_LANG, Element, inline_text, stream_elements

Tags = tuple[str, str]  # source and target language as declared; "" where there is none
_CODES = ("bpt", "ept", "ph", "it", "x", "bx", "ex", "sc", "ec", "cp")
_MAX_HEADER_SIZE = 200 * MEGABYTE  # Trados embeds the whole original document
_DONE = ("translated", "reviewed", "final", "signed-off")
_NOT_BEGUN = ("new", "initial", "needs-translation")
_SDL_DOUBTFUL = ("Draft", "RejectedTranslation", "RejectedSignOff")


def read(spec: SourceSpec) -> OpenedSource:
    declared = _declared_pairs(spec)
    chosen = _choose(spec, declared)
    langs = choose_languages(spec, chosen[0])
    skipped: Counter[str] = Counter()
    return text_reading(spec, langs, _rows(spec, chosen, skipped), skipped)


def _units(spec: SourceSpec) -> Iterator[Element]:
    return stream_elements(spec.paths[0], spec.encoding, ["trans-unit", "unit"], _MAX_HEADER_SIZE)


def _tags(unit: Element) -> Tags:
    source = target = ""
    for ancestor in unit.iterancestors("{*}file", "{*}xliff"):
        source = source or ancestor.get("source-language") or ancestor.get("srcLang", "")
        target = target or ancestor.get("target-language") or ancestor.get("trgLang", "")
    if not target and (element := unit.find("{*}target")) is not None:
        target = element.get(XML_LANG, "")
    return source, target


def _declared_pairs(spec: SourceSpec) -> list[Tags]:
    """The language pairs of units with a translation. Each <file> may have its own."""
    pairs: dict[Tags, None] = {}
    units = 0
    for unit in _units(spec):
        units += 1
        if any(target.strip() for _, target, _ in _segments(unit)):
            pairs[_tags(unit)] = None
    if not pairs:
        raise ThesaurusError(
            f"{spec.paths[0]}: nothing is translated (0 of {units} units have a target). "
            "Add the file once it has been translated."
        )
    return list(pairs)


def _choose(spec: SourceSpec, declared: list[Tags]) -> list[Tags]:
    def fits(tags: Tags) -> bool:
        return all(
            any(covers(normal_tag(wanted), normal_tag(tag)) for tag in tags)
            for wanted in spec.langs
        )

    chosen = [tags for tags in declared if fits(tags)] or declared
    if len({tuple(map(language_of, tags)) for tags in chosen}) > 1:
        listed = ", ".join(f"{source or '?'} to {target or '?'}" for source, target in chosen)
        raise ThesaurusError(
            f"{spec.paths[0]} has several language pairs: {listed}. Pick one with --lang, or "
            "export each direction by itself."
        )
    return chosen


def _rows(spec: SourceSpec, chosen: list[Tags], skipped: Counter[str]) -> Iterator[tuple[str, str]]:
    for unit in _units(spec):
        is_chosen = _tags(unit) in chosen
        for source, target, doubt in _segments(unit):
            if not target.strip() or not _is_translatable(unit):
                skipped["untranslated"] += 1
            elif doubt or not is_chosen:
                skipped[doubt or "in other languages"] += 1
            else:
                yield source, target


def _is_translatable(unit: Element) -> bool:
    settings = (element.get("translate") for element in (unit, *unit.iterancestors()))
    return next(filter(None, settings), "yes") != "no"


def _segments(unit: Element) -> Iterator[tuple[str, str, str | None]]:
    """Source, target and the reason, if any, not to trust the target."""
    for segment in unit.findall("{*}segment") or [unit]:
        target = segment.find("{*}target")
        doubt = _doubt(segment, target)
        sources, targets = _marked(segment.find("{*}seg-source")), _marked(target)
        if not (sources and targets):
            yield _text(segment.find("{*}source")), _text(target), doubt
            continue
        levels = {seg.get("id"): seg.get("conf") for seg in unit.iterfind("{*}seg-defs/{*}seg")}
        for mid, source in sources.items():
            is_draft = levels.get(mid.replace("_x0020_", " ")) in _SDL_DOUBTFUL
            yield source, targets.get(mid, ""), "fuzzy" if is_draft else doubt


def _text(element: Element | None) -> str:
    return "" if element is None else inline_text(element, _CODES)


def _marked(element: Element | None) -> dict[str, str]:
    """The sentences of an XLIFF 1.2 paragraph, by id."""
    marks = () if element is None else element.iter("{*}mrk")
    return {mark.get("mid", ""): _text(mark) for mark in marks if mark.get("mtype") == "seg"}


def _doubt(segment: Element, target: Element | None) -> str | None:
    attributes = {**segment.attrib, **({} if target is None else target.attrib)}
    state = attributes.get("state", "")
    if state in _DONE:
        return None
    if state in _NOT_BEGUN:
        return "untranslated"
    is_fuzzy = (
        state.startswith(("needs-", "rejected"))
        or attributes.get("approved") == "no"
        or attributes.get("state-qualifier", "").startswith(("fuzzy-", "rejected-"))
    )
    return "fuzzy" if is_fuzzy else None
