"""The input formats. Each has a module in formats/, whose `read(spec)` opens a file.

It returns an OpenedSource, or a list of them if the format can hold several language pairs.
"""

from typing import NamedTuple


class Format(NamedTuple):
    name: str
    module: str
    suffixes: tuple[str, ...] = ()
    options: tuple[str, ...] = ()  # of those that only some formats take
    pairs: bool = False  # two files can be the two sides of one source


_TABLE = ("columns", "links")
FORMATS = {
    entry.name: entry
    for entry in (
        Format("text", "plain", (), ("links",), pairs=True),
        Format("prose", "plain"),
        Format("markdown", "markdown", (".md", ".markdown", ".mdx")),
        Format("html", "html", (".html", ".htm", ".xhtml")),
        Format("docx", "docx", (".docx",)),
        Format("jsonl", "jsonl", (".jsonl", ".ndjson"), ("columns",)),
        Format("moses", "moses", (".zip",), ("links",)),
        Format("tsv", "table", (".tsv", ".tab"), _TABLE),
        Format("csv", "table", (".csv",), _TABLE),
        Format("xlsx", "table", (".xlsx", ".xlsm"), _TABLE),
        Format("triple-bar", "triple_bar", (), ("links",)),
        Format("tmx", "tmx", (".tmx",)),
        Format("xliff", "xliff", (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")),
        Format("po", "po", (".po", ".pot")),
        Format("mo", "po", (".mo",)),
        Format("sdltm", "sdltm", (".sdltm",)),
        Format("wordfast", "wordfast"),
        Format("tbx", "tbx", (".tbx",)),
        Format("conllu", "conllu", (".conllu",), ("links",), pairs=True),
        Format("collocations", "collocations", (), ("columns",)),
        Format("cedict", "cedict"),
        Format("dictd", "dictd", (".index", ".dz")),
        Format("dictionary", "table", (), ("columns",)),
        Format("wordnet", "wordnet"),
    )
}
COMPRESSION = (".gz", ".bz2", ".xz", ".zst")
BY_SUFFIX = {suffix: entry.name for entry in FORMATS.values() for suffix in entry.suffixes}
