"""Giving words their vectors, each once."""

import sqlite3
from collections.abc import Mapping, Sequence

from thesaurus.encoder import install
from thesaurus.errors import ThesaurusError
from thesaurus.progress import Progress
from thesaurus.store.write import vectors


def encode_words(
    db: sqlite3.Connection, wanted: Mapping[str, Sequence[str]], jobs: int, progress: Progress
) -> set[str]:
    """Give a vector to each wanted word that has none, a batch to a transaction.

    Returns the languages that got vectors. If the file's encoder cannot be had, a notice says so
    and the words go without.
    """
    stored = vectors.version(db)
    if stored is None:
        return set()
    version = install.current(stored)
    new = {
        lang: sorted(set(words) - (vectors.encoded(db, lang) if version == stored else set()))
        for lang, words in wanted.items()
    }
    if not (total := sum(map(len, new.values()))):
        return set()
    try:
        folder = install.install(version, progress)
    except ThesaurusError as error:
        progress.notice(f"{total:,} words are scored without the encoder for now. {error}")
        return set()
    from thesaurus.encoder.model import Encoder

    vectors.adopt(db, version)
    with progress.task("Encoding", total, "words") as advance:
        encoder = Encoder(folder, jobs)
        for lang, words in new.items():
            for places, batch in encoder.batches(words):
                vectors.save(db, lang, [words[i] for i in places], batch)
                advance(len(places))
    return {lang for lang, words in new.items() if words}
