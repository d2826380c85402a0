"""Works out languages from tags, column headings and file names."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import PurePath

from babel import Locale
from babel.core import get_global

from thesaurus.data.sources import SourceSpec
from thesaurus.errors import ThesaurusError

_TAG = re.compile(r"([A-Za-z]{2,3})(?:[-_@.][A-Za-z0-9]{1,8})*")
_REGIONAL = re.compile(r"([A-Za-z]{2,3})(?:[-_](?:[A-Z]{2}|[A-Z][a-z]{3}|\d{3}|cn|tw|us|gb))*")
_PAIR = re.compile(r"(?=(?<![A-Za-z])([a-z]{2,3})(?:[-_][A-Z]{2})?[-_2]([a-z]{2,3})(?![A-Za-z]))")
_HEADING_LOCALES = ("en", "de", "fr", "es", "it", "nl", "pt", "pl", "ru", "ja", "zh")


@cache
def language_of(tag: str) -> str | None:
    """The ISO 639-1 code in a tag such as de, DE, de-DE, de_AT or deu."""
    if not (match := _TAG.fullmatch(tag.strip())):
        return None
    code = match[1].lower()
    if len(code) == 3 or code == "iw":
        code = get_global("language_aliases").get(code, "")
    return code if len(code) == 2 and code in Locale("en").languages else None


def require_language(tag: str) -> str:
    if not (code := language_of(tag)):
        raise ThesaurusError(
            f"Unknown language {tag!r}. Give --lang ISO 639-1 codes, such as --lang de,en."
        )
    return code


def normal_tag(tag: str) -> str:
    """One spelling for a language with its region: en-gb for EN_GB and eng-GB."""
    first, *rest = re.split("[-_]", tag.strip().lower())
    return "-".join([language_of(first) or first, *rest])


def covers(wanted: str, tag: str) -> bool:
    """Whether one normal tag includes another, as en does en-gb."""
    return tag == wanted or tag.startswith(wanted + "-")


def tag_in_heading(heading: str) -> str | None:
    """The normal tag in a column heading: de-DE, German, Deutsch (CH), Source (de) or text_de."""
    heading = heading.strip(" #:*")
    if re.fullmatch(r"(?i)[a-z]{2,3}([-_][a-z]{2}|[-_]han[st])*", heading) and language_of(heading):
        return normal_tag(heading)
    words = [word for word in re.split(r"[\W_]+", heading.casefold()) if word not in ("", *ROLES)]
    if not words or len(heading) > 40:
        return None
    if len(words) == 1 and len(words[0]) == 2:
        return language_of(words[0])
    name = heading.casefold().partition("(")[0].strip()
    if code := _codes_by_name().get(name) or _codes_by_name().get(" ".join(words)):
        return code
    bracketed = re.fullmatch(r"\w+ ?\(([\w-]+)\)", heading)
    return normal_tag(bracketed[1]) if bracketed and language_of(bracketed[1]) else None


# Headings that say what a column is for, but not its language.
ROLES = (
    *("source", "target", "src", "tgt", "trg", "text", "sentence", "segment", "term", "word"),
    *("original", "translation", "quelle", "ziel", "ausgangstext", "zieltext", "übersetzung"),
)


@cache
def _codes_by_name() -> dict[str, str]:
    return {
        name.casefold(): code
        for locale in reversed(_HEADING_LOCALES)
        for code, name in Locale(locale).languages.items()
        if len(code) == 2
    }


def language_in_name(path: PurePath, *, loosely: bool = False) -> str | None:
    """The language in corpus.de.gz, de.txt or de_gsd-ud-test.conllu.

    `loosely` also takes corpus_de.txt, which alone is too like how-to.txt to trust.
    """
    stem, *suffixes = path.name.split(".")
    candidates = [*reversed(suffixes)]
    if "-ud-" in stem:
        candidates.append(stem.partition("_")[0])
    if len(stem) != 3 or loosely:  # alone, three letters are more often a word: run.txt
        candidates.append(stem)
    if loosely:
        candidates += re.findall(r"[-_ ]([a-z]{2}(?:[-_][A-Z]{2})?|[A-Z]{2})$", stem)
    for candidate in candidates:
        if _REGIONAL.fullmatch(candidate) and (code := language_of(candidate)):
            return code
    return None


def pair_in_name(path: PurePath) -> tuple[str | None, str | None]:
    """The languages in glossary.de-en.tsv."""
    for tags in _PAIR.findall(path.name):
        first, second = map(language_of, tags)
        if first and second and first != second:
            return first, second
    return None, None


def choose_languages(spec: SourceSpec, found: Sequence[str | None]) -> tuple[str, ...]:
    """The languages of a file's sides, from the labels that it has and what the user said."""
    return settle(" and ".join(map(str, spec.paths)), found, spec.langs)


def settle(origin: object, found: Sequence[str | None], given: Sequence[str]) -> tuple[str, ...]:
    """The languages of a source's sides, in the order of its files or columns.

    `given` overrides `found`, but --lang en,de does not make corpus.de English.
    """
    codes = [language_of(tag) if tag else None for tag in found]
    wanted = [require_language(tag) for tag in given]
    example = "--lang de" if len(codes) == 1 else "--lang de,en"
    if len(wanted) == len(codes):
        crossed = len(codes) == 2 and (wanted[0] == codes[1] or wanted[1] == codes[0])
        straight = any(want == code for want, code in zip(wanted, codes, strict=True))
        codes = [*reversed(wanted)] if crossed and not straight else [*wanted]
    elif len(wanted) == 1 and codes.count(None) == 1 and wanted[0] not in codes:
        codes[codes.index(None)] = wanted[0]
    elif wanted:
        has = "one language" if len(codes) == 1 else "two languages"
        raise ThesaurusError(
            f"{origin}: this source has {has}, but --lang names {len(wanted)}. "
            f"Give it in the form {example}."
        )
    langs = tuple(code for code in codes if code)
    if len(langs) < len(codes):
        seen = f" (found only {', '.join(filter(None, found))})" if any(found) else ""
        raise ThesaurusError(
            f"{origin}: cannot tell the language{'s' * (len(codes) - 1)}{seen}. "
            f"Give --lang with ISO 639-1 codes, such as {example}."
        )
    if len(set(langs)) < len(langs):
        tags = given if len(given) == 2 else [tag or "" for tag in found]
        raise ThesaurusError(
            f"{origin}: both sides are in the same language ({', '.join(tags)}). Synonyms are "
            "learned from two different ones; if the labels are wrong, give --lang."
        )
    return langs
