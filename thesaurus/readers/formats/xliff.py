"""XLIFF 1.x and 2.x, and the dialects of Trados, memoQ and Phrase."""

from collections.abc import Iterator
from dataclasses import replace

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.catalogues import catalogue_reading
from thesaurus.readers.segments import RawSegment
from thesaurus.readers.text import MEGABYTE
from thesaurus.readers.translations import UNCONFIRMED
from thesaurus.readers.xml import XML_LANG, Element, attributes, inline_text, stream_elements

Tags = tuple[str, str]  # source and target language as declared; "" where there is none
_CODES = ("bpt", "ept", "ph", "it", "x", "bx", "ex", "sc", "ec", "cp")
_MAX_HEADER_SIZE = 200 * MEGABYTE  # Trados embeds the whole original document
_DONE = ("translated", "reviewed", "final", "signed-off")
_MEMOQ_DONE = ("ManuallyConfirmed", "Reviewer1Confirmed", "Reviewer2Confirmed", "Proofread")


def read(spec: SourceSpec) -> list[OpenedSource]:
    """One source for each pair of languages, as each <file> may have its own."""
    rows = list(_rows(spec))
    used = list(dict.fromkeys(tags for tags, (_, row) in rows if row != "untranslated"))
    declared = [tags for tags in used if all(tags)]
    if len(declared) < 2:  # a <file> that leaves a language out has that of the others
        tags = (declared or used or [("", "")])[0]
        foreign = {its for its in used if not set(its) <= {*tags, ""}}
        own = [(row[0], "in other languages") if its in foreign else row for its, row in rows]
        return [catalogue_reading(spec, tags, own)]
    sources, errors = [], []
    for tags in declared:
        own = [row for its, row in rows if its == tags]
        try:
            sources.append(catalogue_reading(replace(spec, among_others=True), tags, own))
        except ThesaurusError as error:
            errors.append(error)
    if not sources:
        raise errors[0]
    if unlabelled := sum(not all(tags) for tags, _ in rows):
        sources[0].skipped["in a <file> that names no language"] += unlabelled
    return sources


def _rows(spec: SourceSpec) -> Iterator[tuple[Tags, RawSegment]]:
    units = stream_elements(spec.paths[0], spec.encoding, ["trans-unit", "unit"], _MAX_HEADER_SIZE)
    for number, unit in enumerate(units, 1):
        tags, name = _tags(unit), unit.get("id") or number
        for source, target, doubt in _segments(unit):
            if not target.strip() or not _is_translatable(unit):
                yield tags, (name, "untranslated")
            elif doubt and not (doubt == UNCONFIRMED and spec.unconfirmed):
                yield tags, (name, doubt)
            else:
                yield tags, (name, (source, target))


def _tags(unit: Element) -> Tags:
    source = target = ""
    for ancestor in unit.iterancestors("{*}file", "{*}xliff"):
        source = source or ancestor.get("source-language") or ancestor.get("srcLang", "")
        target = target or ancestor.get("target-language") or ancestor.get("trgLang", "")
    if not target and (element := unit.find("{*}target")) is not None:
        target = element.get(XML_LANG, "")
    return source, target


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
        trados = {seg.get("id"): seg for seg in unit.iterfind("{*}seg-defs/{*}seg")}
        for mid, source in sources.items():
            seg = trados.get(mid.replace("_x0020_", " "), {})
            level = seg.get("conf", "Draft" if seg.get("origin") else "")
            its_doubt = (
                "rejected" if "Rejected" in level else UNCONFIRMED if level == "Draft" else doubt
            )
            yield source, targets.get(mid, ""), its_doubt


def _text(element: Element | None) -> str:
    return "" if element is None else inline_text(element, _CODES)


def _marked(element: Element | None) -> dict[str, str]:
    """The sentences of an XLIFF 1.2 paragraph, by id."""
    marks = () if element is None else element.iter("{*}mrk")
    return {mark.get("mid", ""): _text(mark) for mark in marks if mark.get("mtype") == "seg"}


def _doubt(segment: Element, target: Element | None) -> str | None:
    """A tool's own status outranks the standard state, which it may not keep up to date."""
    found = attributes(segment) | ({} if target is None else attributes(target))
    state, qualifier = found.get("state", ""), found.get("state-qualifier", "")
    if found.get("status") == "Rejected" or state.startswith(("rejected", "x-rejected")):
        return "rejected"
    if "status" in found and found["status"][:1].isupper():  # memoQ
        return None if found["status"] in _MEMOQ_DONE else UNCONFIRMED
    if "confirmed" in found:  # Phrase: the step of the workflow, or 0
        return UNCONFIRMED if found["confirmed"] in ("0", "false") else None
    if state in _DONE:
        return None
    if qualifier.startswith("rejected-"):
        return "rejected"
    is_unconfirmed = (
        state.startswith(("new", "initial", "needs-"))
        or found.get("approved") == "no"
        or qualifier.startswith(("fuzzy-", "mt-", "leveraged-mt"))
    )
    return UNCONFIRMED if is_unconfirmed else None
