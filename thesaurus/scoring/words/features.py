"""What the learned ranker sees of a pair of words. Nothing here knows a word's identity."""

from collections.abc import Iterator, Mapping
from operator import call

import numpy as np
from scipy.sparse import csr_array, hstack

from thesaurus.arrays import evidence
from thesaurus.arrays.column import number
from thesaurus.arrays.tokens import LEXICAL, Relation
from thesaurus.scoring import sparse, vectors
from thesaurus.scoring.sparse import probabilities, row_sums, unit_rows, with_values
from thesaurus.scoring.threads import in_parallel
from thesaurus.scoring.vocabulary import selector
from thesaurus.scoring.words.candidates import Candidates

Feature = tuple[str, np.ndarray]
_ARGUMENTS = (
    Relation.OBJECT, Relation.ADJECTIVE, Relation.ADVERB,
    Relation.SUBJECT, Relation.OBLIQUE, Relation.COMPOUND,
)  # fmt: skip
# These are also given against their mean over the word's ten best candidates by pivot.
_RELATIVE = (
    "embedding", "smoothed_profile", "shared_probability", "pivot_reversed", "shared_pivots",
    "syntax", "window", "frames", "function_words", "candidate_frequency", "together_pmi",
)  # fmt: skip
_JOINT = {"window": 0.7, "adjacent": 0.5, "syntax": 0.7}  # their weights in the embedding


class Features:
    def __init__(self, candidates: Candidates, jobs: int = 1) -> None:
        self._candidates, self._vocab = candidates, candidates.vocab
        self._used = candidates.active.copy()
        self._used[self._vocab.heads[candidates.active]] = True
        in_parallel(jobs, call, (self._prepare_translations, self._prepare_contexts))
        joint = [self._smoothed * 1.5, *(self._contexts[name] * w for name, w in _JOINT.items())]
        self._embedding = vectors.embed(
            unit_rows(hstack([sparse.strongest(part, 60) for part in joint], format="csr")), jobs
        )
        self._properties = {name: v.astype(np.float32) for name, v in self._word_properties()}

    def _prepare_translations(self) -> None:
        vocab, candidates = self._vocab, self._candidates
        counts, links = vocab.translations, vocab.links
        back, step = vocab.backward.T.tocsr(), probabilities(candidates.pivoted)
        step_back = step.T.tocsr()
        self._products = {
            "pivot": (vocab.forward, back),
            "pivot_reversed": (back, vocab.forward),
            "same_pivot": (vocab.forward, vocab.forward),
            "word_pivot": (probabilities(links), probabilities(links.T.tocsr()).T.tocsr()),
        }
        self._steps = step, step_back
        self._overlaps = {
            "shared_probability": (vocab.forward, 1e-3),
            "shared_links": (counts, 0.05),
            "shared_pivots": (with_values(counts, counts.data.clip(0, 1)), 0.1),
            "shared_firm_pivots": (with_values(counts, (counts.data - 1).clip(0, 2) / 2), 0.1),
        }
        profiles = sparse.only_rows(candidates.profiles, candidates.active)
        borrowed = sparse.strongest(candidates.alike @ sparse.strongest(profiles, 10), 40)
        # Words that begin alike (decide, decision) pool their translations, cut likewise.
        self._family = number(
            lemma[: min(max(len(lemma) - 2, 4), 7)] if used else ""
            for lemma, used in zip(vocab.folded.tolist(), candidates.active.tolist(), strict=True)
        )
        stems = number(pivot[:5].lower() for b in vocab.pivot_languages for pivot in b.pivots)
        pooled = (
            selector(self._family, vocab.size).T.tocsr() @ profiles @ selector(stems, len(stems))
        )
        self._family_profiles = vectors.root_vectors(sparse.strongest(pooled, 60))
        self._smoothed = unit_rows(profiles + 0.7 * unit_rows(borrowed))
        self._cosines = {
            "profile": profiles,
            "profile_ppmi": vectors.ppmi_vectors(counts, self._used),
            "word_profile": vectors.root_vectors(links),
            "smoothed_profile": self._smoothed,
            "neighbours": unit_rows(candidates.alike),
            "pivoted_neighbours": vectors.root_vectors(step),
        }

    def _prepare_contexts(self) -> None:
        vocab = self._vocab
        conjuncts = vocab.dependencies(Relation.CONJUNCT)
        conjuncts = conjuncts + conjuncts.T
        arguments = [vocab.dependencies(relation) for relation in _ARGUMENTS]
        slots = arguments + [matrix.T.tocsr() for matrix in arguments]
        beside = hstack([vocab.adjacent, vocab.adjacent.T.tocsr()], format="csr")
        is_function = np.tile(~vocab.pos.isin(LEXICAL), 2)
        slot_totals = csr_array(np.column_stack([row_sums(slot) for slot in slots]))
        frames = hstack([vocab.dependencies(Relation.FRAME), slot_totals], format="csr")
        window, adjacent, syntax = (
            vectors.ppmi_vectors(counts, self._used)
            for counts in (vocab.window, beside, hstack([*slots, conjuncts], format="csr"))
        )
        self._contexts = {
            "window": window,
            "adjacent": adjacent,
            "syntax": syntax,
            "frames": vectors.root_vectors(frames),
            "function_words": vectors.root_vectors(
                sparse.keep(beside, is_function[beside.indices])
            ),
        }
        self._together = {
            "conjoined": conjuncts,
            "side_by_side": vocab.adjacent + vocab.adjacent.T,
            "dependent": sum(slots[1:], slots[0]),
        }
        self._window_totals = row_sums(vocab.window)
        self._variety = (np.diff(beside.indptr) + 1) / (row_sums(beside) + 1)

    def _word_properties(self) -> Iterator[Feature]:
        vocab, candidates = self._vocab, self._candidates
        translated = vocab.tally.get(evidence.translated(vocab.lang)).sum(axis=1)
        chances = np.maximum(translated, candidates.linked)
        lemma = vocab.lemma_column.ids
        yield "frequency", np.log1p(chances)
        yield "share_linked", candidates.linked / (chances + 0.5)
        yield "entropy", sparse.entropy(vocab.forward)
        yield "pivots", np.log(row_sums(self._overlaps["shared_pivots"][0]) + 0.5)
        yield "self_pivot", np.log(row_sums(vocab.forward * self._products["pivot"][1]) + 1e-3)
        yield "pivot_mass", np.log(row_sums(candidates.pivoted) + 1e-4)
        yield (
            "share_of_pos",
            (vocab.frequency + 0.5) / (np.bincount(lemma, vocab.frequency)[lemma] + 0.5),
        )
        yield "length", np.log1p(candidates.spelling.lengths)
        yield "is_phrase", vocab.is_phrase
        yield "is_compound", candidates.spelling.parts[0] >= 0
        yield "hubness", np.log(sparse.column_sums(candidates.alike) + 0.1)
        yield "popularity", np.log(sparse.column_sums(self._steps[0]) + 0.1)
        yield "crowding", np.log1p(row_sums(candidates.alike))
        yield "sentence_length", np.log((self._window_totals + 3) / (vocab.frequency + 1))
        yield "contexts", np.log1p(self._window_totals[vocab.heads])
        yield "context_variety", self._variety
        yield "forms", np.log1p(np.diff(vocab.tally.get(evidence.forms(vocab.lang)).indptr))

    def of(self, words: np.ndarray, others: np.ndarray) -> dict[str, np.ndarray]:
        """For pairs in order of word, with all of each word's candidates."""
        found = dict(self._similarities(words, others))
        for name in ("pivot", "profile"):
            scores = np.exp(found[name])
            found[f"{name}_rank"] = np.log1p(sparse.ranks(words, scores))
        found.update(self._cooccurrence(words, others))
        found.update(self._spelling(words, others))
        for name, values in self._properties.items():
            found[f"word_{name}"], found[f"candidate_{name}"] = values[words], values[others]
        runs = np.cumsum(np.diff(words, prepend=-1) != 0) - 1
        leading = found["pivot_rank"] < np.log1p(9.5)
        for name in _RELATIVE:
            means = np.bincount(runs, found[name] * leading) / np.bincount(runs, leading)
            found[f"{name}_above_leaders"] = found[name] - means[runs]
        pos = self._vocab.pos
        found["is_verb"], found["is_noun"] = (pos[words].isin({p}) for p in ("VERB", "NOUN"))
        found["same_pos"] = pos.ids[words] == pos.ids[others]
        found["corpus_size"] = np.full(len(words), np.log1p(self._candidates.linked.sum()))
        return found

    def _similarities(self, words: np.ndarray, others: np.ndarray) -> Iterator[Feature]:
        for name, (left, right) in self._products.items():
            yield name, np.log(sparse.pair_dots(left, right, words, others) + 1e-5)
        yield "two_steps", np.log(sparse.pair_dots(*self._steps, words, others) + 1e-5)
        yield (
            "two_steps_reversed",
            np.log(sparse.pair_dots(*self._steps[::-1], words, others) + 1e-5),
        )
        for name, (matrix, floor) in self._overlaps.items():
            yield (
                name,
                np.log(sparse.pair_dots(matrix, matrix, words, others, overlap=True) + floor),
            )
        for name, matrix in self._cosines.items():
            yield name, np.sqrt(sparse.pair_dots(matrix, matrix, words, others))
        families = (
            self._family_profiles,
            self._family_profiles,
            self._family[words],
            self._family[others],
        )
        yield "family_profile", np.sqrt(sparse.pair_dots(*families))
        heads = self._vocab.heads[words], self._vocab.heads[others]
        for name, matrix in self._contexts.items():
            yield name, np.sqrt(sparse.pair_dots(matrix, matrix, *heads))
        yield "embedding", np.einsum("ij,ij->i", self._embedding[words], self._embedding[others])

    def _cooccurrence(self, words: np.ndarray, others: np.ndarray) -> Iterator[Feature]:
        """Opposites and siblings occur together; synonyms stand in for each other."""
        totals = self._window_totals
        together = sparse.values_at(self._vocab.window, words, others)
        expected = totals[words] * totals[others] / max(totals.sum(), 1)
        yield "together", np.log1p(together)
        yield "together_pmi", np.log((together + 0.3) / (expected + 0.3))
        for name, counts in self._together.items():
            yield name, np.log1p(sparse.values_at(counts, words, others))

    def _spelling(self, words: np.ndarray, others: np.ndarray) -> Iterator[Feature]:
        spelling = self._candidates.spelling
        shorter = np.minimum(spelling.lengths[words], spelling.lengths[others])
        for name, shared in zip(
            ("prefix", "suffix"), spelling.shared_ends(words, others), strict=True
        ):
            yield f"{name}_share", shared / shorter
            yield f"{name}_length", np.minimum(shared, 7)
            yield f"is_{name}", shared == shorter
        # A word that is no compound is its own head, and its own modifier.
        parts, profiles = spelling.parts, self._candidates.profiles
        either = np.flatnonzero((parts[0, words] >= 0) | (parts[0, others] >= 0))
        for name, part in zip(("modifier", "head"), parts, strict=True):
            part = np.where(part < 0, np.arange(len(part)), part)
            a, b = part[words[either]], part[others[either]]
            same, similarity = np.zeros((2, len(words)), np.float32)
            same[either], similarity[either] = a == b, sparse.pair_dots(profiles, profiles, a, b)
            yield f"same_{name}", same
            yield f"{name}_similarity", np.sqrt(similarity)


def least_scores(features: Mapping[str, np.ndarray]) -> np.ndarray:
    """A higher bar for the kinds of pair whose mistakes a reader minds most."""
    on_a_stray_link = features["shared_links"] < np.log(0.75)
    # A compound beside a part of itself, or beside another that differs in an unrelated part.
    other_head = (features["same_modifier"] > 0) & (features["head_similarity"] < 0.3)
    other_modifier = (features["same_head"] > 0) & (features["modifier_similarity"] < 0.3)
    relatives = (other_head | other_modifier) & ~features["is_verb"]
    # Opposites and siblings are joined by "and" or "or" more often than they share a translation.
    listed_together = (features["conjoined"] > 1) & (
        features["conjoined"] > features["shared_links"]
    )
    return np.select([relatives, listed_together, on_a_stray_link], [0.4, 0.3, 0.1], 0)
