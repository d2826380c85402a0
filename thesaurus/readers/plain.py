"""Plain text with a segment on each line: one file, or two that are aligned line by line."""

from thesaurus.readers.languages import language_in_name, settle
from thesaurus.readers.segments import side_by_side, text_reading
from thesaurus.readers.text import read_lines
from thesaurus.sources import Reading, SourceSpec


def read(spec: SourceSpec) -> Reading:
    is_pair = len(spec.paths) == 2
    found = [language_in_name(path, loosely=is_pair) for path in spec.paths]
    langs = settle(" and ".join(map(str, spec.paths)), found, spec.langs)
    sides = [read_lines(path, spec.encoding) for path in spec.paths]
    rows = side_by_side(sides[0], sides[1], spec.paths) if is_pair else zip(sides[0])
    return text_reading(spec, langs, rows)
