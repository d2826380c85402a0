"""Decisions as a table, which may pass through a spreadsheet on its way back."""

import csv
from collections.abc import Mapping, Sequence
from pathlib import Path

from thesaurus import outputs
from thesaurus.data.cells import guarded, unguarded
from thesaurus.data.entries import RELATIONS
from thesaurus.data.sources import DictionaryEntry, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.query.decisions import COLUMNS, STATES, Decision, TermDecision, as_row
from thesaurus.query.find import part_of_speech
from thesaurus.readers.detect import suffix_of
from thesaurus.readers.languages import language_of
from thesaurus.readers.opening import open_file
from thesaurus.readers.tables import Sheet, heading_key, read_table
from thesaurus.store.write.decisions import (
    REJECTED,
    TERM_STATUSES,
    Pair,
    TermUse,
    Verdict,
    glossary_verdicts,
)

_OF_PAIRS = {state: value for value, state in STATES.items()} | {"accept": True, "reject": False}
_OF_TERMS = {"undecided": None, **{status: status for status in TERM_STATUSES}}
_LAYOUT = f"A table of decisions has the columns {', '.join(COLUMNS)}."


def save(path: Path, decisions: Sequence[Decision | TermDecision], force: bool = False) -> None:
    """Write decisions as TSV. Without `force`, only over a file of which nothing would be lost."""
    rows = list(map(as_row, decisions))

    def objection(old: Path) -> str | None:
        try:
            saved = {
                _key(verdict)
                for verdict in _decisions_in(read_table(old, None))
                if verdict.value is not None
            }
        except ThesaurusError:
            return "is no file of decisions"
        lost = saved - {_key(_verdict(dict(zip(COLUMNS, row, strict=True)))) for row in rows}
        return "holds decisions that would be lost (--load reads them)" if lost else None

    with (
        outputs.writing(path, "file of decisions", force=force, objection=objection) as draft,
        draft.open("w", encoding="utf-8", newline="") as out,
    ):
        cells = ([*map(guarded, row)] for row in rows)
        csv.writer(out, "excel-tab", lineterminator="\n").writerows([COLUMNS, *cells])


def _key(verdict: Verdict) -> object:
    subject, value = verdict
    if isinstance(subject, TermUse):
        return subject, value
    return subject.lang, subject.pos, frozenset(map(tuple, (subject.first, subject.second))), value


def load(path: Path, langs: Sequence[str] = ()) -> list[Verdict]:
    """The decisions in a table, or the statuses in a glossary whose languages `langs` may name."""
    if suffix_of(path) not in (".tbx", ".xml"):
        sheet = read_table(path, None)
        first = sheet.sample[0].cell(0).lower() if sheet.sample else "undecided"
        if sheet.header_with(COLUMNS[:2]) or first in _OF_PAIRS | _OF_TERMS:
            return _decisions_in(sheet)
    format_name = "tbx" if suffix_of(path) in (".tbx", ".xml") else "dictionary"
    verdicts = []
    try:
        for glossary in open_file(SourceSpec((path,), None, tuple(langs), format_name)):
            entries = [entry for entry in glossary.records if isinstance(entry, DictionaryEntry)]
            verdicts += glossary_verdicts((*glossary.langs, "")[:2], entries)
            if unknown := [reason for reason in glossary.skipped if "status" in reason]:
                raise ThesaurusError(f"{path} has a term {unknown[0]}.")
    except ThesaurusError as error:
        raise ThesaurusError(f"{error} {_LAYOUT}") from error
    if not verdicts:
        raise ThesaurusError(
            f"{path} has no decisions, and no preferred or forbidden term. {_LAYOUT}"
        )
    return verdicts


def _decisions_in(sheet: Sheet) -> list[Verdict]:
    """With a header, the columns may be in any order."""
    header = sheet.header_with(COLUMNS[:2])
    headings = header.headings if header else list(map(heading_key, COLUMNS))
    verdicts = []
    for row in sheet.body(header, ragged=True):
        cells = dict(zip(headings, map(unguarded, row.cells), strict=False))
        try:
            if row.filled:
                verdicts.append(_verdict({c: cells.get(heading_key(c), "") for c in COLUMNS}))
        except ThesaurusError as error:
            raise ThesaurusError(f"{sheet.origin}, line {row.line}: {error}") from None
    return verdicts


def _verdict(cells: Mapping[str, str]) -> Verdict:
    state, tag, pos_name, word, synonym, *parts, of_tag, of_term = map(cells.__getitem__, COLUMNS)
    state = state.lower()
    if state not in _OF_PAIRS | _OF_TERMS:
        raise ThesaurusError(
            f"the decision is '{state[:30]}', not accepted, rejected, preferred or forbidden. "
            f"{_LAYOUT}"
        )
    lang = _language(tag)
    if word and state in _OF_TERMS and not (synonym or any(parts)):
        if state == REJECTED and not of_term:
            raise ThesaurusError("fill in the synonym, or of_lang and of_term for a translation.")
        use = TermUse(lang, word, of_term and _language(of_tag), of_term)
        return Verdict(use, _OF_TERMS[state])
    if state not in _OF_PAIRS:
        raise ThesaurusError(f"{state} is said of one word. Fill that in, and no synonym.")
    pos = part_of_speech(pos_name) or ""
    first, second = (parts[:2], parts[2:]) if pos in RELATIONS else ([word], [synonym])
    if not all((pos, *first, *second)) or first == second:
        needed = COLUMNS[5:9] if pos in RELATIONS else COLUMNS[2:5]
        raise ThesaurusError(f"fill in {', '.join(needed)}, for two different terms.")
    return Verdict(Pair(lang, pos, first, second), _OF_PAIRS[state])


def _language(tag: str) -> str:
    if not (code := language_of(tag)):
        raise ThesaurusError(f"'{tag[:30]}' is no language code. Use one such as de or en.")
    return code
