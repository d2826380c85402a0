"""Which term, or which translation of a term, a decision is about."""

from itertools import permutations

from thesaurus.data.cells import tidy
from thesaurus.data.folding import fold
from thesaurus.errors import ThesaurusError
from thesaurus.query.find import Finder
from thesaurus.store.read import lookups, usage
from thesaurus.store.write.decisions import TermUse


def headwords(finder: Finder, text: str) -> dict[str, str]:
    """The term's headword in each language that has it. A rule's guess is too unsure here."""
    key = fold(tidy(text))
    seen = {form.entry for form in lookups.forms(finder.db, [key])}
    found = [entry for entry in finder.find(text) if entry in seen or fold(entry.word) == key]
    found.sort(key=lambda entry: fold(entry.word) != key)
    return {entry.lang: entry.word for entry in reversed(found)}


def term_use(
    finder: Finder, term: str, translation: str | None, lang: str | None, into: str | None
) -> TermUse:
    """The term anywhere, or that translation of it. The file need not have either."""
    texts = [tidy(text) for text in (term, translation) if text is not None]
    if not all(texts):
        raise ThesaurusError("A decision needs a term, and this one is empty.")
    if translation and not into and headwords(finder, phrase := " ".join(texts)):
        raise ThesaurusError(
            f"'{phrase}' is one term, so put it in quotes. For a term and its translation, "
            "give --into."
        )
    wanted = [lang, into][: len(texts)]
    for code in wanted:
        finder.reasons.check_language(code)
    sides = [(text, headwords(finder, text)) for text in texts]

    def fit(langs: tuple[str, ...]) -> float:
        return sum(
            (code in words) + (words.get(code) == text) / 2
            for code, (text, words) in zip(langs, sides, strict=True)
        )

    fits = {
        langs: fit(langs)
        for langs in permutations(finder.reasons.own_langs, len(texts))
        if all(given in (None, code) for given, code in zip(wanted, langs, strict=True))
    }
    best = [langs for langs in fits if fits[langs] == max(fits.values())]
    if len(best) != 1:
        raise ThesaurusError(
            f"Which language is '{texts[0]}'? Say so with --lang."
            if translation is None
            else f"'{texts[1]}' is taken as a translation of '{texts[0]}', but between which "
            "languages? Say so, as in --lang en --into de. If they are one term, put it in quotes."
        )
    named = [(k, words.get(k, text)) for k, (text, words) in zip(best[0], sides, strict=True)]
    return TermUse(*(part for name in reversed(named) for part in name))


def _spellings(finder: Finder, text: str) -> set[str]:
    return {fold(tidy(text)), *map(fold, headwords(finder, text).values())}


def decided_uses(
    finder: Finder, term: str, translation: str | None, lang: str | None
) -> list[TermUse]:
    """The decisions about the term anywhere, or about that translation of it."""
    terms, statuses = _spellings(finder, term), finder.statuses.all
    if translation is None:
        anywhere = (use for use in statuses if not use.of_term)
        return [use for use in anywhere if fold(use.term) in terms and lang in (None, use.lang)]
    others = _spellings(finder, translation)
    for ones, theirs in (terms, others), (others, terms):
        if uses := [u for u in statuses if fold(u.of_term) in ones and fold(u.term) in theirs]:
            return uses
    return []


def listed_translation(
    finder: Finder, term: str, other: str, lang: str | None, pos: str | None
) -> TermUse | None:
    """`other` as a translation of the term, if the sources give it as one."""
    keys = _spellings(finder, other)
    uses = (
        TermUse(row.lang, row.translation, entry.lang, entry.word)
        for entry in finder.find(term, lang, pos)
        for row in usage.translations(finder.db, entry)
        if fold(row.translation) in keys
    )
    return next(uses, None)
