"""Whether two words stand in for each other in the text, or occur together as opposites do."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, hstack

from thesaurus.arrays.tokens import LEXICAL, Relation
from thesaurus.scoring import sparse, vectors
from thesaurus.scoring.threads import in_parallel
from thesaurus.scoring.words.candidates import Candidates

_ARGUMENTS = (
    Relation.OBJECT, Relation.ADJECTIVE, Relation.ADVERB,
    Relation.SUBJECT, Relation.OBLIQUE, Relation.COMPOUND,
)  # fmt: skip


class Contexts:
    def __init__(self, candidates: Candidates, jobs: int) -> None:
        vocab = self._vocab = candidates.vocab
        used = candidates.active.copy()
        used[vocab.heads[used]] = True
        conjuncts = vocab.dependencies(Relation.CONJUNCT)
        self._conjuncts = conjuncts + conjuncts.T
        arguments = [vocab.dependencies(relation) for relation in _ARGUMENTS]
        slots = arguments + [matrix.T.tocsr() for matrix in arguments]
        counts = vocab.window, vocab.beside, hstack([*slots, self._conjuncts], format="csr")
        window, adjacent, syntax = in_parallel(
            jobs, lambda c: vectors.ppmi_vectors(c, used), counts
        )
        slot_totals = csr_array(np.column_stack(list(map(sparse.row_sums, slots))))
        frames = hstack([vocab.dependencies(Relation.FRAME), slot_totals], format="csr")
        is_function = np.tile(~vocab.pos.isin(LEXICAL), 2)[vocab.beside.indices]
        self._vectors = {
            "window": window,
            "adjacent": adjacent,
            "syntax": syntax,
            "frames": vectors.root_vectors(frames),
            "function_words": vectors.root_vectors(sparse.keep(vocab.beside, is_function)),
        }
        parts = candidates.own.smoothed * 1.5, window * 0.7, adjacent * 0.5, syntax * 0.7
        joint = hstack([sparse.strongest(part, 60) for part in parts], format="csr")
        self._embedding = vectors.embed(sparse.unit_rows(joint), jobs)
        self._totals = sparse.row_sums(vocab.window)

    def __call__(self, words: np.ndarray, others: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        heads = self._vocab.heads[words], self._vocab.heads[others]
        for name, matrix in self._vectors.items():
            yield name, np.sqrt(sparse.pair_dots(matrix, matrix, *heads))
        yield "embedding", vectors.row_dots(self._embedding, self._embedding, words, others)
        together = sparse.values_at(self._vocab.window, words, others)
        expected = self._totals[words] * self._totals[others] / max(self._totals.sum(), 1)
        yield "together", np.log1p(together)
        yield "together_pmi", np.log((together + 0.3) / (expected + 0.3))
        yield "conjoined", np.log1p(sparse.values_at(self._conjuncts, words, others))
