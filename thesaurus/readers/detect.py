"""Recognises a source's format from its file names and first lines."""

import re
from pathlib import Path

from thesaurus.data.sources import SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.formats import BY_SUFFIX
from thesaurus.readers.languages import language_in_name
from thesaurus.readers.text import read_head

_COMPRESSION = (".gz", ".bz2", ".xz", ".zst")
_BY_XML_ROOT = {"tmx": "tmx", "xliff": "xliff", "LexicalResource": "wordnet"}
_EXPORT_INSTEAD = {
    **dict.fromkeys((".xlsx", ".xls", ".ods"), "Save the sheet as CSV"),
    **dict.fromkeys((".docx", ".doc", ".odt", ".rtf", ".pdf"), "Save it as plain text"),
    **dict.fromkeys((".json", ".jsonl", ".parquet"), "Convert it to TSV"),
    **dict.fromkeys((".tar", ".tgz", ".7z", ".rar"), "Unpack it and name the files in it"),
    ".sdltm": "Export the memory as TMX",
    ".tbx": "Export the terms as CSV and give --format dictionary",
    ".mo": "Use the PO file that it was compiled from",
}
_XML_ROOT = re.compile(r"(?s)\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<![^>]*>|\]>)\s*)*+<(?:\w+:)?(\w+)")
_BY_LINE = {
    "conllu": re.compile(r"(?m)^1\t(?:[^\t\n]+\t){5}(?:\d+|_)(?:\t[^\t\n]+){3}$"),
    "po": re.compile(r'(?m)^msgid +".*\n(?:".*\n)*msgstr'),
    "cedict": re.compile(r"(?m)^\S+ \S+ \[[^]\n]+\]\]? /.+/ *$"),
}


def is_wordnet_id(path: Path) -> bool:
    return bool(re.fullmatch(r"[A-Za-z][\w-]{1,40}:[\w.+-]{1,40}", str(path))) and not path.exists()


def detect_format(spec: SourceSpec) -> str:
    first, *others = (_format_of(path, spec) for path in spec.paths)
    if others and others[0] != first:
        raise ThesaurusError(
            f"{spec.paths[0]} is {first} but {spec.paths[1]} is {others[0]}. The sides of a pair "
            "share a format; add separate sources one at a time."
        )
    return first


def _format_of(path: Path, spec: SourceSpec) -> str:
    if is_wordnet_id(path):
        return "wordnet"
    head = read_head(path, spec.encoding)
    suffix = (Path(path.stem) if path.suffix.lower() in _COMPRESSION else path).suffix.lower()
    if suffix in _EXPORT_INSTEAD:
        raise ThesaurusError(f"{path}: {suffix} files are not read. {_EXPORT_INSTEAD[suffix]}.")
    if not head and len(spec.paths) == 1:
        raise ThesaurusError(f"{path} is empty. Check that this is the right file.")
    root = _XML_ROOT.match(head)
    if root and root[1] in _BY_XML_ROOT:
        return _BY_XML_ROOT[root[1]]
    if suffix in BY_SUFFIX:
        return BY_SUFFIX[suffix]
    if suffix == ".xml" or head.startswith("<?xml"):
        raise ThesaurusError(
            f"{path}: this XML is not TMX, XLIFF or WN-LMF. Export it as one of those, or give "
            "--format text if each line is a segment."
        )
    for format_name, line in _BY_LINE.items():
        if line.search(head):
            return format_name
    return "text" if len(spec.paths) == 2 else _format_of_lines(path, head, spec)


def _format_of_lines(path: Path, head: str, spec: SourceSpec) -> str:
    lines = [line.strip() for line in head.split("\n") if line.strip()]

    def on_most_lines(separator: str) -> bool:
        return 2 * sum(separator in line for line in lines) > len(lines)

    if on_most_lines("|||"):
        return "triple-bar"
    is_monolingual = len(spec.langs) == 1 or (not spec.langs and language_in_name(path))
    if spec.columns or (on_most_lines("\t") and not is_monolingual):
        return "tsv"
    return "text"
