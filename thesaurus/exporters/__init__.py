"""Writing a thesaurus for other tools. None of this loads the libraries of a build."""

import os
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import TypedDict

from thesaurus import outputs
from thesaurus.errors import ThesaurusError
from thesaurus.exporters import formats, notices
from thesaurus.exporters.job import DEFAULT_BASE_URI, DEFAULT_LICENCE, DEFAULT_TITLE, Job, not_plain
from thesaurus.store import file
from thesaurus.store.export.pairs import Pairs
from thesaurus.store.export.selection import KINDS, Selection, check_count
from thesaurus.store.export.shipping import refuse_to_lose_work

__all__ = ["Exported", "Options", "export"]


class Options(TypedDict, total=False):
    """The keywords of `export`, which are the options of `thesaurus export`."""

    format: str | None
    lang: str | Iterable[str] | None
    pos: str | Iterable[str] | None
    kind: str | None
    min_score: float | None
    min_collocation_score: float | None
    min_frequency: int
    top: int | None
    source: str | None
    accepted_only: bool
    background: bool
    title: str | None
    licence: str | None
    base_uri: str
    examples: int
    merge: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
    weights: bool
    force: bool


@dataclass(frozen=True)
class Exported:
    """What an export wrote. As a string, it is the summary that the command prints."""

    format: str
    files: tuple[Path, ...]
    written: int  # pairs, each direction counted
    left_out: dict[str, int]  # pairs that passed the filters, by why the format cannot hold them
    notices: tuple[str, ...]
    entries: int = 0  # of a glossary, or concepts in SKOS

    def __str__(self) -> str:
        what = _pairs(self.written)
        if self.entries:
            noun = "entry" if self.entries == 1 else "entries"
            what = f"{self.entries:,} {noun}, with {what} of synonyms,"
        lines = [f"Wrote {what} to {' and '.join(map(str, self.files))}."]
        lines += [f"Left out {_pairs(n)}: {reason}." for reason, n in self.left_out.items()]
        return "\n".join([*lines, *self.notices])


def export(
    path: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    format: str | None = None,
    lang: str | Iterable[str] | None = None,
    pos: str | Iterable[str] | None = None,
    kind: str | None = None,
    min_score: float | None = None,
    min_collocation_score: float | None = None,
    min_frequency: int = 0,
    top: int | None = None,
    source: str | None = None,
    accepted_only: bool = False,
    background: bool = False,
    title: str | None = None,
    licence: str | None = None,
    base_uri: str = DEFAULT_BASE_URI,
    examples: int = 0,
    merge: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = (),
    weights: bool = False,
    force: bool = False,
) -> Exported:
    """Write the thesaurus at `path` to `out`, and say what was written and left out.

    The keywords are the options of `thesaurus export`, which docs/exports.md describes.
    """
    path, out = Path(path), Path(out)
    chosen = formats.choose(format, out)
    check_count("--examples", examples, least=0)
    _check_options(chosen, examples=examples, merge=merge, weights=weights)
    for option, text in ("title", title), ("licence", licence):
        if text and not_plain(text):
            raise ThesaurusError(f"--{option} must be one line of text with no space at its ends.")
    merged = [str(name) for name in ([merge] if isinstance(merge, str | os.PathLike) else merge)]
    scores = dict(zip(KINDS, formats.STRICT_SCORES if chosen.strict else (0, 0), strict=True))
    if min_score is not None:
        scores = dict.fromkeys(KINDS, min_score)
    if min_collocation_score is not None:
        scores["collocations"] = min_collocation_score
    selection = Selection(
        langs=_names(lang, str.lower),
        pos=_names(pos, str.upper),
        scores={kind: scores.get(kind, 0)} if kind else scores,
        min_frequency=min_frequency,
        top=top,
        source=source,
        accepted_only=accepted_only,
        background=background,
        every_term=chosen.glossary,
    )
    files = chosen.files(out)
    writing = outputs.writing(
        out,
        f"{chosen.name} export",
        force=force,
        inputs=[path, *map(Path, merged)],
        companions=files[1:],
    )
    with closing(file.connect(path)) as db, file.explained(path), writing as draft:
        for target in files:
            refuse_to_lose_work(target, force)
        job = Job(
            Pairs(db, selection),
            title or file.about(db, "title", DEFAULT_TITLE),
            licence or file.about(db, "licence", DEFAULT_LICENCE),
            base_uri,
            examples,
            merged,
            weights,
        )
        job.notices += notices.about(job, chosen)
        resolve_name(f"{__name__}.{chosen.writer}")(job, draft)
    if not (job.written or job.terms or job.left_out):
        job.notices.append(notices.why_empty(path, selection))
    left_out = dict(sorted(job.left_out.items()))
    return Exported(chosen.name, tuple(files), job.written, left_out, tuple(job.notices), job.terms)


def _check_options(format: formats.Format, **given: object) -> None:
    for option, value in given.items():
        if value and option not in format.options:
            others = ", ".join(f.name for f in formats.FORMATS.values() if option in f.options)
            raise ThesaurusError(f"--{option} is only for {others}, not for {format.name}.")


def _names(given: str | Iterable[str] | None, case: Callable[[str], str]) -> tuple[str, ...]:
    text = given if isinstance(given, str) else ",".join(given or ())
    return tuple(case(text).replace(",", " ").split())


def _pairs(count: int) -> str:
    return f"{count:,} pair{'s' * (count != 1)}"
