"""Recognises a file's format from its name and first lines."""

import os
import re
from pathlib import Path

from thesaurus.data.sources import SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.languages import language_in_name, tag_in_code
from thesaurus.readers.registry import BY_SUFFIX, COMPRESSION
from thesaurus.readers.sentences import has_paragraphs, is_wrapped
from thesaurus.readers.text import read_head

_BY_XML_ROOT = {
    **{"tmx": "tmx", "xliff": "xliff", "lexicalresource": "wordnet"},
    **{"martif": "tbx", "tbx": "tbx", "html": "html"},
}
_CONVERT_FIRST = {
    **dict.fromkeys((".xls", ".ods"), "Save the workbook as XLSX"),
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pdf"), "Save it as DOCX or plain text"),
    **dict.fromkeys((".json", ".parquet"), "Convert it to JSON Lines or TSV"),
    **dict.fromkeys((".tar", ".tgz", ".7z", ".rar"), "Unpack it and name the folder"),
}
_XML_ROOT = re.compile(r"(?s)\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<![^>]*>|\]>)\s*)*+<(?:\w+:)?(\w+)")
_BY_CONTENT = {
    "wordfast": re.compile(r'(?m)^[ "]*%\d{8}~\d{6}\b'),
    "html": re.compile(r"(?i)\A\s*<!doctype html"),
    "jsonl": re.compile(r'\A\s*\{ ?"[^"\n]+": ?[^\n]*(?:\} *(?:\n|\Z)|(?<=[^\n]{999})\Z)'),
    "conllu": re.compile(r"(?m)^1\t(?:[^\t\n]+\t){5}(?:\d+|_)(?:\t[^\t\n]+){3}$"),
    "po": re.compile(r'(?m)^msgid +".*\n(?:".*\n)*msgstr'),
    "cedict": re.compile(r"(?m)^\S+ \S+ \[[^]\n]+\]\]? /.+/ *$"),
}
_LINES_SAMPLED = 300


def is_wordnet_id(path: Path) -> bool:
    is_like_one = re.fullmatch(r"[A-Za-z][\w-]{1,40}:[\w.+-]{1,40}", str(path))
    return bool(is_like_one) and not os.path.lexists(path)


def suffix_of(path: Path) -> str:
    """The last suffix but for that of a compression, in lower case."""
    return (Path(path.stem) if path.suffix.lower() in COMPRESSION else path).suffix.lower()


def detect_format(path: Path, spec: SourceSpec, *, is_side: bool = False) -> str:
    """The name of the file's format. The lines of one side of a pair are taken as they are."""
    if is_wordnet_id(path):
        return "wordnet"
    suffix = suffix_of(path)
    if suffix in _CONVERT_FIRST:
        raise ThesaurusError(f"{path}: {suffix} files are not read. {_CONVERT_FIRST[suffix]}.")
    if suffix in BY_SUFFIX:
        return BY_SUFFIX[suffix]
    head = read_head(path, spec.encoding)
    if not (head or is_side):
        raise ThesaurusError(f"{path} is empty. Check that this is the right file.")
    root = _XML_ROOT.match(head)
    if root and root[1].lower() in _BY_XML_ROOT:
        return _BY_XML_ROOT[root[1].lower()]
    for format_name, content in _BY_CONTENT.items():
        if content.search(head):
            return format_name
    if suffix == ".xml" or head.startswith("<?xml"):
        raise ThesaurusError(
            f"{path}: this XML is not TMX, XLIFF, TBX or WN-LMF. Export it as one of those, or "
            "give --format text if each line is a segment."
        )
    return "text" if is_side else _format_of_lines(path, head.split("\n")[:_LINES_SAMPLED], spec)


def _format_of_lines(path: Path, lines: list[str], spec: SourceSpec) -> str:
    filled = [line.strip() for line in lines if line.strip()]

    def on_most_lines(separator: str) -> bool:
        return 2 * sum(separator in line for line in filled) > len(filled)

    if on_most_lines("|||"):
        return "triple-bar"
    is_monolingual = len(spec.langs) == 1 or (not spec.langs and language_in_name(path))
    if spec.columns or (on_most_lines("\t") and not is_monolingual):
        return "tsv"
    is_corpus = tag_in_code(suffix_of(path)[1:])  # as news.en is, with a segment on each line
    return "prose" if is_wrapped(lines) or (not is_corpus and has_paragraphs(lines)) else "text"
