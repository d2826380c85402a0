"""The formats, and the thresholds of those that show no score."""

from dataclasses import dataclass
from pathlib import Path

from thesaurus.errors import ThesaurusError

# Formats that assert synonymy without a score beside it default to pairs this good.
STRICT_WORD_SCORE, STRICT_COLLOCATION_SCORE = STRICT_SCORES = 0.75, 0.92


@dataclass(frozen=True)
class Format:
    name: str
    suffixes: tuple[str, ...]
    writer: str  # "module:function", imported only when used
    strict: bool = False
    monolingual: bool = False  # it cannot say which language an entry is in
    glossary: bool = False  # it holds terms that have no synonym too
    credits: bool = True  # whether it has a place for them
    options: tuple[str, ...] = ()  # those that only some formats take
    index_suffix: str | None = None  # of a second file, written beside the first

    def files(self, out: Path) -> list[Path]:
        if not self.index_suffix or not out.name:
            return [out]
        if out.suffix.lower() == self.index_suffix:
            raise ThesaurusError(
                f"{out} would be the index. Name the data file: {out.with_suffix(self.suffixes[0])}"
            )
        return [out, out.with_suffix(self.index_suffix)]


FORMATS = {
    format.name: format
    for format in (
        Format("sqlite", (".sqlite", ".db", ".sqlite3"), "shipped:write", options=("examples",)),
        Format("tsv", (".tsv",), "tables:write_tsv", credits=False),
        Format("jsonl", (".jsonl",), "tables:write_jsonl", credits=False),
        Format("skos", (".ttl", ".rdf", ".jsonld"), "skos:write", strict=True),
        Format("solr", (), "solr:write", strict=True, monolingual=True, options=("weights",)),
        Format("oxt", (".oxt",), "oxt:write", strict=True, options=("merge",)),
        Format(
            "mythes", (".dat",), "mythes:write", strict=True, monolingual=True, credits=False,
            options=("merge",), index_suffix=".idx",
        ),
        Format("tbx", (".tbx",), "tbx:write", strict=True, glossary=True, options=("examples",)),
        Format("xlsx", (".xlsx",), "xlsx:write", strict=True, glossary=True, options=("examples",)),
        Format("lmf", (".xml",), "lmf:write", strict=True),
    )
}  # fmt: skip


def choose(name: str | None, out: Path) -> Format:
    for format in FORMATS.values():
        if name.lower() == format.name if name else out.suffix.lower() in format.suffixes:
            return format
    problem = f"There is no format '{name}'" if name else f"The name {out} does not tell the format"
    raise ThesaurusError(f"{problem}. Give --format as one of: {', '.join(FORMATS)}.")
