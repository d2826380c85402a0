"""Terms and their statuses, as dictionaries, glossaries and termbases give them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from thesaurus.data.sources import DictionaryEntry, OpenedSource, SourceSpec
from thesaurus.language import profile_of
from thesaurus.readers.clean import clean, flatten
from thesaurus.readers.memories import Chosen, Unit, sort_units
from thesaurus.readers.segments import MAX_SEGMENT_LENGTH, TOO_LONG
from thesaurus.readers.tables import Row, Sheet, heading_key

_INNERMOST_NOTE = re.compile(r"\([^()]*\)|\[[^][]*\]|\{[^{}]*\}")
_MOST_PAIRS = 10_000  # from one entry
_STATUS_WORDS = {
    "preferred": """
        preferred approved recommended standardized required mandatory bevorzugt freigegeben
        vorzugsbenennung préféré privilégié recommandé preferido preferito""",
    "forbidden": """
        forbidden deprecated superseded obsolete rejected banned prohibited avoid donotuse dontuse
        notrecommended notallowed notapproved blacklisted verboten abgelehnt veraltet gesperrt
        nichtverwenden interdit déconseillé prohibido vietato""",
    "": """
        admitted allowed accepted permitted legal regulated new draft proposed pending inreview
        dnt donottranslate erlaubt zulässig zugelassen admis admitido ammesso""",
}
_STATUSES = {word: status for status, words in _STATUS_WORDS.items() for word in words.split()}
_TICKS = ("x", "yes", "true", "1", "ja", "wahr", "oui")


class Term(NamedTuple):
    text: str
    status: str = ""  # as the file words it
    pos: str = ""


def status_of(written: str) -> str | None:
    """Preferred, forbidden or "" for a status such as deprecatedTerm-admn-sts. None if unknown."""
    key = re.sub("(?:term)?(?:admnsts)?$", "", heading_key(written), count=1)
    return _STATUSES.get(key) if key else ""


def status_columns(sheet: Sheet, header: Row | None, texts: Sequence[int]) -> list[int]:
    """The columns that hold statuses, or ticks under a heading such as Forbidden."""
    body = [row for row in sheet.sample if not header or row.line > header.line]
    found = []
    for column in sorted({column for row in (header, *body) if row for column in row.filled}):
        cells = [row.cell(column) for row in body if row.cell(column)]
        heading = header.cell(column) if header else ""
        is_named = re.search("(?i)stat(us|ut|o)|usage|estado", heading)
        known = [status_of(cell) is not None for cell in cells]
        has_statuses = (any(known) or not cells) if is_named else any(known) and all(known)
        if column not in texts and (has_statuses or status_of(heading)):
            found.append(column)
    return found


def status_in(row: Row, header: Row | None, columns: Sequence[int]) -> str:
    """What a row's status columns say, as the file words it."""
    for column in columns:
        heading, cell = header.cell(column) if header else "", row.cell(column)
        if status_of(heading):
            cell = heading if cell.lower() in _TICKS else ""
        if status_of(cell) != "":
            return cell
    return ""


def glosses(text: str, lang: str) -> list[str]:
    """The terms in a field: "(coll.) to go; leave {v}" has go and leave."""
    removed = 1
    while removed:
        text, removed = _INNERMOST_NOTE.subn("", text)
    terms = (flatten(term) for term in re.split("[;；]", text))
    return [term.removeprefix(profile_of(lang).infinitive_marker) for term in terms if term]


def termbase_reading(spec: SourceSpec, units: Iterable[Unit]) -> list[OpenedSource]:
    """A dictionary for each pair of languages, from units whose variants are lists of terms."""

    def senses(
        chosen: list[Chosen], langs: tuple[str, ...], skipped: Counter[str]
    ) -> Iterator[DictionaryEntry]:
        for number, _, sides in chosen:
            yield from (e._replace(sense=str(number)) for e in entries(sides, langs, skipped))

    return sort_units(spec, units, senses, kind="dictionary")


def entries(
    sides: Sequence[Sequence[Term]], langs: Sequence[str], skipped: Counter[str]
) -> Iterator[DictionaryEntry]:
    """Each term of one side with each of the other. With one side, the second word is ""."""
    first, second, *_ = *map(list, map(_usable, sides, langs, [skipped] * 2)), [Term("")]
    if len(first) * len(second) > _MOST_PAIRS:
        skipped[f"with more than {_MOST_PAIRS:,} pairs of terms"] += 1
    elif first and second:
        for one, other in product(first, second):
            statuses = one.status, other.status
            yield DictionaryEntry((one.text, other.text), one.pos or other.pos, statuses=statuses)
    elif sum(any(term.text for term in side) for side in sides) == 1 < len(sides):
        skipped["one side empty"] += 1


def _usable(terms: Sequence[Term], lang: str, skipped: Counter[str]) -> Iterator[Term]:
    for text, written, pos in terms:
        if len(text) > MAX_SEGMENT_LENGTH:
            skipped[TOO_LONG] += 1
        elif (status := written and status_of(written)) is None:
            skipped[f"with the unknown status {written[:30]!r} (write preferred or forbidden)"] += 1
        else:
            words = glosses(clean(unicodedata.normalize("NFC", text)), lang)
            yield from (Term(word, status, pos) for word in words)
