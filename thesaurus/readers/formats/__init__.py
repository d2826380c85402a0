"""The input formats. Each has a module here, whose `read(spec)` opens a file."""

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
        Format("moses", "moses", (".zip",), ("links",)),
        Format("tsv", "table", (".tsv", ".tab"), _TABLE),
        Format("csv", "table", (".csv",), _TABLE),
        Format("triple-bar", "triple_bar", (), ("links",)),
        Format("tmx", "tmx", (".tmx",)),
        Format("xliff", "xliff", (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")),
        Format("po", "po", (".po", ".pot")),
        Format("conllu", "conllu", (".conllu",), ("links",), pairs=True),
        Format("collocations", "collocations", (), ("columns",)),
        Format("cedict", "cedict"),
        Format("dictd", "dictd", (".index", ".dz")),
        Format("dictionary", "dictionary", (), ("columns",)),
        Format("wordnet", "wordnet"),
    )
}
BY_SUFFIX = {suffix: entry.name for entry in FORMATS.values() for suffix in entry.suffixes}
