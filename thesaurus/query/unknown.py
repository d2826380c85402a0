"""Terms that the file does not have."""

from thesaurus.data.cells import tidy
from thesaurus.data.entries import Entry
from thesaurus.errors import ThesaurusError
from thesaurus.query.find import Finder
from thesaurus.query.reasons import ADD_PAIR, UNSCORED, times
from thesaurus.query.spelling import did_you_mean, suggest
from thesaurus.store.read import lookups


def require(
    finder: Finder, term: str, lang: str | None = None, pos: str | None = None
) -> list[Entry]:
    """The term's entries, for questions that make no sense about an unknown term."""
    if found := finder.find(term, lang, pos):
        return found
    problem = not_found(finder, tidy(term), lang, pos)
    raise ThesaurusError(f"{problem} {did_you_mean(suggest(finder, term, lang))}".strip())


def as_name(finder: Finder, term: str, lang: str | None, more_than: int = 0) -> str | None:
    """Says that the term is a name, if the user's text has it as one more often than that."""
    spellings = {term, term.title(), term.upper()}
    count = sum(
        lookups.name_count(finder.db, source.id, code, spellings)
        for source in finder.reasons.own_sources
        for code in source.langs
        if lang in (None, code)
    )
    if count > more_than:
        return f"'{term}' is a name, seen {times(count)}."
    return None


def not_found(finder: Finder, term: str, lang: str | None, pos: str | None) -> str:
    """Why the term stands for no entry."""
    reasons = finder.reasons
    reasons.check_language(lang)
    if not term:
        return "Give a word or a phrase to look up."
    if not reasons.own_sources:
        return f"This thesaurus has no sources yet. Add one: {ADD_PAIR}"
    if reasons.unscored:
        return f"'{term}' was not found. {UNSCORED}"
    if (lang or pos) and (others := finder.find(term)):
        kinds = ", ".join(dict.fromkeys(f"{other.lang} {other.pos}" for other in others))
        return f"'{term}' is only known as {kinds}. Ask without --lang and --pos."
    if name := as_name(finder, term, lang):
        return name
    if reasons.shipped:
        return f"'{term}' is not in this shipped thesaurus, which may leave rare entries out."
    if finder.possible_collocations(term, lang):
        return (
            f"'{term}' is not a known collocation: its words go together less than "
            f"{times(reasons.settings.collocation_count)}, or no more than by chance."
        )
    plain = [k for k in reasons.languages if lang in (None, k) and not reasons.is_parsed(k)]
    if " " in term and plain:
        return f"{absent(term)} {reasons.no_parser(', '.join(plain))}"
    return absent(term)


def absent(term: str) -> str:
    """The reason for a term that is simply not there."""
    return f"'{term}' is not in this thesaurus."
