"""Wordnets: a WN-LMF file, or an id such as oewn:2024 that `wn` can download."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from thesaurus.cache import cache_folder
from thesaurus.data.sources import OpenedSource, SourceSpec, Synset
from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import flatten
from thesaurus.readers.detect import is_wordnet_id
from thesaurus.readers.languages import language_of, require_language, settle
from thesaurus.readers.segments import source_name
from thesaurus.readers.xml import Element, local_name, stream_elements

_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "s": "ADJ", "r": "ADV"}


def read(spec: SourceSpec) -> OpenedSource:
    path = spec.paths[0]
    if is_wordnet_id(path):
        spec = replace(spec, name=spec.name or str(path))  # the dot in omw-fr:1.4 is no suffix
        by_language = _download(str(path))
    else:
        by_language = _read_lmf(path, spec.encoding)
    if not by_language:
        raise ThesaurusError(
            f"{path} has no synset of two words or more. Check that it is a whole WN-LMF wordnet."
        )
    wanted = set(map(require_language, spec.langs))
    tags = [tag for tag in by_language if language_of(tag) in wanted] or list(by_language)
    if len({language_of(tag) or tag for tag in tags}) > 1:
        raise ThesaurusError(f"{path} has the languages {', '.join(tags)}. Pick one with --lang.")
    langs = settle(path, tags[:1], spec.langs)
    synsets = (synset for tag in tags for synset in by_language[tag])
    return OpenedSource(source_name(spec), "wordnet", langs, synsets)


def _read_lmf(path: Path, encoding: str | None) -> dict[str, list[Synset]]:
    """Synsets by language tag. Streamed, because `wn.lmf.load` keeps every gloss and relation."""
    members: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    # Synsets are asked for only so that they are let go of.
    for element in stream_elements(path, encoding, ["LexicalEntry", "Synset"]):
        if local_name(element) == "LexicalEntry":
            language = element.getparent().get("language", "")
            for pos, synset_id, word in _senses(element, path):
                members[language, pos, synset_id].append(word)
    by_language = defaultdict(list)
    for (language, pos, _), words in members.items():
        if len(distinct := tuple(dict.fromkeys(words))) > 1:
            by_language[language].append(Synset(pos, distinct))
    return by_language


def _senses(entry: Element, path: Path) -> Iterator[tuple[str, str, str]]:
    lemma: Element = next(entry.iterchildren("{*}Lemma"), {})
    if lemma.get("writtenForm") is None:
        raise ThesaurusError(
            f"{path}, line {entry.sourceline}: the entry has no <Lemma writtenForm=...>. "
            "Mend it; `python -m wn validate` checks a wordnet."
        )
    word = flatten(lemma.get("writtenForm").replace("_", " "))
    if word and (pos := _POS.get(lemma.get("partOfSpeech"))):
        for sense in entry.iterchildren("{*}Sense"):
            if synset_id := sense.get("synset"):
                yield pos, synset_id, word


def _download(wordnet_id: str) -> dict[str, list[Synset]]:
    import wn
    from wn.project import iterpackages

    # The folder is process-wide, and a program that calls us may be using wn as well.
    their_folder = wn.config.database_path.parent  # reading data_directory would create it
    by_language: dict[str, list[Synset]] = defaultdict(list)
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        wn.config.data_directory = cache_folder() / "wn"
        archive = wn.download(wordnet_id, add=False, progress_handler=None)
        for package in iterpackages(archive):
            for language, synsets in _read_lmf(package.resource_file(), None).items():
                by_language[language] += synsets
    except ThesaurusError:
        raise
    except Exception as error:  # wn lets those of its HTTP client and of tarfile through
        raise ThesaurusError(
            f"{wordnet_id} is not a file, and cannot be downloaded as a wordnet ({error}). Check "
            "the id with `python -m wn projects`, or download the WN-LMF file and name that."
        ) from error
    finally:
        wn.config.data_directory = their_folder
    return by_language
