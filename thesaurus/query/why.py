"""Why two entries are synonyms."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from thesaurus.data.entries import Entry
from thesaurus.query.concordance import Concordance
from thesaurus.query.decisions import STATES
from thesaurus.query.find import Finder
from thesaurus.query.pairs import listing, pair_of
from thesaurus.query.sentences import Example, Quoter
from thesaurus.query.usage import likeliest_translations
from thesaurus.store.read import lookups, usage
from thesaurus.store.write import decisions

Pivot = tuple[str, str]  # a language and a translation
_ILLUSTRATED = 2  # shared translations that get examples
_GROUNDS = {
    "translations": "the translations in your own sources",
    "background_text": "the translations in background text",
    "dictionaries": "general dictionaries",
    "wordnet": "a wordnet",
    "encoder": "the encoder, which finds them alike",
    "contexts": "your text, which uses them alike",
}


@dataclass(frozen=True)
class SharedTranslation:
    lang: str
    translation: str
    share: float  # of what all shared translations contribute
    first_count: float | None  # links; collocations have none
    second_count: float | None
    examples: tuple[Example, ...]


@dataclass(frozen=True)
class Explanation:
    first: Entry
    second: Entry
    score: float | None  # None unless the second is listed as a synonym of the first
    rank: int | None
    decision: str | None  # accepted or rejected
    shared: tuple[SharedTranslation, ...]
    examples: tuple[Example, ...]  # of collocations, which have none for each translation
    notes: tuple[str, ...]
    grounds: tuple[str, ...] = ()  # the knowledge that gave the pair, as in a Synonym


def explain(finder: Finder, first: Entry, second: Entry, limit: int | None) -> Explanation:
    """What speaks for the pair, with up to `limit` shared translations."""
    listed = listing(finder, first, second)
    verdict = decisions.verdict(finder.db, pair_of(first, second))
    decision = None if verdict is None else STATES[verdict]
    examples: tuple[Example, ...] = ()
    if first.is_collocation:
        shared = _shared_by_collocations(finder, first, second)
        concordance = Concordance(finder, finder.reasons.own_sources, with_repeats=False)
        examples = (*concordance.best(first), *concordance.best(second))
    else:
        shared = _shared_by_words(finder, first, second)

    notes = []
    if decision:
        notes.append(f"You {decision} this pair.")
    elif not listed:
        notes.append(f"'{second.word}' is not listed as a synonym of '{first.word}'.")
    grounds = listed.grounds if listed else ()
    if set(grounds) - {"translations"}:
        notes.append(f"It comes from: {'; '.join(_GROUNDS[name] for name in grounds)}.")
    if not shared:
        by_translations = listed and set(grounds) <= {"translations"}
        notes.append(_nothing_shared(finder, first, second, bool(by_translations and not decision)))
    elif not examples and not any(translation.examples for translation in shared):
        notes.append(
            finder.reasons.left_out("sentences for this pair")
            or "No sentence shows it: the evidence is a dictionary's, or a few faint links."
        )
    score, rank = (listed.score, listed.rank) if listed else (None, None)
    return Explanation(
        first, second, score, rank, decision, tuple(shared[:limit]), examples, tuple(notes), grounds
    )


def _translations(finder: Finder, entry: Entry) -> dict[Pivot, usage.TranslationRow]:
    return {(row.lang, row.translation): row for row in likeliest_translations(finder, entry)}


def _renderings(finder: Finder, word: Entry) -> Iterator[tuple[Pivot, usage.RenderingRow]]:
    for source in finder.reasons.own_sources:
        if source.kind == "parallel" and word.lang in source.langs:
            other = source.langs[source.langs[0] == word.lang]
            for row in usage.renderings(finder.db, source.id, word):
                yield (other, row.translation), row


def _shares(parts: dict[Pivot, float]) -> list[tuple[Pivot, float]]:
    total = sum(parts.values())
    shares = [(pivot, part / total) for pivot, part in parts.items() if part]
    return sorted(shares, key=lambda share: (-share[1], share[0]))


def _shared_by_words(finder: Finder, first: Entry, second: Entry) -> list[SharedTranslation]:
    ones, others = _translations(finder, first), _translations(finder, second)
    renderings = [list(_renderings(finder, word)) for word in (first, second)]
    links: dict[Pivot, float] = {pivot: row.links for pivot, row in others.items()}
    back = {pivot: row.back for pivot, row in others.items()}
    if not others:
        # A phrase that is only known as a translation has renderings, and no scored translations.
        for pivot, row in renderings[1]:
            links[pivot] = links.get(pivot, 0) + row.links
        back = {
            f: ones[f].back * links[f] / ones[f].links for f in links if f in ones and ones[f].links
        }
    weights: Counter[str] = Counter()
    for translation in ones.values():
        weights[translation.lang] += round(translation.links * 100)
    parts = {f: ones[f].weight * back[f] * weights[f[0]] for f in ones if f in back}
    quoter = Quoter(finder)

    def examples(pivot: Pivot) -> Iterator[Example]:
        for word, rows in zip((first, second), renderings, strict=True):
            best_first = sorted((row for f, row in rows if f == pivot), key=lambda row: -row.links)
            marked = [(pivot[0], [pivot[1]])]
            quoted = (
                quoter.example(r.sentence, word.lang, word.lemmas, marked) for r in best_first
            )
            if example := next(filter(None, quoted), None):
                yield example

    return [
        SharedTranslation(
            *f, share, ones[f].links, links[f], tuple(examples(f)) if place < _ILLUSTRATED else ()
        )
        for place, (f, share) in enumerate(_shares(parts))
    ]


def _shared_by_collocations(finder: Finder, first: Entry, second: Entry) -> list[SharedTranslation]:
    ones, others = _translations(finder, first), _translations(finder, second)
    parts = {f: ones[f].weight * others[f].weight for f in ones if f in others}
    return [SharedTranslation(*f, share, None, None, ()) for f, share in _shares(parts)]


def _nothing_shared(finder: Finder, first: Entry, second: Entry, scored: bool) -> str:
    if shipped := finder.reasons.left_out("translation that they share"):
        return shipped
    if not scored:
        return "They share no translation in your own sources."
    if first.is_collocation:
        return (
            "They share none of their likeliest translations. The score comes from weaker ones, "
            "or from how alike their words are."
        )
    near = [
        {synonym.word: synonym.score for synonym in lookups.synonyms(finder.db, word)}
        for word in (first, second)
    ]
    both = sorted(near[0].keys() & near[1].keys(), key=lambda w: (-near[0][w] * near[1][w], w))
    return (
        "They share no translation directly, so no sentence supports the pair. It came through a "
        "neighbour, a word that is close to each, or from the contexts that they are used in."
        + (f" Both are synonyms of {', '.join(both[:3])}." if both else "")
    )
