"""Which two entries a pair of terms means."""

from thesaurus.data.cells import tidy
from thesaurus.data.entries import Entry, Synonym
from thesaurus.data.folding import fold
from thesaurus.errors import ThesaurusError
from thesaurus.query.find import Finder
from thesaurus.query.unknown import require
from thesaurus.store.read import lookups
from thesaurus.store.write import decisions


def pair_of(first: Entry, second: Entry) -> decisions.Pair:
    """The name under which a decision about the two is stored."""
    return decisions.Pair(first.lang, first.pos, first.lemmas, second.lemmas)


def listing(finder: Finder, entry: Entry, other: Entry) -> Synonym | None:
    """`other` as one of the entry's synonyms."""
    synonyms = lookups.synonyms(finder.db, entry)
    return next((synonym for synonym in synonyms if synonym.lemmas == other.lemmas), None)


def is_known(finder: Finder, first: Entry, second: Entry) -> bool:
    """Whether either is listed as a synonym of the other, or someone decided on the pair."""
    decided = decisions.verdict(finder.db, pair_of(first, second)) is not None
    return decided or bool(listing(finder, first, second) or listing(finder, second, first))


def find_pair(
    finder: Finder, term: str, other: str, lang: str | None, pos: str | None
) -> tuple[Entry, Entry] | None:
    """Two entries of one language and kind: synonyms if there are any, else the likeliest."""
    seconds, key = finder.find(other, lang, pos), fold(tidy(other))
    pairs = []
    for first in finder.find(term, lang, pos):
        # A phrase that is only known as a translation can be found by its spelling alone.
        listed = [
            lookups.entry(finder.db, first.lang, first.pos, *synonym.lemmas)
            for synonym in lookups.synonyms(finder.db, first)
            if fold(synonym.word) == key
        ]
        pairs += [(first, s) for s in seconds + listed if s.key[:2] == first.key[:2] and s != first]
    return min(pairs, key=lambda pair: not is_known(finder, *pair), default=None)


def require_pair(
    finder: Finder, term: str, other: str, lang: str | None, pos: str | None
) -> tuple[Entry, Entry]:
    """As `find_pair`, but raises an error that says why there is no pair."""
    if pair := find_pair(finder, term, other, lang, pos):
        return pair
    first, second = (require(finder, text, lang, pos)[0] for text in (term, other))
    if first == second:
        raise ThesaurusError(f"Both terms are '{first.word}'. Give two different ones.")
    raise ThesaurusError(
        f"'{first.word}' is {first.lang} {first.pos} and '{second.word}' is {second.lang} "
        f"{second.pos}. Give two terms of one language and part of speech, "
        "or say which you mean with --lang and --pos."
    )
