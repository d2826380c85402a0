"""The sentences that use a term, or that hold any text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from thesaurus.data.cells import tidy
from thesaurus.data.entries import Entry
from thesaurus.data.folding import fold
from thesaurus.query.find import Finder
from thesaurus.query.sentences import Example, Quoter
from thesaurus.query.unknown import require
from thesaurus.query.usage import Listing, likeliest_translations, listings, named_sources
from thesaurus.store.read import usage
from thesaurus.store.read.sources import Source

_MARKED_TRANSLATIONS = 12


def examples(
    finder: Finder,
    term: str,
    lang: str | None,
    pos: str | None,
    source: str | None,
    limit: int | None,
) -> list[Listing[Example]]:
    """A listing for each reading of a term; for other text, one for each language."""
    term, sources = tidy(term), named_sources(finder, source)
    concordance = Concordance(finder, sources, with_repeats=source is not None)
    found = finder.find(term, lang, pos)
    # Someone who asks for "the file" wants these two words, and not every "file".
    is_text = not found or (" " in term and not any(" " in entry.word for entry in found))
    if term and is_text and not pos:
        finder.reasons.check_language(lang)
        as_typed = [
            Listing(Entry(code, term, "", 0), items, None)
            for code in ([lang] if lang else finder.reasons.own_langs)
            if (items := tuple(islice(concordance.holding(code, term), limit)))
        ]
        if as_typed:
            return as_typed
    readings = found or require(finder, term, lang, pos)
    return listings(
        readings,
        lambda entry: islice(concordance.using(entry, readings), limit),
        lambda entry: (
            finder.reasons.left_out(f"sentences for '{entry.word}'")
            or f"No sentence of {source or 'your own sources'} has '{entry.word}'."
        ),
    )


class Concordance:
    """Serves one answer. `with_repeats` also gives sentences that another source has too."""

    def __init__(self, finder: Finder, sources: Sequence[Source], with_repeats: bool) -> None:
        self._finder, self._quoter = finder, Quoter(finder)
        self._sources = sorted(sources, key=lambda source: -len(source.langs))
        self._with_repeats = with_repeats
        self._shown: set[tuple[str, int]] = set()

    def best(self, entry: Entry) -> Iterator[Example]:
        """The few examples that the build chose."""
        return self._quoted(entry, self._best_ids(entry))

    def using(self, entry: Entry, readings: Sequence[Entry]) -> Iterator[Example]:
        """The best examples, then each sentence with the entry's forms that no reading has had."""
        best = self._best_ids(entry)
        yield from self._quoted(entry, best)
        if 0 < entry.frequency <= len(best):
            return
        self._shown.update((other.lang, i) for other in readings for i in self._best_ids(other))
        keys = self._quoter.first_tokens(entry.lang, max(entry.lemmas, key=len))
        ids = (i for i in self._candidates(entry.lang, keys) if (entry.lang, i) not in self._shown)
        yield from self._quoted(entry, ids, only_marked=True)

    def holding(self, lang: str, text: str) -> Iterator[Example]:
        """Each sentence that holds the text, in any case."""
        pattern = re.compile(re.escape(text), re.IGNORECASE)
        found = (
            self._quoter.matching(i, lang, pattern) for i in self._candidates(lang, [fold(text)])
        )
        return (example for example in found if example and example.sentence.highlights)

    def _best_ids(self, entry: Entry) -> list[int]:
        """The sources take turns, those with translations first."""
        db = self._finder.db
        if entry.is_collocation:
            wanted = {source.id for source in self._sources}
            return [
                i for i in usage.collocation_examples(db, entry) if usage.source_of(i) in wanted
            ]
        each = [usage.word_examples(db, source.id, entry) for source in self._sources]
        ids = [sentence for sentence in chain(*zip_longest(*each)) if sentence is not None]
        return ids if self._with_repeats else usage.without_repeats(db, ids)

    def _candidates(self, lang: str, keys: Sequence[str]) -> Iterator[int]:
        for source in self._sources:
            if lang in source.langs and source.has_text:
                yield from usage.sentences_like(
                    self._finder.db, source, lang, keys, self._with_repeats
                )

    def _quoted(
        self, entry: Entry, ids: Iterable[int], only_marked: bool = False
    ) -> Iterator[Example]:
        likeliest = likeliest_translations(self._finder, entry, _MARKED_TRANSLATIONS)
        translations = [(row.lang, [row.translation]) for row in likeliest]
        for sentence in ids:
            example = self._quoter.example(
                sentence, entry.lang, entry.lemmas, translations, only_marked
            )
            if example:
                self._shown.add((entry.lang, sentence))
                yield example
