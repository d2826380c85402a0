"""Which word the brackets hold, and what stands around it."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from thesaurus.annotate.annotator import annotate_offline
from thesaurus.arrays.tokens import CONTENT, Relation
from thesaurus.data.cells import tidy
from thesaurus.data.entries import Entry
from thesaurus.data.folding import fold
from thesaurus.language import profile_of
from thesaurus.query.context import Marked
from thesaurus.query.context.knowledge import Knowledge, knowledge_of
from thesaurus.query.find import Finder
from thesaurus.store.read import lookups

WINDOW = 10  # tokens on each side
_TOKEN = re.compile(r"\w+|[^\w\s]")


class Occurrence(NamedTuple):
    """The marked word in its sentence. Other words are given by their keys in the counts."""

    entry: Entry
    left: str
    right: str
    nearby: Sequence[str]  # content words
    heads: Sequence[tuple[Relation, str]] = ()
    dependents: Sequence[tuple[Relation, str]] = ()
    tag: str = ""  # the tagger's own, which tells its form


def find_occurrence(
    finder: Finder, marked: Marked, lang: str | None, pos: str | None
) -> Occurrence | None:
    """The marked word as the sentence uses it, or None if the file does not know it."""
    readings = finder.find(marked.word, lang, pos)
    langs = [lang] if lang else [r.lang for r in readings] or sorted(finder.reasons.own_langs)
    if not langs:
        return None
    lang = _language(finder, marked, list(dict.fromkeys(langs)))
    readings = [reading for reading in readings if reading.lang == lang]
    return _parsed(finder, marked, lang, pos, readings) or (
        _unparsed(knowledge_of(finder, lang), finder, marked, readings) if readings else None
    )


def _language(finder: Finder, marked: Marked, langs: Sequence[str]) -> str:
    """Of these languages, the one with most of the sentence's words. The first wins a tie."""
    keys = {fold(word) for word in re.findall(r"\w+", " ".join(marked))}
    seen: dict[str, Counter[str]] = {key: Counter() for key in keys}
    for form in lookups.forms(finder.db, keys):
        seen[form.key][form.entry.lang] += form.seen + 1
    votes = Counter(counts.most_common(1)[0][0] for counts in seen.values() if counts)
    return max(langs, key=lambda lang: votes[lang] + len(keys & profile_of(lang).function_words))


def _parsed(
    finder: Finder, marked: Marked, lang: str, pos: str | None, readings: list[Entry]
) -> Occurrence | None:
    # Spaces make tokens end at the brackets, also in "[meat]-free" and in Chinese.
    if not (annotated := annotate_offline(lang, tidy(" ".join(marked)))):
        return None
    parse, tokens = annotated
    if not (span := _marked_tokens(marked, parse.forms.tolist())):
        return None
    words, tags, heads = tokens.words.tolist(), tokens.pos.tolist(), tokens.heads.tolist()
    at = min(span, key=lambda i: (tags[i] not in CONTENT, heads[i] in span and heads[i] != i))
    lemma = tokens.lemmas.tolist()[at]
    tag = "VERB" if tags[at] == "AUX" else tags[at]
    entry = next((reading for reading in readings if reading.pos == tag), None)
    for found in finder.find(lemma, lang, pos) if len(span) == 1 else ():
        if (found.word, found.pos) == (lemma, tag) and not _is_padded(finder, found, readings):
            entry = found
    if not (entry or readings):
        return None
    links = [(Relation(relation), i) for i, relation in enumerate(tokens.relations) if relation]
    links = [
        (r, i) for r, i in links if r != Relation.PARTICLE and (i in span) != (heads[i] in span)
    ]
    around = range(max(span[0] - WINDOW, 0), min(span[-1] + WINDOW + 1, len(words)))
    return Occurrence(
        entry or readings[0],
        words[span[0] - 1] if span[0] else "",
        "".join(words[span[-1] + 1 : span[-1] + 2]),
        [words[i] for i in around if tags[i] in CONTENT and i not in span],
        [(relation, words[heads[i]]) for relation, i in links if i in span],
        [(relation, words[i]) for relation, i in links if i not in span],
        parse.tags.tolist()[at],
    )


def _is_padded(finder: Finder, verb: Entry, readings: Sequence[Entry]) -> bool:
    """Whether a particle outside the brackets adds little: so in "[calm] down", not "[give] up"."""
    bare = {reading.word for reading in readings if f"{reading.word} " in verb.word}
    return bool(bare) and any(s.word in bare for s in lookups.synonyms(finder.db, verb, 3))


def _marked_tokens(marked: Marked, forms: Sequence[str]) -> list[int]:
    """The tokens that reach into the brackets. The parser may have changed case and apostrophes."""

    def size(text: str) -> int:
        return len("".join(text.casefold().split()))

    first, last = size(marked.before), size(marked.before + marked.word)
    bounds = pairwise(accumulate(map(size, forms), initial=0))
    return [i for i, (start, end) in enumerate(bounds) if start < last and end > first]


def _unparsed(
    knowledge: Knowledge, finder: Finder, marked: Marked, readings: list[Entry]
) -> Occurrence:
    """With no parser, the counts tell which part of speech comes between the two neighbours."""

    def key(token: str) -> str:
        found = (f"{e.word}\t{e.pos}" for e in finder.find(token, readings[0].lang))
        return knowledge.commonest([*found, *knowledge.spelled(token.lower())])

    before = [key(token) for token in _TOKEN.findall(marked.before)[-WINDOW:]] or [""]
    after = [key(token) for token in _TOKEN.findall(marked.after)[:WINDOW]] or [""]
    # `find` gives the likeliest first, so each later reading needs more from the neighbours.
    entry = max(
        readings,
        key=lambda r: knowledge.pos_fit(before[-1], r.pos, after[0]) / 3 ** readings.index(r),
    )
    nearby = [word for word in before + after if word.partition("\t")[2] in CONTENT]
    return Occurrence(entry, before[-1], after[0], nearby)
