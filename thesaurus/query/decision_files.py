"""Decisions as TSV, which may pass through a spreadsheet on its way back."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from thesaurus.data.cells import guarded, tidy, unguarded
from thesaurus.data.entries import RELATIONS
from thesaurus.errors import ThesaurusError
from thesaurus.query.decisions import STATES, Decision
from thesaurus.query.find import part_of_speech
from thesaurus.store.write.decisions import Pair, Verdict

COLUMNS = (
    "decision", "lang", "pos", "word", "synonym",
    "head", "dependent", "synonym_head", "synonym_dependent",
)  # fmt: skip
_VERDICTS = {state: verdict for verdict, state in STATES.items()} | {
    "accept": True,
    "reject": False,
}


def as_row(decision: Decision) -> tuple[str, ...]:
    first, second = decision.first, decision.second
    parts = (*first.lemmas, *second.lemmas) if first.is_collocation else ("",) * 4
    return decision.state, first.lang, first.pos, first.word, second.word, *parts


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ThesaurusError(f"{path}: {error.strerror}. Check the path.") from error
    except (UnicodeError, csv.Error) as error:
        raise ThesaurusError(f"{path} is not TSV in UTF-8. Save it as that.") from error


def save(path: Path, decisions: Sequence[Decision]) -> None:
    draft = path.parent / f"{path.name}-new"
    with _explained(path):
        if path.exists() and not _may_replace(path):
            raise ThesaurusError(f"{path} exists and is no file of decisions. Choose another name.")
        try:
            with draft.open("w", encoding="utf-8", newline="") as out:
                rows = ([*map(guarded, as_row(decision))] for decision in decisions)
                csv.writer(out, "excel-tab", lineterminator="\n").writerows([COLUMNS, *rows])
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as old:
        start = old.read(100).removeprefix(codecs.BOM_UTF8)
    return not start or start.startswith(f"{COLUMNS[0]}\t".encode())


def load(path: Path) -> list[Verdict]:
    verdicts = []
    with _explained(path):
        data = path.read_bytes()
        text = data.decode("utf-16" if data.startswith(codecs.BOM_UTF16_LE) else "utf-8-sig")
        reader = csv.reader(io.StringIO(text, newline=""), "excel-tab")
        for row in reader:
            cells = [unguarded(tidy(cell)) for cell in row]
            if any(cells) and cells[0] != COLUMNS[0]:
                try:
                    verdicts.append(_verdict(cells + [""] * len(COLUMNS)))
                except ThesaurusError as error:
                    raise ThesaurusError(f"{path}, line {reader.line_num}: {error}") from None
    return verdicts


def _verdict(cells: Sequence[str]) -> Verdict:
    state, lang, tag, word, synonym, *parts = cells[: len(COLUMNS)]
    if state.lower() not in _VERDICTS:
        raise ThesaurusError(
            f"a line starts with accepted or rejected, not '{state[:30]}'. "
            f"The columns, with tabs between, are: {', '.join(COLUMNS)}."
        )
    if not re.fullmatch("[a-z]{2,3}", lang):
        raise ThesaurusError(f"'{lang}' is no language code. Use one such as de or en.")
    pos = part_of_speech(tag) or ""
    first, second = (parts[:2], parts[2:]) if pos in RELATIONS else ([word], [synonym])
    if not all((pos, *first, *second)) or first == second:
        needed = COLUMNS[5:] if pos in RELATIONS else COLUMNS[2:5]
        raise ThesaurusError(f"fill in {', '.join(needed)}, for two different terms.")
    return Verdict(Pair(lang, pos, first, second), _VERDICTS[state.lower()])
