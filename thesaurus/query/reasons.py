"""Why an answer is empty, and what would fill it."""

from functools import cached_property
from sqlite3 import Connection
from typing import TYPE_CHECKING

from thesaurus.data.entries import Entry
from thesaurus.errors import ThesaurusError
from thesaurus.store import file
from thesaurus.store.read import lookups, overview
from thesaurus.store.read.sources import Source, all_sources

if TYPE_CHECKING:
    from thesaurus.settings import Settings

UNSCORED = "Sources were added with --no-score and do not count yet. Run: thesaurus score DB"
ADD_PAIR = "thesaurus add DB corpus.de corpus.en"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


class Reasons:
    """What one state of the file holds, and so why it cannot give an answer."""

    def __init__(self, db: Connection) -> None:
        self._db = db
        self.shipped = bool(file.about(self._db, "shipped"))
        self.unscored = bool(file.about(self._db, "unscored"))

    @cached_property
    def settings(self) -> "Settings":
        return file.stored_settings(self._db)

    @cached_property
    def sources(self) -> list[Source]:
        return [source for source in all_sources(self._db) if source.ready]

    @cached_property
    def own_sources(self) -> list[Source]:
        return [source for source in self.sources if not source.background]

    @cached_property
    def own_langs(self) -> list[str]:
        """The languages of the user's own sources; the others are only pivots."""
        return sorted({lang for source in self.own_sources for lang in source.langs})

    @cached_property
    def enrich_advice(self) -> str:
        """A sentence to append, or nothing if the file has general knowledge or cannot get any."""
        enriched = any(source.background and not source.has_text for source in self.sources)
        return "" if enriched or self.shipped else " For general knowledge: thesaurus enrich DB"

    @cached_property
    def languages(self) -> dict[str, overview.LanguageRow]:
        return {language.lang: language for language in overview.languages(self._db)}

    def is_parsed(self, lang: str) -> bool:
        """Whether some source gives the language parts of speech and dependencies."""
        return any(
            source.annotators.get(lang, "plain") != "plain"
            or (source.kind == "collocations" and lang in source.langs)
            for source in self.own_sources
        )

    def check_language(self, lang: str | None) -> None:
        """Refuse a language that none of the user's sources has."""
        known = self.own_langs
        if lang and known and lang not in known:
            raise ThesaurusError(
                f"This thesaurus has no language {lang!r}. It has: {', '.join(known)}."
            )

    def left_out(self, what: str) -> str | None:
        """For a shipped file, the reason that it lacks something."""
        if not self.shipped:
            return None
        return f"This shipped thesaurus holds no {what}. Ask the file that it was exported from."

    def no_parser(self, lang: str) -> str:
        return (
            f"There are no collocations for {lang}, which had no parser. Add its text as "
            "CoNLL-U, or install a spaCy model for it and run: thesaurus reannotate DB"
        )

    def no_synonyms(self, entry: Entry, min_score: float) -> str:
        return f"'{entry.word}' ({entry.lang} {entry.pos}) {self._cause(entry, min_score)}"

    def _cause(self, entry: Entry, min_score: float) -> str:
        if min_score and (best := lookups.synonyms(self._db, entry, 1)):
            return f"has no synonym that scores {min_score:g}: its best has {best[0].score:.2f}."
        if overview.has_scored_synonyms(self._db, entry):
            return "has only synonyms that were rejected. See: thesaurus decisions DB"
        if self.unscored:
            return f"has no synonyms. {UNSCORED}"
        if self.shipped:
            return "has no synonyms in this shipped thesaurus."
        if entry.background:
            return "is only known from background knowledge, which has no synonym for it."
        if not entry.frequency:
            return "is only known as a synonym or a translation of other words."
        advice = self.enrich_advice  # with general knowledge, no translation is needed
        if advice and (missing := self.missing_pivot(entry)):
            return f"has no synonyms, as {missing}\n{advice.strip()}"
        if not entry.is_collocation and entry.frequency < self.settings.min_frequency:
            return (
                f"is too rare: it occurs {times(entry.frequency)}, and a word must occur "
                f"{times(self.settings.min_frequency)} to get synonyms (min_frequency).{advice}"
            )
        if advice and not overview.has_translations(self._db, entry):
            return (
                f"occurs {times(entry.frequency)} but was never translated. "
                f"Add parallel text or a dictionary that has it.{advice}"
            )
        kind = "collocation" if entry.is_collocation else "word"
        return f"has no synonyms: no other {kind} is enough like it.{advice}"

    def missing_pivot(self, entry: Entry) -> str | None:
        """What keeps the entry's language from having translations, if anything does."""
        lang = entry.lang
        if not any(len(source.langs) == 2 and lang in source.langs for source in self.own_sources):
            return (
                f"there is no bilingual source for {lang} yet. "
                f"Add parallel text or a dictionary, as in: {ADD_PAIR}"
            )
        pivots = self.languages[lang].pivots if lang in self.languages else ()
        if not pivots:
            return (
                f"the setting pivots leaves {lang} no pivot language. "
                "Run: thesaurus score DB --set pivots="
            )
        parsed = [k for k in pivots if k in self.languages and self.languages[k].collocations]
        if entry.is_collocation and not parsed:
            return (
                f"no pivot language ({', '.join(pivots)}) has collocations of its own. Add text "
                "in one that a spaCy model can parse, or CoNLL-U files, or collocation counts."
            )
        return None
