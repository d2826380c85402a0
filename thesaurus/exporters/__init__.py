"""Writing a thesaurus for other tools. None of this loads the libraries of a build."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name

from thesaurus import outputs
from thesaurus.errors import ThesaurusError
from thesaurus.exporters import formats
from thesaurus.exporters.job import Job, not_plain
from thesaurus.settings import Settings
from thesaurus.store import file
from thesaurus.store.export.pairs import Pairs
from thesaurus.store.export.selection import KINDS, Selection, check_count
from thesaurus.store.export.shipping import refuse_to_lose_work

__all__ = ["Exported", "export"]

DEFAULT_TITLE = "Thesaurus"
DEFAULT_LICENCE = "No licence stated"
DEFAULT_BASE_URI = "https://example.org/thesaurus/"


@dataclass(frozen=True)
class Exported:
    format: str
    files: tuple[Path, ...]
    written: int  # pairs, each direction counted
    left_out: dict[str, int]  # pairs that passed the filters, by why the format cannot hold them
    notices: tuple[str, ...]

    def __str__(self) -> str:
        lines = [f"Wrote {_pairs(self.written)} to {' and '.join(map(str, self.files))}."]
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
    title: str | None = None,
    licence: str | None = None,
    base_uri: str = DEFAULT_BASE_URI,
    examples: int = 0,
    force: bool = False,
) -> Exported:
    """Write the thesaurus at `path` to `out`. Keywords are the options of `thesaurus export`."""
    path, out = Path(path), Path(out)
    chosen = formats.choose(format, out)
    _check_options(chosen, examples, title=title, licence=licence)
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
    )
    files = chosen.files(out)
    writing = outputs.writing(
        out, f"{chosen.name} export", force=force, inputs=[path], companions=files[1:]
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
        )
        notices = list(_notices(job, chosen))
        resolve_name(f"{__name__}.{chosen.writer}")(job, draft)
    if not job.written and not job.left_out:
        notices.append(_why_empty(selection))
    left_out = dict(sorted(job.left_out.items()))
    return Exported(chosen.name, tuple(files), job.written, left_out, tuple(notices))


def _check_options(format: formats.Format, examples: int, **texts: str | None) -> None:
    check_count("--examples", examples, least=0)
    if examples and format.name != "sqlite":
        raise ThesaurusError(f"Only sqlite holds sentences, not {format.name}. Drop --examples.")
    for option, text in texts.items():
        if text and not_plain(text):
            raise ThesaurusError(f"--{option} must be one line of text with no space at its ends.")


def _names(given: str | Iterable[str] | None, case: Callable[[str], str]) -> tuple[str, ...]:
    text = given if isinstance(given, str) else ",".join(given or ())
    return tuple(case(text).replace(",", " ").split())


def _notices(job: Job, format: formats.Format) -> Iterator[str]:
    db, selection = job.pairs.db, job.pairs.selection
    if file.about(db, "unscored"):
        yield "The newest sources are not in this export. To count them in, run: thesaurus score DB"
    settings, usual = vars(file.stored_settings(db)), vars(Settings())
    for kind, least in selection.scores.items():
        setting = "method" if kind == "words" else "collocation_method"
        if settings[setting] != usual[setting] and not selection.accepted_only:
            advice = f" Check that {least:g} suits them, or give --min-score." if least else ""
            yield (
                f"The {kind} were scored by the method {settings[setting]}, whose scores are not "
                f"probabilities like those of {usual[setting]}.{advice}"
            )
    if format.monolingual and len(job.pairs.langs) > 1:
        yield (
            f"This export mixes {', '.join(job.pairs.langs)}, which {format.name} cannot tell "
            "apart. Write a file for each with --lang."
        )
    if format.name == "skos" and job.base_uri == DEFAULT_BASE_URI:
        yield f"URIs start with {DEFAULT_BASE_URI}. Before publishing, give your own --base-uri."
    if job.examples and file.about(db, "shipped"):
        yield "This is a shipped thesaurus, so there are only the examples that it was given."
    if format.name == "sqlite" and job.licence == DEFAULT_LICENCE:
        yield "The file states no licence. Before passing it on, give one with --licence."


def _why_empty(selection: Selection) -> str:
    if selection.accepted_only:
        return "No accepted pair passed the filters. Accept some in: thesaurus shell DB"
    if least := min(selection.scores.values()):
        return f"No pair passed the filters. Try a --min-score below {least:g}."
    return "No pair passed the filters. See what the file holds with: thesaurus info DB"


def _pairs(count: int) -> str:
    return f"{count:,} pair{'s' * (count != 1)}"
