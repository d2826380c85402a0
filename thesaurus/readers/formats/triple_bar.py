"""Both sides of a pair on one line, as fast_align reads them: `ein Haus ||| a house`."""

from collections.abc import Iterator

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import flatten
from thesaurus.readers.languages import choose_languages, pair_in_name, tag_in_heading
from thesaurus.readers.segments import text_reading
from thesaurus.readers.text import read_lines


def read(spec: SourceSpec) -> OpenedSource:
    path = spec.paths[0]
    header = [tag_in_heading(side) for side in next(_rows(spec), ["", ""])]
    has_header = all(header) and header[0] != header[1]
    langs = choose_languages(spec, header if has_header else pair_in_name(path))
    rows = enumerate(_rows(spec), 1)
    if has_header:
        next(rows)
    return text_reading(spec, langs, rows)


def _rows(spec: SourceSpec) -> Iterator[list[str]]:
    for number, line in enumerate(read_lines(spec.paths[0], spec.encoding), 1):
        sides = line.split("|||")
        if len(sides) == 2:
            yield sides
        elif not flatten(line):
            yield ["", ""]
        else:
            raise ThesaurusError(
                f"{spec.paths[0]}, line {number}: expected one ||| between two texts, but found "
                f"{len(sides) - 1}. Correct or delete the line."
            )
