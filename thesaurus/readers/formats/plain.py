"""Plain text: a segment on each line of one file or of a pair, or else paragraphs of prose."""

from itertools import chain, islice

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.languages import choose_languages, document_language, language_in_name
from thesaurus.readers.parallel import side_by_side
from thesaurus.readers.segments import document_reading, text_reading
from thesaurus.readers.sentences import has_paragraphs, is_wrapped, paragraphs_in
from thesaurus.readers.text import read_lines


def read(spec: SourceSpec) -> OpenedSource:
    sides = [read_lines(path, spec.encoding) for path in spec.paths]
    if len(sides) == 2:
        langs = choose_languages(spec, [language_in_name(p, loosely=True) for p in spec.paths])
        return text_reading(spec, langs, enumerate(side_by_side(sides, spec.paths), 1))
    if len(spec.langs) == 2 and not spec.among_others:
        raise ThesaurusError(
            f"{spec.paths[0]}: --lang names two languages, but this is one file of plain text. "
            "Name the other side's file too, or give --format csv if this is a table."
        )
    lang = document_language(spec)
    if spec.format == "text":
        return text_reading(spec, (lang,), enumerate(zip(sides[0]), 1))
    head = list(islice(sides[0], 300))
    wrapped = is_wrapped(head) or not has_paragraphs(head)
    return document_reading(spec, lang, paragraphs_in(chain(head, sides[0]), lang, wrapped))
