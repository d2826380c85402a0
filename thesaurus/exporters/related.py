"""Learning from the user's documents which words a query should also find. This loads numpy."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from scipy.sparse import csc_array, hstack

from thesaurus.arrays.tally import positions
from thesaurus.arrays.tokens import Tokens
from thesaurus.exporters.job import Job
from thesaurus.exporters.stems import stem
from thesaurus.scoring import search, sparse
from thesaurus.scoring.vectors import principal_directions
from thesaurus.store.export.pairs import Pairs
from thesaurus.store.export.search import Word, documents, own_text, wanted_words
from thesaurus.store.write import sources, vectors

PASSAGE = 500  # tokens; a longer document covers several topics, and counts as several


def related_words(job: Job, lang: str) -> Iterator[tuple[Word, Word, float]]:
    """Each word with a related one and that one's weight."""
    by_stem: dict[str, dict[str, Word]] = defaultdict(dict)  # the most frequent word comes first
    for word in wanted_words(job.pairs):
        if word.lang == lang and len(word.word) > 1 and word.word.isalpha():
            by_stem[stem(lang, word.word)].setdefault(word.word.lower(), word)
    stems = sorted(by_stem)
    groups = [list(by_stem[each].values()) for each in stems]
    if not stems or not (blocks := list(_counts(job.pairs, lang, stems))):
        return
    encodings, directions = vectors.load(job.pairs.db, lang), None
    if encodings and any(source.kind == "encoder" for source in job.pairs.sources):
        places = encodings.places((g[0].word for g in groups), (g[0].pos for g in groups))
        directions = principal_directions(encodings, places)
    else:
        job.notices.append(
            f"The thesaurus has no encoder for {lang}, so the rules are few. "
            "For more, run: thesaurus enrich DB"
        )
    counts = hstack(blocks, "csr")
    for a, b, weight in search.related(stems, counts, directions):
        # After stemming, a rule for one word of a stem holds for them all.
        texts = product(by_stem[stems[a]], by_stem[stems[b]])
        if not any(job.pairs.is_rejected(lang, *pair) for pair in texts):
            yield from ((word, groups[b][0], weight) for word in groups[a])


def _counts(pairs: Pairs, lang: str, stems: Sequence[str]) -> Iterator[csc_array]:
    """For each shard of the user's text, how often each stem is in each of its passages."""
    for source in own_text(pairs, lang):
        numbers = documents(pairs, source)
        for first in sources.shard_ids(pairs.db, source):
            tokens = Tokens.unpack(sources.shard(pairs.db, first)[0][source.langs.index(lang)])
            document = np.fromiter(numbers, np.int64, len(tokens.lengths))
            opening = np.arange(len(document)) - sparse.places(document)
            part = (tokens.starts[:-1] - tokens.starts[opening]) // PASSAGE
            passage = np.unique(document << 32 | part, return_inverse=True)[1]
            rows = positions(stems, [stem(lang, lemma) for lemma in tokens.lemmas.values])
            rows, columns = rows[tokens.lemmas.ids], passage[tokens.sentences]
            cells = rows[rows >= 0], columns[rows >= 0]
            shape = len(stems), passage[-1] + 1
            yield csc_array((np.ones(len(cells[0]), np.float32), cells), shape)
