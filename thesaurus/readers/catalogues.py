"""Software's message catalogues, which hold a source language and one translation of it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.languages import (
    choose_languages,
    language_in_name,
    language_of,
    script_of,
    tag_in_code,
)
from thesaurus.readers.segments import RawSegment, text_reading
from thesaurus.readers.translations import tidy_translation

# cart.empty_notice, CART_EMPTY or cartEmpty, where a text should be.
_KEY = re.compile(
    r"[\w-]{2,}(?:\.[\w-]{2,})+|[a-z]{2,}(?:_[a-z\d]+)+|[A-Z]{2,}(?:_[A-Z\d]+)+"
    r"|[a-z]{2,}(?:[A-Z][a-z\d]+)+"
)
_UNDERSCORED = re.compile(r"(?<!\w)_[A-Z][a-z]")
_LEADING_AMPERSAND = re.compile(r"(?<![\w&])&[^\W\d_]\w*+(?![;=])")
_AMPERSAND = re.compile(r"&(&)|(?<=[A-Z])&(?=[A-Z])")


def catalogue_reading(
    spec: SourceSpec, tags: tuple[str, str], rows: Sequence[RawSegment], assumed_source: str = ""
) -> OpenedSource:
    """A source of a catalogue's messages. `tags` are the languages that it declares, or ""."""
    path = spec.paths[0]
    if all(row == "untranslated" for _, row in rows):
        raise ThesaurusError(f"{path}: nothing is translated. Add the file once it is.")
    folder = path.absolute().parent
    folder = folder.parent if folder.name == "LC_MESSAGES" else folder
    source = tags[0] or assumed_source
    target = tags[1] or language_in_name(path, loosely=True) or tag_in_code(folder.name) or ""
    pairs = [row for _, row in rows if not isinstance(row, str)]
    keys = {first for first, second in pairs if first != second and _KEY.fullmatch(first)}
    if 2 * sum(first in keys for first, _ in pairs) > len(pairs):
        if len(spec.langs) != 1:
            raise ThesaurusError(
                f"{path}: its sources are keys, not text. To add the targets alone (without "
                f"{min(keys)[:40]} and the like), give --lang {language_of(target) or 'de'}."
            )
        targets = [(unit, row if isinstance(row, str) else row[1:]) for unit, row in rows]
        return text_reading(spec, choose_languages(spec, [target]), targets)
    if len(spec.langs) == 1 and language_of(spec.langs[0]) != language_of(source):
        spec = replace(spec, langs=(source, *spec.langs)) if source else spec
    elif spec.among_others and len(spec.langs) > 1 and not tags[0] and source:
        spec = replace(spec, langs=(source, *spec.langs))  # --lang de,fr picks two translations
    elif len(spec.langs) == 1 and target:
        spec = replace(spec, langs=())
    # Where menus are marked &File, FT&P is FTP, and the firm would be written AT&&T.
    has_ampersands = any(_LEADING_AMPERSAND.search(first) for first, _ in pairs)
    words = set()
    if any(_UNDERSCORED.search(first) for first, _ in pairs):
        words = {word for pair in pairs for word in re.findall(r"\w+", " ".join(pair).lower())}

    def tidied(row: Sequence[str] | str) -> Sequence[str] | str:
        if isinstance(row, str):
            return row
        if row[0] in keys and not (words and row[0].count("_") == 1 and "." not in row[0]):
            return "with a key for its source"
        texts = [_AMPERSAND.sub(r"\1", text) for text in row] if has_ampersands else row
        return tidy_translation(texts, words)

    langs = choose_languages(spec, (source, target))
    opened = text_reading(spec, langs, ((unit, tidied(row)) for unit, row in rows))
    return replace(opened, script=script_of(source) + script_of(target))
