"""Gold lists: tables of synonyms, judged collocations or rated pairs, and whole thesauri."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import TypeVar

from thesaurus.data.entries import POS_NAMED, RELATION_NAMED, RELATIONS
from thesaurus.data.gold import (
    CollocationGold,
    CollocationPair,
    Gold,
    Query,
    RatedGold,
    Word,
    WordGold,
    WordPair,
    match_key,
)
from thesaurus.data.sources import SourceSpec, Synset
from thesaurus.errors import ThesaurusError
from thesaurus.readers.clean import flatten
from thesaurus.readers.detect import is_wordnet_id
from thesaurus.readers.formats import wordnet
from thesaurus.readers.languages import language_of, require_language, tag_in_heading
from thesaurus.readers.tables import HEADER_DEPTH, Row, Sheet, heading_key, read_table
from thesaurus.readers.text import read_head, read_lines

T = TypeVar("T")

# Each field's headings, without case, spaces or punctuation.
_HEADINGS = {
    "word": ("word", "term", "headword", "lemma", "wort"),
    "synonym": ("synonym",),
    "synonyms": ("synonyms", "synonyme"),
    "group": ("group",),
    "lang": ("lang", "language"),
    "pos": ("pos", "partofspeech"),
    "relation": ("relation",),
    "head": ("head",),
    "dependent": ("dependent",),
    "synonym_head": ("synonymhead",),
    "synonym_dependent": ("synonymdependent",),
    "synonymous": ("synonymous",),
    "word1": ("word1", "term1", "phrase1"),
    "word2": ("word2", "term2", "phrase2"),
    "score": ("score", "rating", "similarity", "simlex999", "averagescore", "humanmean"),
}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings}
_COLLOCATION_FIELDS = ("head", "dependent", "synonym_head", "synonym_dependent")
_LAYOUTS = (
    ("relation", *_COLLOCATION_FIELDS, "synonymous"),
    ("word1", "word2", "score"),
    ("word", "synonym"),
    ("word", "synonyms"),
)
_OPTIONAL = ("group", "lang", "pos", "synonymous")
_POS = {"": "", **POS_NAMED}
_VERDICTS = {
    **dict.fromkeys(("1", "1.0", "1,0", "1.00", "1,00", "yes", "true", "ja", "wahr"), True),
    **dict.fromkeys(("0", "0.0", "0,0", "0.00", "0,00", "no", "false", "nein", "falsch"), False),
}
_NUMBER = re.compile(r"[-+]?(\d{1,15}([.,]\d*)?|[.,]\d+)([eE][-+]?\d\d?)?")
_PHRASE = re.compile(r"(?!\[|[A-Z]$).*[^\W\d_].*")  # not a category such as [NP] or V
_MITCHELL_LAPATA = re.compile(r"\s*participant\s+type\s")
_MITCHELL_LAPATA_RELATIONS = {"verbobjects": "verb-object", "adjectivenouns": "noun-adjective"}


def read_gold(path: Path, lang: str | None = None, encoding: str | None = None) -> Gold:
    """`lang` names the language of a file that does not say, or picks one of those in it."""
    code = require_language(lang) if lang else ""
    name = flatten(path.name)
    head = (
        "" if is_wordnet_id(path) or path.suffix.lower() == ".xlsx" else read_head(path, encoding)
    )
    gold: Gold
    if is_wordnet_id(path) or head.lstrip().startswith(("<?xml", "<!DOCTYPE", "<LexicalResource")):
        reading = wordnet.read(SourceSpec((path,), None, (code,) if code else (), None, encoding))
        synsets = (record for record in reading.records if isinstance(record, Synset))
        gold = _whole_thesaurus(name, reading.langs[0], synsets)
    elif _MITCHELL_LAPATA.match(head):
        gold = _mitchell_lapata(path, name, code, encoding)
    elif _is_openthesaurus(head):
        gold = _whole_thesaurus(name, code, _openthesaurus(path, encoding))
    else:
        gold = _from_table(read_table(path, encoding), name, code)
    if not (gold.synonyms if isinstance(gold, WordGold) else gold.pairs):
        which = f" in '{code}'. Check --lang, and" if code else ". Check"
        raise ThesaurusError(f"{path} has no gold entries{which} that this is the right file.")
    return gold


def _whole_thesaurus(name: str, lang: str, synsets: Iterable[Synset]) -> WordGold:
    synonyms: dict[Query, list[str]] = defaultdict(list)
    for pos, words, *_ in synsets:
        keys = list(map(match_key, words))
        for word, key in zip(words, keys, strict=True):
            if others := [other for other, its in zip(words, keys, strict=True) if its != key]:
                synonyms[Query("", Word(lang, word, pos))] += others
    return WordGold(name, dict(synonyms), is_whole_thesaurus=True)


def _is_openthesaurus(head: str) -> bool:
    """Sets of words with semicolons between. Unlike a table's rows, they vary in length."""
    lines = [line for line in head.split("\n") if line.strip() and not line.startswith("#")]
    rows = [line.split(";") for line in lines[:-1] or lines if ";" in line and "\t" not in line]
    if 2 * len(rows) <= len(lines) - 1 or any(map(_columns_named_in, rows[:HEADER_DEPTH])):
        return False
    if 2 * sum(any(_NUMBER.fullmatch(cell.strip('" ')) for cell in r) for r in rows) > len(rows):
        return False
    lengths = {sum(bool(cell.strip('" ')) for cell in row) for row in rows} - {0, 1}
    return len(lengths) > 1 or bool(rows and re.search("(?im)^#.*openthesaurus", head))


def _openthesaurus(path: Path, encoding: str | None) -> Iterator[Synset]:
    for line in read_lines(path, encoding):
        if not line.startswith("#"):
            plain, remarks = line, 1
            while remarks:  # such as (ugs.), and they nest
                plain, remarks = re.subn(r"\([^()]*\)", "", plain)
            yield Synset("", tuple(filter(None, map(flatten, plain.split(";")))))


def _mitchell_lapata(path: Path, name: str, lang: str, encoding: str | None) -> RatedGold:
    """One line for each participant and pair. Each phrase has its dependent first."""
    ratings: dict[CollocationPair, list[float]] = defaultdict(list)
    unknown_types = set()
    for number, line in enumerate(read_lines(path, encoding), 1):
        cells = flatten(line).split()
        if not cells or _MITCHELL_LAPATA.match(line):
            continue
        if len(cells) != 8:
            raise ThesaurusError(
                f"{path}, line {number}: {len(cells)} fields, where there should be 8: "
                "participant, type, group, four words and a rating."
            )
        _, kind, _, dependent, head, other_dependent, other_head, rating = cells
        if relation := _MITCHELL_LAPATA_RELATIONS.get(kind):
            first, second = sorted([(head, dependent), (other_head, other_dependent)])
            pair = CollocationPair(lang, relation, *first, *second)
            ratings[pair].append(_rating(rating, f"{path}, line {number}"))
        else:
            unknown_types.add(kind)
    notes = tuple(
        f"Pairs of the type {kind} are left out: no collocation has that relation."
        for kind in sorted(unknown_types)
    )
    return RatedGold(name, list(ratings), list(map(fmean, ratings.values())), notes)


def _rating(text: str, place: str) -> float:
    if not _NUMBER.fullmatch(plain := text.replace("−", "-")):
        raise ThesaurusError(f"{place}: the rating {text[:30]!r} is no number. Write it like 7.5.")
    return float(plain.replace(",", "."))


@dataclass(frozen=True)
class _Entry:
    """A table's row, by field."""

    place: str
    cells: Mapping[str, str]

    def text(self, field: str) -> str:
        if not self.cells[field]:
            raise ThesaurusError(f"{self.place}: the {field} is missing. Fill it in.")
        return self.cells[field]

    def choice(self, field: str, choices: Mapping[str, T], expected: str) -> T:
        written = self.cells.get(field, "")
        if written.lower() not in choices:
            raise ThesaurusError(f"{self.place}: {field} is {written[:30]!r}. Write {expected}.")
        return choices[written.lower()]

    @property
    def is_synonymous(self) -> bool:
        return "synonymous" not in self.cells or self.choice("synonymous", _VERDICTS, "1 or 0")

    @property
    def lang(self) -> str:
        if "lang" not in self.cells:
            return ""
        tag = self.text("lang")
        if not (code := language_of(tag) or language_of(tag_in_heading(tag) or "")):
            raise ThesaurusError(
                f"{self.place}: unknown language {tag[:30]!r}. Write a code such as de or en."
            )
        return code


def _from_table(table: Sheet, name: str, lang: str) -> Gold:
    header, columns = _layout(table)
    found, skipped = _entries(table, header, columns)
    if header and not _columns_named_in(header.cells):
        skipped.insert(0, header.line)
    note = (
        f"{name}: left out as headings or notes: {len(skipped)} of its lines, the first being "
        f"line {min(skipped, default=0)}."
    )
    notes = (note,) if skipped else ()
    entries = [
        (entry.lang or lang, entry) for entry in found if not lang or entry.lang in ("", lang)
    ]
    if "relation" in columns:
        relations = f"one of {', '.join(RELATIONS)}"
        pairs = [
            CollocationPair(
                code,
                e.choice("relation", RELATION_NAMED, relations),
                *map(e.text, _COLLOCATION_FIELDS),
            )
            for code, e in entries
        ]
        verdicts = [entry.is_synonymous for _, entry in entries]
        return CollocationGold(name, pairs, verdicts, notes)
    if "score" in columns:
        rated = [WordPair(code, e.text("word1"), e.text("word2")) for code, e in entries]
        ratings = [_rating(entry.text("score"), entry.place) for _, entry in entries]
        return RatedGold(name, rated, ratings, notes)
    synonyms: dict[Query, list[str]] = defaultdict(list)
    for code, entry in entries:
        if not entry.is_synonymous:
            continue
        word = Word(code, entry.text("word"), entry.choice("pos", _POS, "NOUN, VERB, ADJ or ADV"))
        synonyms[Query(entry.cells.get("group", ""), word)] += (
            [entry.text("synonym")]
            if "synonym" in columns
            else re.findall(r"[^,;| ](?:[^,;|]*[^,;| ])?", entry.text("synonyms"))
        )
    return WordGold(name, {query: some for query, some in synonyms.items() if some}, notes=notes)


def _entries(
    table: Sheet, header: Row | None, columns: Mapping[str, int]
) -> tuple[list[_Entry], list[int]]:
    """Also the lines that hold a title or a note."""
    entries: list[_Entry] = []
    skipped = []
    for row in table.body(header):
        if not row.filled or (row.cell(0).startswith("#") and len(row.filled) < len(columns)):
            continue
        # Among pairs of words, a lone one has more likely lost its synonym.
        if row.filled == [0] and (len(columns) > 2 or not (header or entries)):
            skipped.append(row.line)
        else:
            cells = {field: row.cell(column) for field, column in columns.items()}
            entries.append(_Entry(f"{table.origin}, line {row.line}", cells))
    return entries, skipped


def _columns_named_in(cells: Sequence[str]) -> dict[str, int]:
    """The fields of the layout that this row is the header of, if any."""
    named = {_FIELDS[key]: at for at, key in enumerate(map(heading_key, cells)) if key in _FIELDS}
    for required in _LAYOUTS:
        if named.keys() >= set(required):
            return {f: at for f, at in named.items() if f in (*required, *_OPTIONAL)}
    return {}


def _layout(table: Sheet) -> tuple[Row | None, dict[str, int]]:
    if not table.sample:
        raise ThesaurusError(f"{table.origin} is empty. Check that this is the right file.")
    for row in table.sample[:HEADER_DEPTH]:
        if columns := _columns_named_in(row.cells):
            return row, columns
    rows = [row for row in table.sample if len(row.filled) > 1 and not row.cell(0).startswith("#")]

    def columns_like(pattern: re.Pattern[str]) -> list[int]:
        found = Counter(at for row in rows for at in row.filled if pattern.fullmatch(row.cell(at)))
        return sorted(at for at, count in found.items() if 2 * count >= len(rows))

    numbers = columns_like(_NUMBER)
    texts = [column for column in columns_like(_PHRASE) if column not in numbers]
    if len(texts) == 2 and len(numbers) == 1:
        header = None if _NUMBER.fullmatch(rows[0].cell(numbers[0])) else rows[0]
        return header, {"word1": texts[0], "word2": texts[1], "score": numbers[0]}
    if len(texts) == 2 and not numbers:
        return None, {"word": texts[0], "synonym": texts[1]}
    raise ThesaurusError(
        f"{table.origin}, line {(rows or table.sample)[0].line}: cannot tell what the columns are. "
        f"Head them {' or '.join(repr(', '.join(layout)) for layout in _LAYOUTS[2::-1])}."
    )
