"""Plain text with a segment on each line: one file, or two that are aligned line by line."""

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.languages import choose_languages, language_in_name
from thesaurus.readers.parallel import side_by_side
from thesaurus.readers.segments import text_reading
from thesaurus.readers.text import read_lines


def read(spec: SourceSpec) -> OpenedSource:
    is_pair = len(spec.paths) == 2
    if len(spec.langs) == 2 and not is_pair:
        raise ThesaurusError(
            f"{spec.paths[0]}: --lang names two languages, but this is one file of plain text. "
            "Name the other side's file too, or give --format csv if this is a table."
        )
    found = [language_in_name(path, loosely=is_pair) for path in spec.paths]
    langs = choose_languages(spec, found)
    sides = [read_lines(path, spec.encoding) for path in spec.paths]
    rows = side_by_side(sides, spec.paths) if is_pair else zip(sides[0])
    return text_reading(spec, langs, rows)
