"""What search rules are made from: the forms of words, and the documents of the user's text."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from thesaurus.data.folding import fold
from thesaurus.store.export.pairs import Pairs
from thesaurus.store.read.sources import Source
from thesaurus.store.write import sources

# A search engine does not know which word a form stands for, so that has to be nearly always one.
_FORMS = """
    CREATE TEMP TABLE sure_form AS SELECT lang, word, pos, key, share FROM (
        SELECT lang, word, pos, key, count, 1.0 * count / max(frequency, 1) AS share,
            max(count) OVER spelling AS most, sum(count) OVER spelling AS total,
            sum(count) OVER (PARTITION BY lang, key, lower_case(word)) AS of_lemma
        FROM form JOIN word ON id = word_id WHERE NOT instr(key, ' ') AND NOT instr(word, ' ')
        WINDOW spelling AS (PARTITION BY lang, key)
    ) WHERE count = most AND of_lemma >= 0.9 * total"""


class Word(NamedTuple):
    lang: str
    word: str
    pos: str


def wanted_words(pairs: Pairs) -> Iterator[Word]:
    """The single words of the user's text that pass the filters, the most frequent first."""
    query = """
        SELECT lang, word, pos FROM wanted_word JOIN word USING (id)
        WHERE frequency > 0 AND NOT instr(word, ' ') ORDER BY lang, frequency DESC, word, pos"""
    return map(Word._make, pairs.db.execute(query))


def is_attested(pairs: Pairs, word: Word) -> bool:
    """False for a phrase that is only known as a translation."""
    query = "SELECT 1 FROM word WHERE (lang, word, pos) = (?, ?, ?) AND (frequency OR background)"
    return bool(pairs.db.execute(query, word).fetchone())


def own_text(pairs: Pairs, lang: str) -> list[Source]:
    """The user's sources of text in this language, in an order that follows from their content."""
    own = (s for s in pairs.sources if s.has_text and not s.background and lang in s.langs)
    return sorted(own, key=lambda source: source.sha256)


def documents(pairs: Pairs, source: Source) -> Iterator[int]:
    """For each sentence, the number of its document: a file of several, or else a line or unit."""
    query = "SELECT count(DISTINCT name) > 1 FROM document WHERE first_sentence BETWEEN ? AND ?"
    (has_files,) = pairs.db.execute(query, source.sentence_ids).fetchone()
    number, last = -1, None
    for segment in sources.segments(pairs.db, source):
        name = segment.file if has_files else segment.unit
        number += not name or name != last
        last = name
        yield number


class SureForms:
    """The forms that stand for one word, in lower case."""

    def __init__(self, pairs: Pairs) -> None:
        self._db = pairs.db
        self._db.execute(_FORMS)
        self._db.execute("CREATE INDEX sure_form_word ON sure_form (word, lang, pos)")
        self._spellings = {lang: _unfolded(pairs, lang) for lang in pairs.langs}

    def of(self, word: Word) -> dict[str, float]:
        """Each form with its share of the word's occurrences, the largest first."""
        query = """
            SELECT key, share FROM sure_form WHERE (lang, word, pos) = (?, ?, ?)
            ORDER BY share DESC, key"""
        spellings, lemma = self._spellings[word.lang], fold(word.word)
        return {
            word.word.lower() if key == lemma else spellings.get(key, key): share
            for key, share in self._db.execute(query, word)
        }


def _unfolded(pairs: Pairs, lang: str) -> dict[str, str]:
    """How the text mostly spells each folded form, where that differs."""
    counts: Counter[str] = Counter()
    for source in own_text(pairs, lang):
        for (text,) in sources.texts(pairs.db, source, [lang]):
            if not text.isascii():
                counts.update(re.findall(r"\w+", text.lower()))
    commonest = {fold(form): form for form, _ in reversed(counts.most_common())}
    return {key: form for key, form in commonest.items() if key != form}
