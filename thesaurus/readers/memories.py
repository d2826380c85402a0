"""Memories and termbases, in which each unit names its own languages, and may have many."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from thesaurus.data.sources import Kind, OpenedSource, Record, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.languages import covers, language_of, normal_tag, relabelled, script_of
from thesaurus.readers.names import file_name, source_name
from thesaurus.readers.segments import cleaned, kind_of
from thesaurus.readers.sorter import BATCH_SIZE, Sorter
from thesaurus.readers.translations import tidy_translation

# An id, language tags as the file writes them, and a variant for each tag.
Unit = tuple[int | str, tuple[str, ...], Sequence[Any]]


class Sides(NamedTuple):
    """One pair of a unit's languages, or one language alone."""

    langs: tuple[str, ...]
    script: str
    positions: tuple[int, ...]


# A unit's number and id, and its variants in the chosen languages.
Chosen = tuple[int, int | str, list[Any]]
# Makes records of units in these languages, and counts what it skips.
Converter = Callable[[list[Chosen], tuple[str, ...], Counter[str]], Iterable[Record]]


def memory_reading(spec: SourceSpec, units: Iterable[Unit], source: str = "") -> list[OpenedSource]:
    """A source of segments for each pair of languages, from units whose variants are raw texts."""

    def segments(
        chosen: list[Chosen], langs: tuple[str, ...], skipped: Counter[str]
    ) -> Iterator[Record]:
        rows = ((number, (unit, tidy_translation(texts))) for number, unit, texts in chosen)
        return cleaned(rows, file_name(spec), langs, skipped)

    return sort_units(spec, units, segments, source)


def sort_units(
    spec: SourceSpec,
    units: Iterable[Unit],
    convert: Converter,
    source: str = "",
    kind: Kind | None = None,
) -> list[OpenedSource]:
    """Pair the `source` language, or else the first, with each other one that --lang allows."""
    ranking = [language_of(tag) for tag in (relabelled(spec, source), *spec.langs)]
    choices: dict[tuple[str, ...], list[Sides]] = {}
    waiting: dict[tuple[tuple[str, ...], str], list[Chosen]] = defaultdict(list)
    sorter, skipped = Sorter(), Counter[str]()

    def flush(langs: tuple[str, ...], script: str) -> None:
        records = list(convert(waiting[langs, script], langs, skipped))
        sorter.add(kind or kind_of(langs), langs, script, records)
        waiting[langs, script].clear()

    for number, (unit, tags, variants) in enumerate(units, 1):
        if tags not in choices:
            normal = [relabelled(spec, tag) for tag in tags]
            ranking += [code for code in map(language_of, normal) if code not in ranking]
            choices[tags] = _choose(normal, [*map(normal_tag, spec.langs)], ranking)
        if not choices[tags]:
            skipped["untranslated"] += 1
        for langs, script, positions in choices[tags]:
            batch = waiting[langs, script]
            batch.append((number, unit, [variants[at] for at in positions]))
            if len(batch) >= BATCH_SIZE:
                flush(langs, script)
    if not waiting:
        raise _no_pair(spec, {relabelled(spec, tag) for tags in choices for tag in tags})
    for langs, script in waiting:
        flush(langs, script)
    name = source_name(spec)
    return sorter.sources(name, skipped) or [OpenedSource(name, "parallel", (), iter(()), skipped)]


def _choose(tags: list[str], wanted: list[str], ranking: list[str | None]) -> list[Sides]:
    best: dict[tuple[str, str], int] = {}  # for each language and script: plain en, or the first
    for at in sorted(range(len(tags)), key=lambda at: "-" in tags[at] and tags[at] not in wanted):
        code = language_of(tags[at])
        if code and (not wanted or any(covers(want, tags[at]) for want in wanted)):
            best.setdefault((code, script_of(tags[at])), at)
    if len(wanted) == 1:
        return [Sides((code,), script, (at,)) for (code, script), at in best.items()]
    source = min((code for code, _ in best), key=ranking.index, default=None)
    return [
        Sides((first, second), first_script + second_script, (first_at, second_at))
        for (first, first_script), first_at in best.items()
        for (second, second_script), second_at in best.items()
        if first == source != second
    ]


def _no_pair(spec: SourceSpec, tags: set[str]) -> ThesaurusError:
    path = spec.paths[0]
    parts = [tag.partition("-") for tag in sorted(tags)]
    listed = ", ".join(code + dash + region.upper() for code, dash, region in parts)
    if not tags:
        return ThesaurusError(f"{path}: it has no units. Export it again.")
    if spec.langs:
        return ThesaurusError(
            f"{path}: no unit has {' and '.join(spec.langs)}. Its languages are {listed}. Pick "
            f"from them with --lang, or correct a wrong one, as in --relabel {parts[0][0]}=fr."
        )
    known = [code for code, _, _ in parts if language_of(code)]
    return ThesaurusError(
        f"{path}: no unit has two different languages that are known ({listed}). To take one "
        f"alone, give --lang {(known or ['en'])[0]}; to correct a label, give --relabel."
    )
