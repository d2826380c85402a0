"""CC-CEDICT, whose lines read `traditional simplified [pin1 yin1] /gloss/gloss; gloss/`."""

import re
from collections import Counter
from collections.abc import Iterator

from thesaurus.data.sources import DictionaryEntry, OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import flatten
from thesaurus.readers.glossaries import glosses
from thesaurus.readers.languages import choose_languages
from thesaurus.readers.names import source_name
from thesaurus.readers.text import read_lines

_LINE = re.compile(r"\S+ (\S+) \[.*?\] /(.*)/")
_MAX_GLOSS_WORDS = 2  # a longer gloss explains a word instead of translating it
# Cross-references and classifiers (CL:個|个[ge4]) hold Chinese or pinyin.
_REFERENCE = re.compile(r"[\u2e80-\u9fff\U00020000-\U0003ffff]|^(?:surname [A-Z]|\w+\.? pr\.)")


def read(spec: SourceSpec) -> OpenedSource:
    langs = choose_languages(spec, ("zh", "en"))
    skipped: Counter[str] = Counter()
    return OpenedSource(source_name(spec), "dictionary", langs, _entries(spec, skipped), skipped)


def _entries(spec: SourceSpec, skipped: Counter[str]) -> Iterator[DictionaryEntry]:
    for number, line in enumerate(map(flatten, read_lines(spec.paths[0], spec.encoding)), 1):
        if not line or line.startswith("#"):
            continue
        if not (match := _LINE.fullmatch(line)):
            raise ThesaurusError(
                f"{spec.paths[0]}, line {number}: not a CC-CEDICT entry. Correct it to read "
                "`traditional simplified [pinyin] /gloss/`, or delete it."
            )
        headword, senses = match.groups()
        short = [
            gloss
            for gloss in dict.fromkeys(glosses(senses.replace("/", ";"), "en"))
            if gloss.count(" ") < _MAX_GLOSS_WORDS and not _REFERENCE.search(gloss)
        ]
        if not short:
            skipped["no gloss of one or two words"] += 1
        yield from (DictionaryEntry((headword, gloss)) for gloss in short)
