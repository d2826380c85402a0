"""What tells a sense from a word's others: its translations, its label and its anchor."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from scipy.sparse import csr_array

from thesaurus.arrays.column import Column, ranges
from thesaurus.arrays.tally import positions
from thesaurus.arrays.tokens import word_key
from thesaurus.scoring import sparse
from thesaurus.scoring.vectors import root_vectors
from thesaurus.scoring.vocabulary import Vocabulary
from thesaurus.scoring.words.rank import Synonyms
from thesaurus.scoring.words.senses import Senses

TRANSLATIONS = 14  # a word's most frequent, which are shared out among its senses
LEAST_AFFINITY = 0.04  # of a translation with a sense: the sum of score * sqrt(p(it | synonym))
LABEL_WORDS = 3
LABEL_LINKS, LABEL_CENTRALITY = 0.1, 0.4  # as shares of a label's first word's; less may be a stray


class _Listed(NamedTuple):
    """Ids of words or pivots for each sense, in order of sense and then the best first."""

    senses: np.ndarray
    ids: np.ndarray

    def where(self, wanted: np.ndarray) -> "_Listed":
        return _Listed(self.senses[wanted], self.ids[wanted])

    def best(self, weights: np.ndarray, share: float) -> "_Listed":
        """The first few of each sense, if they have this share of its first one's weight."""
        places = sparse.places(self.senses)
        firsts = weights[np.arange(len(places)) - places]
        return self.where((places < LABEL_WORDS) & (weights >= share * firsts))

    def joined(self, names: Sequence[str], count: int) -> list[str]:
        """For each of `count` senses, its names with tabs between."""
        named = list(map(names.__getitem__, self.ids.tolist()))
        bounds = np.searchsorted(self.senses, np.arange(count + 1)).tolist()
        return ["\t".join(named[start:end]) for start, end in pairwise(bounds)]


def sense_rows(
    vocab: Vocabulary,
    synonyms: Synonyms,
    senses: Senses,
    first_id: int,
    anchors: Collection[tuple[str, str, str]],
) -> dict[str, Any]:
    """The columns of the table `sense`. A sense keeps any of the `anchors` that is still in it."""
    keys = synonyms.words.astype(np.int64) << 8 | senses.numbers
    keys, sense_of = np.unique(keys, return_inverse=True)
    words, count = keys >> 8, len(keys)
    members = csr_array((synonyms.scores, (sense_of, synonyms.others)), (count, vocab.size))
    translations, links, spare = _translations(vocab, words, members)
    order = sparse.order_within(sense_of, senses.centrality)
    central = _Listed(sense_of, synonyms.others).where(order)

    texts = [pivot for via in vocab.pivot_languages for pivot in via.pivots]
    labels = (
        translations.best(links, LABEL_LINKS).joined(texts, count),
        central.best(senses.centrality[order], LABEL_CENTRALITY).joined(vocab.lemmas, count),
    )
    names = [f"{via.lang}:{pivot}" for via in vocab.pivot_languages for pivot in via.pivots]
    # A synonym's name is a checksum, as a shipped file keeps an anchor even without the synonym.
    names += [f"{crc32(lemma.encode()):x}" for lemma in vocab.lemma_column.values]
    central = central._replace(ids=len(texts) + vocab.lemma_column.ids[central.ids])
    choices = _Listed(*map(np.concatenate, zip(translations, central, spare, strict=True)))
    return {
        "word_id": words + first_id,
        "sense": keys & 0xFF,
        "translations": translations.joined(names, count),
        "anchor": Column(names, _anchors(vocab, words, choices, names, anchors)),
        "label": [translated or alike for translated, alike in zip(*labels, strict=True)],
    }


def _anchors(
    vocab: Vocabulary,
    words: np.ndarray,
    choices: _Listed,
    names: list[str],
    old: Collection[tuple[str, str, str]],
) -> np.ndarray:
    """For each sense, its first choice that was an anchor of its word, or else its very first."""
    ids = dict(zip(names, range(len(names)), strict=True))
    old_words = positions(vocab.keys, [word_key(lemma, pos) for lemma, pos, _ in old])
    old_names = np.fromiter((ids.get(name, -1) for _, _, name in old), np.int64, len(old))
    was = np.isin(words[choices.senses] << 32 | choices.ids, old_words << 32 | old_names)
    best = choices.where(np.argsort(choices.senses * 2 + ~was, kind="stable"))
    return best.ids[sparse.places(best.senses) == 0]


def _translations(
    vocab: Vocabulary, words: np.ndarray, members: csr_array
) -> tuple[_Listed, np.ndarray, _Listed]:
    """The senses' translations, their links, and under each first sense those that none has.

    A translation goes with the sense whose synonyms have it most. If none has it, it may be of a
    meaning without synonyms, unless the word's first translation belongs to its only sense.
    """
    top = vocab.translations
    top = sparse.keep(top, sparse.ranks(sparse.row_of(top), top.data) < TRANSLATIONS)
    sizes = np.diff(top.indptr)[words]
    senses, cells = np.repeat(np.arange(len(words)), sizes), ranges(top.indptr[words], sizes)
    pivots, links = top.indices[cells], top.data[cells]
    shares, by_pivot = root_vectors(vocab.translations).T.tocsr(), np.argsort(pivots)
    affinity = np.empty(len(cells), np.float32)
    affinity[by_pivot] = sparse.pair_dots(shares, members, pivots[by_pivot], senses[by_pivot])
    is_stray = (links < 1.5) & (links < 0.1 * sparse.row_sums(top)[words[senses]])
    is_shared = (affinity >= LEAST_AFFINITY) & ~is_stray
    # So that one ambiguous synonym in a large sense does not outweigh a small sense that agrees.
    affinity /= np.sqrt(sparse.row_sums(members) + 1e-6)[senses]
    is_first = sparse.ranks(senses, links) == 0
    takes_all = np.bincount(senses, is_first & is_shared, len(words)) > 0
    takes_all &= np.bincount(words)[words] == 1
    is_best, belongs = sparse.ranks(cells, affinity * is_shared) == 0, is_shared | takes_all[senses]
    listed, order = _Listed(senses, pivots), sparse.order_within(senses, links)
    kept = order[(is_best & belongs)[order]]
    return listed.where(kept), links[kept], listed.where(is_best & ~belongs)
