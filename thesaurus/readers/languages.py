"""Works out languages from tags, column headings and file names."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import PurePath

from babel import Locale
from babel.core import get_global

from thesaurus.data.sources import SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.readers.registry import BY_SUFFIX

_TAG = re.compile(r"([A-Za-z]{2,3})(?:[-_@.][A-Za-z0-9]{1,8})*")
_CODE = re.compile(r"([A-Za-z]{2,3})(?:[-_](?:[A-Z]{2}|[A-Z][a-z]{3}|\d{3}|cn|tw|us|gb))*")
_PAIR = re.compile(r"(?=(?<![A-Za-z])([a-z]{2,3})(?:[-_][A-Z]{2})?[-_2]([a-z]{2,3})(?![A-Za-z]))")
_HEADING_LOCALES = ("en", "de", "fr", "es", "it", "nl", "pt", "pl", "ru", "ja", "zh")
# In a name or a heading, three letters are a language only for these: .bak is no Bashkir.
WIDELY_USED = """
    af ar bg bn ca cs cy da de el en eo es et eu fa fi fil fr ga gl he hi hr hu hy id is it ja ka
    kab kk ko lt lv mk ms mt nb nl nn pl pt ro ru sk sl sq sr sv sw ta th tr uk ur vi yue zh
""".split()
# Headings that say what a column is for, but not its language.
ROLES = (
    *("source", "target", "src", "tgt", "trg", "text", "sentence", "segment", "term", "word"),
    *("original", "translation", "quelle", "ziel", "ausgangstext", "zieltext", "übersetzung"),
)


@cache
def language_of(tag: str) -> str | None:
    """The ISO 639 code in a tag such as de, DE, de-DE or deu: two letters where there are two."""
    if not (match := _TAG.fullmatch(tag.strip())):
        return None
    code = match[1].lower()
    if len(code) == 3 or code == "iw":
        code = get_global("language_aliases").get(code, code).partition("_")[0]
    is_known = code in Locale("en").languages and code not in ("und", "mul", "zxx")
    return ("nb" if code == "no" else code) if is_known else None


def require_language(tag: str) -> str:
    if not (code := language_of(tag)):
        raise ThesaurusError(
            f"Unknown language {tag!r}. Give --lang ISO 639 codes, such as --lang de,en."
        )
    return code


def normal_tag(tag: str) -> str:
    """One spelling for a language with its region: en-gb for EN_GB and eng-GB."""
    first, *rest = re.split("[-_@]", tag.strip().lower())
    return "-".join([language_of(first) or first, *rest])


def covers(wanted: str, tag: str) -> bool:
    """Whether one normal tag includes another, as en does en-gb."""
    if script_of(wanted) and wanted.count("-") == 1 and language_of(wanted) == language_of(tag):
        return bool(script_of(tag))  # zh-TW and zh-Hant are written for one another
    return tag == wanted or tag.startswith(wanted + "-")


def script_of(tag: str) -> str:
    """Hant for traditional Chinese and Latn for Serbian in Latin letters, or else ""."""
    code, *subtags = normal_tag(tag).split("-")
    if code == "zh" and "hans" not in subtags and {"hant", "tw", "hk", "mo"} & {*subtags}:
        return "Hant"
    return "Latn" if code == "sr" and {"latn", "latin"} & {*subtags} else ""


def relabelled(spec: SourceSpec, tag: str) -> str:
    """A file's language tag in its normal form, or what --relabel puts in its place."""
    corrections = [[*map(normal_tag, item.split("="))] for item in spec.relabel]
    if not all(len(pair) == 2 and language_of(pair[1]) for pair in corrections):
        raise ThesaurusError("Give --relabel a wrong label and the right one, as in en=de.")
    tag = normal_tag(tag)
    return next((right for wrong, right in corrections if covers(wrong, tag)), tag)


def best_match(wanted: str, tags: Mapping[int, str]) -> int | None:
    """The key of the tag that is the wanted one, or else of the first that it includes."""
    matching = [key for key, tag in tags.items() if covers(wanted, tag)]
    return min(matching, key=lambda key: tags[key] != wanted, default=None)


def tag_in_code(text: str) -> str | None:
    """The normal tag, if a part of a name or a cell is plainly a code such as de, pt_BR or deu."""
    match = _CODE.fullmatch(text)
    if match and (code := language_of(text)) and (len(match[1]) == 2 or code in WIDELY_USED):
        return normal_tag(text)
    return None


def tag_in_heading(heading: str) -> str | None:
    """The normal tag in a column heading: de-DE, German, Deutsch (CH), Source (de) or text_de."""
    heading = heading.strip(" #:*").casefold()
    if len(heading) > 40:
        return None
    bracketed = re.fullmatch(r"\w+ ?\(([\w-]+)\)", heading)
    bare = " ".join(word for word in re.split(r"[\W_]+", heading) if word not in ("", *ROLES))
    for name in heading.partition("(")[0].strip(), bare, bracketed[1] if bracketed else "":
        if re.fullmatch(r"[a-z]{2,3}([-_][a-z]{2}|[-_]han[st])*", name):
            if tag_in_code(re.split("[-_]", name)[0]):
                return normal_tag(name)
        elif name and (code := _codes_by_name().get(name)):
            return code
    return None


@cache
def _codes_by_name() -> dict[str, str | None]:
    return {
        name.casefold(): language_of(code)
        for locale in reversed(_HEADING_LOCALES)
        for code, name in Locale(locale).languages.items()
        if len(code) == 2 or code in WIDELY_USED
    }


def language_in_suffix(path: PurePath) -> str | None:
    """The tag in corpus.de.gz. None if two suffixes disagree."""
    tags = _tags_in_suffixes(path)
    return tags.pop() if len(tags) == 1 else None


def _tags_in_suffixes(path: PurePath) -> set[str]:
    suffixes = [suffix for suffix in path.name.split(".")[1:] if f".{suffix}" not in BY_SUFFIX]
    tags = {tag for suffix in suffixes if (tag := tag_in_code(suffix))}
    return tags or {*filter(None, pair_in_name(path))} & {*suffixes}  # x.en-ber.ber


def language_in_name(path: PurePath, *, loosely: bool = False) -> str | None:
    """The tag in corpus.de.gz, de.txt or de_gsd-ud-test.conllu.

    `loosely` also takes corpus_de.txt, which alone is too like how-to.txt to trust.
    """
    stem = path.name.partition(".")[0]
    if _tags_in_suffixes(path):
        return language_in_suffix(path)
    if "-ud-" in stem:
        return language_of(stem.partition("_")[0])
    if loosely and (ending := re.search(r"[-_ ]([a-z]{2}(?:[-_][A-Z]{2})?|[A-Z]{2})$", stem)):
        return tag_in_code(stem) or tag_in_code(ending[1])
    return tag_in_code(stem) if len(stem) != 3 or loosely else None  # cat.txt is not Catalan


def pair_in_name(path: PurePath) -> tuple[str | None, str | None]:
    """The languages in glossary.de-en.tsv."""
    for tags in _PAIR.findall(path.name):
        first, second = map(language_of, tags)
        if first and second and first != second and any(map(tag_in_code, tags)):
            return first, second
    return None, None


def document_language(spec: SourceSpec, declared: str | None = None) -> str:
    """The language of one document: from --lang, its name, or the tag that it declares."""
    path = spec.paths[0]
    tag = language_in_suffix(path)
    if spec.among_others and language_of(tag or "") not in (*WIDELY_USED, *spec.langs):
        tag = None  # tsconfig.ts.md
    declared = declared if language_of(declared or "") else None
    tag = tag or declared or (None if spec.among_others else language_in_name(path))
    return choose_languages(spec, [tag])[0]


def choose_languages(spec: SourceSpec, found: Sequence[str | None]) -> tuple[str, ...]:
    """The languages of a file's sides, from the tags that it has and what the user said.

    --lang overrides the tags, but --lang en,de does not make corpus.de English. Among other files,
    it picks those that have its languages, and only supplies tags that are missing.
    """
    origin = " and ".join(map(str, spec.paths))
    found = [relabelled(spec, tag) if tag else None for tag in found]
    codes = [language_of(tag) if tag else None for tag in found]
    wanted = list(map(require_language, spec.langs))
    if spec.among_others and wanted:
        tags = [tag for tag in found if tag and language_of(tag)]
        picked = [any(covers(normal_tag(want), tag) for want in spec.langs) for tag in tags]
        if not (all(picked) or (len(wanted) == 1 and any(picked))):
            raise ThesaurusError(
                f"{origin}: in other languages ({', '.join(tags)}). If that label is wrong, "
                "correct it with --relabel."
            )
        wanted = [code for code in dict.fromkeys(wanted) if code not in codes and None in codes]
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
            f"{origin}: it has {has}, but --lang names {len(wanted)}. Give it as in {example}."
        )
    langs = tuple(code for code in codes if code)
    if len(langs) < len(codes):
        seen = f" (found only {', '.join(filter(None, found))})" if any(found) else ""
        raise ThesaurusError(
            f"{origin}: cannot tell the language{'s' * (len(codes) - 1)}{seen}. "
            f"Give --lang with ISO 639 codes, such as {example}."
        )
    if len(set(langs)) < len(langs):
        raise ThesaurusError(
            f"{origin}: both sides are in the same language ({langs[0]}). Synonyms are "
            "learned from two different ones; if the labels are wrong, give --lang."
        )
    return langs
