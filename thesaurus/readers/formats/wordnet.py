"""Wordnets: a WN-LMF file, or an id such as oewn:2024 that `wn` can download."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from pathlib import Path

from thesaurus.cache import cache_folder
from thesaurus.data.sources import OpenedSource, SourceSpec, Synset
from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import flatten
from thesaurus.readers.detect import is_wordnet_id
from thesaurus.readers.languages import choose_languages, language_of, require_language
from thesaurus.readers.segments import source_name
from thesaurus.readers.xml import Element, local_name, stream_elements

_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}
_RELATED = ("hypernym", "similar")


def read(spec: SourceSpec) -> OpenedSource:
    """Open a wordnet. A synset of one word is kept only for its opposites or related words."""
    path = spec.paths[0]
    if is_wordnet_id(path):
        spec = replace(spec, name=spec.name or str(path))  # the dot in omw-fr:1.4 is no suffix
        lexicons = _download(str(path))
    else:
        lexicons = _read_lmf(path, spec.encoding)
    wanted = set(map(require_language, spec.langs))
    lexicons = [lex for lex in lexicons if language_of(lex.language) in wanted] or lexicons
    if len({language_of(lex.language) or lex.language for lex in lexicons}) > 1:
        tags = ", ".join(dict.fromkeys(lex.language for lex in lexicons))
        raise ThesaurusError(f"{path} has the languages {tags}. Pick one with --lang.")
    synsets = [synset for lexicon in lexicons for synset in lexicon.synsets()]
    if not synsets:
        raise ThesaurusError(
            f"{path} has no synset of two words or more. Check that it is a whole WN-LMF wordnet."
        )
    return OpenedSource(
        source_name(spec),
        "wordnet",
        choose_languages(spec, [lexicons[0].language]),
        iter(synsets),
        licence="; ".join(dict.fromkeys(lex.licence for lex in lexicons)) or None,
        credit="; ".join(lex.credit for lex in lexicons) or None,
    )


def licence_name(licence: str) -> str:
    """The short name of a Creative Commons licence that is given by its URL. Others stay."""
    match = re.search(r"creativecommons\.org/licenses/([a-z-]+)/(\d\.\d)", licence)
    return f"CC {match[1].upper()} {match[2]}" if match else flatten(licence)


class _Lexicon:
    """One <Lexicon>. A relation may point to something further down, so ids are resolved last."""

    def __init__(self, element: Element) -> None:
        self.language = element.get("language", "")
        self.licence = licence_name(element.get("license", ""))
        title = flatten(f"{element.get('label', '')} {element.get('version', '')}")
        self.credit = ", ".join(filter(None, (title, flatten(element.get("url", "")))))
        self._members: dict[tuple[str, str], list[str]] = defaultdict(list)  # by pos and synset
        self._word_of_sense: dict[str, str] = {}
        self._opposite_senses: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._opposite_synsets: dict[str, list[str]] = {}
        self._related_synsets: dict[str, list[str]] = {}

    def add_entry(self, entry: Element, path: Path) -> None:
        lemma: Element = next(entry.iterchildren("{*}Lemma"), {})
        if lemma.get("writtenForm") is None:
            raise ThesaurusError(
                f"{path}, line {entry.sourceline}: the entry has no <Lemma writtenForm=...>. "
                "Correct it; `python -m wn validate` checks a wordnet."
            )
        word = flatten(lemma.get("writtenForm").replace("_", " "))
        if word and (pos := _POS.get(lemma.get("partOfSpeech"))):
            for sense in entry.iterchildren("{*}Sense"):
                if synset := sense.get("synset"):
                    self._members[pos, synset].append(word)
                    self._word_of_sense[sense.get("id", "")] = word
                    for target in _targets(sense, "antonym"):
                        self._opposite_senses[synset].append((word, target))

    def add_synset(self, synset: Element) -> None:
        self._opposite_synsets[synset.get("id")] = _targets(synset, "antonym")
        self._related_synsets[synset.get("id")] = _targets(synset, *_RELATED)

    def synsets(self) -> Iterator[Synset]:
        for (pos, synset), members in self._members.items():
            words = tuple(dict.fromkeys(members))
            opposites = [
                (word, self._word_of_sense[sense])
                for word, sense in self._opposite_senses.get(synset, ())
                if sense in self._word_of_sense
            ]
            opposites += product(words, self._words(pos, self._opposite_synsets.get(synset, [])))
            opposites = [(one, other) for one, other in opposites if other not in words]
            related = self._words(pos, self._related_synsets.get(synset, []))
            related = [word for word in related if word not in words]
            if len(words) > 1 or opposites or related:
                yield Synset(pos, words, tuple(dict.fromkeys(opposites)), tuple(related))

    def _words(self, pos: str, synsets: list[str]) -> list[str]:
        return list(dict.fromkeys(w for s in synsets for w in self._members.get((pos, s), ())))


def _targets(element: Element, *relations: str) -> list[str]:
    return [child.get("target") for child in element if child.get("relType") in relations]


def _read_lmf(path: Path, encoding: str | None) -> list[_Lexicon]:
    """The file's lexicons. Streamed, because `wn.lmf.load` keeps every gloss and relation."""
    lexicons: dict[Element, _Lexicon] = {}
    for element in stream_elements(path, encoding, ["LexicalEntry", "Synset"]):
        if (parent := element.getparent()) not in lexicons:
            lexicons[parent] = _Lexicon(element if parent is None else parent)
        if local_name(element) == "LexicalEntry":
            lexicons[parent].add_entry(element, path)
        else:
            lexicons[parent].add_synset(element)
    return list(lexicons.values())


def _download(wordnet_id: str) -> list[_Lexicon]:
    import wn
    from wn.project import iterpackages

    # The folder is process-wide, and a program that calls us may be using wn as well.
    their_folder = wn.config.database_path.parent  # reading data_directory would create it
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        wn.config.data_directory = cache_folder() / "wn"
        packages = iterpackages(wn.download(wordnet_id, add=False, progress_handler=None))
        return [lex for package in packages for lex in _read_lmf(package.resource_file(), None)]
    except ThesaurusError:
        raise
    except Exception as error:  # wn lets those of its HTTP client and of tarfile through
        raise ThesaurusError(
            f"{wordnet_id} is not a file, and cannot be downloaded as a wordnet ({error}). Check "
            "the id with `python -m wn projects`, or download the WN-LMF file and name that."
        ) from error
    finally:
        wn.config.data_directory = their_folder
