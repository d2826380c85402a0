"""FreeDict's dictd files: an index of byte ranges, and the entries as text for people to read.

An entry opens with `headword /pronunciation/ <tags>`. Each sense is then a line of translations,
numbered if there are several. WikDict puts definitions below it, the others examples and notes.
"""

import gzip
import re
import unicodedata
import zlib
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from thesaurus.data.sources import DictionaryEntry, OpenedSource, SourceSpec
from thesaurus.errors import ThesaurusError
from thesaurus.language import profile_of
from thesaurus.readers.clean import flatten
from thesaurus.readers.languages import choose_languages, pair_in_name
from thesaurus.readers.text import damaged, read_lines, require_file

MAX_TERM_WORDS = 4  # a longer one is a proverb, an example or an explanation
_AFFIX, _INFLECTED = "an affix", "an inflected form or a sentence"
_POS = {
    tag: pos
    for pos, tags in {
        "NOUN": "n s noun m f masc fem neut",
        "PROPN": "pn prop",
        "VERB": "v vt vi vti vr verb phrv",
        "ADJ": "adj a",
        "ADV": "adv adverb pronominaladverb",
        "ADP": "prep preposition postposition",
        "PRON": "pron pronoun indefinitepronoun demonstrativepronoun",
        "DET": "art article det determiner",
        "CCONJ": "conj conjunction",
        "NUM": "num numeral",
        "INTJ": "int interj interjection",
        "PART": "particle",
        _AFFIX: "prefix suffix infix letter symbol",
    }.items()
    for tag in tags.split()
}
_LICENCES = {
    r"Attribution-Share ?Alike[\w ,(]*?(\d\.\d)": r"CC BY-SA \1",
    r"(?:Affero General Public License|AGPL)\W*(?:v|version)? ?(\d)": r"AGPL \1",
    r"(?:GNU General Public License|\bGPL)\W*(?:v|ver\.|version)? ?(\d)": r"GPL \1",
}
_TAGS = re.compile(r"<([^<>]*)>")
_NUMBER = re.compile(r" ?(?:[IVX]+\. +)?(?:<[^<>]*> +)?(\d+)\.(?: +|$)|[IVX]+\. ")
_ASIDE = re.compile(r'\s*(?:"|(?:Note|Synonyms?|Antonyms?|[Ss]ee(?: also)?):)|   |.*\}:')
_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][]*)\]\]")
_NOTE = re.compile(r"[(（][^()（）]*[)）]|\[[^][]*\]|\{[^{}]*\}|<[^<>]*>|#[^,;]*")
_STRESS = re.compile(r"(?<=[Ѐ-ӿ])[\u0300\u0301]")
_PLACEHOLDER = re.compile(r"(?<!\S)(?:/?(?:sb|sth|jd[mns]?|etw|qn|qc|qch)\.(?:'s)?)+(?!\S)")
_SEPARATOR = re.compile(r"[,;،、，；]")
_NO_TERM = re.compile(r"[][(){}<>（）/:!?=…\"|]|\.\.|\. |^-|-$|^[\W\d]*$")


def read(spec: SourceSpec) -> OpenedSource:
    """Open a dictionary by its .index, or by the .dict.dz or .dict beside that."""
    path = spec.paths[0]
    stem = re.sub(r"\.(index|dict|dict\.dz)$", "", path.name)
    langs = choose_languages(spec, pair_in_name(path))
    about, entries = _texts(path.with_name(f"{stem}.index"), spec.encoding or "utf-8")
    info, skipped = flatten(about.get("info", "")), Counter[str]()
    terms = re.search(
        r"Availability: (.*?)(?: Publi[\w ]+:| Series:| Notes:| Source\(s\):|$)", info
    )
    author = re.search(
        r"Copyright.*?(?=\.? (?:Available|Licensed|This)|$)", terms[1] if terms else ""
    )
    url = about.get("url", "").replace("unknown", "").strip() or "https://freedict.org/"
    credit = about.get("short", stem), author[0] if author else "", url
    return OpenedSource(
        spec.name or stem,
        "dictionary",
        langs,
        _entries(entries, langs, info, skipped),
        skipped,
        licence=terms and _licence(terms[1]),
        credit=", ".join(filter(None, map(flatten, credit))),
    )


def _licence(terms: str) -> str:
    """The short names of the licences that the terms offer, or else the terms themselves."""
    found = (re.search(pattern, terms) for pattern in _LICENCES)
    names = [m.expand(name) for m, name in zip(found, _LICENCES.values(), strict=True) if m]
    return ", ".join(names) or terms


def _texts(index: Path, encoding: str) -> tuple[dict[str, str], list[str]]:
    """What the dictionary says about itself, by topic, and the text of each entry."""
    plain = index.with_suffix(".dict")
    body = plain if plain.exists() else index.with_suffix(".dict.dz")
    require_file(body)
    try:
        data = body.read_bytes() if body == plain else gzip.decompress(body.read_bytes())
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise damaged(body, error) from error
    topics: dict[tuple[int, int], str] = {}
    for number, line in enumerate(read_lines(index, encoding), 1):
        try:
            key, *numbers = line.split("\t")
            start, size = (int.from_bytes(b64decode(n.rjust(8, "A"))) for n in numbers[:2])
            if start + size > len(data):
                raise ValueError
        except ValueError:
            raise ThesaurusError(
                f"{index}, line {number}: this is not the place of an entry in {body.name}. "
                "Copy or download both files again."
            ) from None
        key = key.replace("-", "")
        topics[start, start + size] = key[10:] if key.startswith("00database") else ""

    def text(span: tuple[int, int]) -> str:
        return unicodedata.normalize("NFC", data[slice(*span)].decode(encoding, "replace"))

    about = {topic: text(span) for span, topic in topics.items() if topic}
    return about, [text(span) for span in sorted(topics) if not topics[span]]


def _entries(
    texts: list[str], langs: tuple[str, ...], info: str, skipped: Counter[str]
) -> Iterator[DictionaryEntry]:
    has_definitions = "WikDict" in info
    # Ding has inflected forms and sentences as entries too. They are untagged, or tagged plural.
    has_inflections = "Frank Richter" in info
    all_capitalised = len(texts) > 1000 and not any(text[:1].islower() for text in texts[::100])
    markers = [profile_of(lang).infinitive_marker for lang in langs]
    for number, text in enumerate(texts):
        head, *lines = text.strip("\n").split("\n")
        words = _terms((head.lower() if all_capitalised else head).partition(" /")[0], markers[0])
        if not words or (has_definitions and "," in head.partition(" <")[0]):
            skipped["not a word or a short phrase"] += 1
            continue
        pos = _pos(head)
        for sense, (line, definitions) in enumerate(_senses(lines, has_definitions), 1):
            pos = (_pos(line) or pos) if line.startswith(("I", "V")) or not pos else pos
            if pos == _AFFIX or (has_inflections and (not pos or "pl>" in head + line)):
                skipped[_AFFIX if pos == _AFFIX else _INFLECTED] += 1
                break
            definition = flatten(_LINK.sub(r"\1", "; ".join(definitions)))
            for word in _terms(
                _NUMBER.sub("", line, 1) if _NUMBER.match(line) else line, markers[1]
            ):
                yield DictionaryEntry(
                    (words[0], word), pos, f"{number}.{sense}", definition=definition
                )


def _senses(lines: list[str], has_definitions: bool) -> list[tuple[str, list[str]]]:
    """Each line of translations, with the definitions below it."""
    if not has_definitions:
        return [(line, []) for line in lines if line and not _ASIDE.match(line)]
    senses: list[tuple[str, list[str]]] = []
    for line in lines:
        if not senses or (lines[0].startswith("1. ") and line.startswith(f"{len(senses) + 1}. ")):
            # Several definitions of one line are numbered too, from the end of that line.
            senses.append((line.removesuffix(" 2."), []))
        elif line.strip(" .0123456789"):
            senses[-1][1].append(line)
    return senses


def _pos(line: str) -> str:
    """The part of speech that the line's first tags name: <n, fem> is a noun, <adj, fem> is not."""
    tags = _TAGS.search(line)
    found = [_POS[tag] for tag in tags[1].lower().split(", ") if tag in _POS] if tags else []
    return next((pos for pos in found if pos != "NOUN"), "NOUN" if found else "")


def _terms(line: str, infinitive_marker: str) -> list[str]:
    """The distinct words and short phrases in a line, without their notes and markup."""
    if line.isalpha():
        return [line]
    line, removed = _STRESS.sub("", _LINK.sub(r"\1", line)), 1
    while removed:
        line, removed = _NOTE.subn("", line)
    parts = _SEPARATOR.split(_PLACEHOLDER.sub("", line).replace("_", " ").replace("~", " "))
    terms = dict.fromkeys(
        flatten(part).removeprefix(infinitive_marker).rstrip(".") for part in parts
    )
    return [t for t in terms if t.count(" ") < MAX_TERM_WORDS and not _NO_TERM.search(t)]
