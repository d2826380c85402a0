"""Estimate an interpolated modified Kneser-Ney n-gram model and write it as ARPA.

The smoothing is Chen and Goodman's (1998), in the form that KenLM's `lmplz` gives it with
`--discount_fallback --skip_symbols`.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from thesaurus.errors import ThesaurusError

MARKERS = ("<unk>", "<s>", "</s>")
UNKNOWN, START, END = range(len(MARKERS))
# KenLM would read these as markers, so they are skipped where they occur in text.
RESERVED = frozenset({*MARKERS, "<UNK>"})
SKIPPED = -1

ORDERS = range(2, 7)  # what the kenlm package can load
FALLBACK_DISCOUNTS = (0.0, 0.5, 1.0, 1.5)
LINES_PER_WRITE = 100_000


@dataclass(frozen=True)
class _Counts:
    """Distinct n-grams of one length, as sorted rows of word ids."""

    grams: np.ndarray
    counts: np.ndarray


@dataclass
class _Section:
    """The entries of an ARPA file for one length. The longest have no backoff weights."""

    grams: np.ndarray
    probabilities: np.ndarray
    backoffs: np.ndarray | None = None


def write_arpa(
    batches: Iterable[tuple[np.ndarray, np.ndarray]],
    vocabulary: Sequence[str],
    path: Path,
    order: int = 3,
) -> None:
    """Estimate a model from batches of (token ids into `vocabulary`, sentence lengths).

    The file depends only on the sentences, not on their order, batching or ids. Words that never
    occur are left out of it.
    """
    if order not in ORDERS:
        raise ThesaurusError(
            f"An n-gram model cannot have order {order}. Choose from {ORDERS[0]} to {ORDERS[-1]}."
        )
    words = [*MARKERS, *sorted(set(vocabulary) - RESERVED - {""})]
    id_of = {word: i for i, word in enumerate(words) if word not in RESERVED}
    word_ids = np.array([id_of.get(word, SKIPPED) for word in vocabulary], dtype=np.int32)

    windows = (
        _windows(word_ids[tokens], lengths, order) for tokens, lengths in batches if len(lengths)
    )
    sections = _interpolate(_adjust_counts(_count(windows, order)))
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(_arpa_text(sections, np.array(words, dtype=object)))


def _windows(tokens: np.ndarray, lengths: np.ndarray, order: int) -> np.ndarray:
    """One row for each word and sentence end, after its history. <s> pads a short history."""
    boundary = [END] + [START] * (order - 1)
    ends = np.cumsum(lengths, dtype=np.int64)
    text = np.insert(tokens, np.repeat(ends, order), np.tile(boundary, len(ends)))
    text = np.roll(text[text != SKIPPED], order - 1)  # the last padding opens the first sentence
    rows = np.lib.stride_tricks.sliding_window_view(text, order)
    return rows[rows[:, -1] != START]


def _count(batches: Iterable[np.ndarray], order: int) -> _Counts:
    tables: list[_Counts] = []
    for rows in batches:
        tables.append(_sum_equal(rows, np.ones(len(rows))))
        # Merging only when the rest outgrows the total keeps both time and memory in proportion.
        if sum(len(table.grams) for table in tables[1:]) > len(tables[0].grams):
            tables = [_merge(tables)]
    if not tables:  # one empty sentence makes a valid model that prefers no word
        return _Counts(np.array([[START] * (order - 1) + [END]], dtype=np.int32), np.ones(1))
    return _merge(tables)


def _adjust_counts(padded: _Counts) -> list[_Counts]:
    """Kneser-Ney's counts for each length, shortest first.

    The longest n-grams, and those that open a sentence, count their occurrences. The others count
    the distinct words that precede them.
    """
    tables = []
    while padded.grams.shape[1] > 1:
        is_padded = padded.grams[:, 1] == START
        tables.append(_Counts(padded.grams[~is_padded], padded.counts[~is_padded]))
        padded = _sum_equal(padded.grams[:, 1:], np.where(is_padded, padded.counts, 1))
    never_predicted = _Counts(np.array([[UNKNOWN], [START]], dtype=np.int32), np.zeros(2))
    return [_merge([never_predicted, padded]), *reversed(tables)]


def _discounts(counts: np.ndarray) -> np.ndarray:
    """What is taken from each count: D(0), D(1), D(2) or D(3+), by Chen and Goodman's eq. 26."""
    n = np.bincount(counts[counts <= 4].astype(np.intp), minlength=5)
    discounts = np.array(FALLBACK_DISCOUNTS)
    if n[1:4].all():
        k = np.arange(1, 4)
        y = n[1] / (n[1] + 2 * n[2])
        estimates = k - (k + 1) * y * n[k + 1] / n[k]
        # lmplz also accepts zero, which can leave a history no probability for unseen words.
        if (estimates > 1e-9).all():
            discounts[k] = estimates
    return discounts[np.minimum(counts, 3).astype(np.intp)]


def _interpolate(tables: list[_Counts]) -> list[_Section]:
    """p(w|h) = (count(hw) - D) / count(h) + backoff(h) p(w|h without its first word)."""
    unigrams = tables[0]
    discounts = _discounts(unigrams.counts)
    uniform = 1 / (len(unigrams.grams) - 1)  # over every word but <s>
    probabilities = (
        unigrams.counts - discounts + discounts.sum() * uniform
    ) / unigrams.counts.sum()
    probabilities[START] = 1  # given, never predicted
    sections = [_Section(unigrams.grams, probabilities)]

    for shorter, table in pairwise(tables):
        lower = sections[-1]
        history = _find(table.grams[:, :-1], shorter.grams)
        suffix = _find(table.grams[:, 1:], shorter.grams)
        discounts = _discounts(table.counts)
        totals = np.bincount(history, table.counts, minlength=len(shorter.grams))
        freed = np.bincount(history, discounts, minlength=len(shorter.grams))
        lower.backoffs = np.divide(freed, totals, out=np.ones(len(totals)), where=totals > 0)
        discounted = (table.counts - discounts) / totals[history]
        probabilities = discounted + lower.backoffs[history] * lower.probabilities[suffix]
        sections.append(_Section(table.grams, probabilities))
    return sections


def _arpa_text(sections: list[_Section], words: np.ndarray) -> Iterator[str]:
    yield "\\data\\\n"
    for length, section in enumerate(sections, 1):
        yield f"ngram {length}={len(section.grams)}\n"
    for length, section in enumerate(sections, 1):
        yield f"\n\\{length}-grams:\n"
        line = "%.7g\t" + " ".join(["%s"] * length)
        line += "\n" if section.backoffs is None else "\t%.7g\n"
        for start in range(0, len(section.grams), LINES_PER_WRITE):
            part = slice(start, start + LINES_PER_WRITE)
            columns = [np.log10(section.probabilities[part]), *words[section.grams[part].T]]
            if section.backoffs is not None:
                columns.append(np.log10(section.backoffs[part]))
            entries = zip(*(column.tolist() for column in columns), strict=True)
            yield "".join([line % entry for entry in entries])
    yield "\n\\end\\\n"


def _merge(tables: list[_Counts]) -> _Counts:
    return _sum_equal(
        np.concatenate([table.grams for table in tables]),
        np.concatenate([table.counts for table in tables]),
    )


def _sum_equal(rows: np.ndarray, weights: np.ndarray) -> _Counts:
    distinct, groups = np.unique(_sort_keys(rows), return_inverse=True)
    grams = np.empty((len(distinct), rows.shape[1]), dtype=rows.dtype)
    grams[groups] = rows
    return _Counts(grams, np.bincount(groups, weights))


def _find(rows: np.ndarray, sorted_rows: np.ndarray) -> np.ndarray:
    """The position of each row in `sorted_rows`, which holds them all."""
    keys = _sort_keys(np.concatenate([sorted_rows, rows]))
    return np.searchsorted(keys[: len(sorted_rows)], keys[len(sorted_rows) :])


def _sort_keys(rows: np.ndarray) -> np.ndarray:
    """Integers that compare as the rows do, because numpy sorts those far faster than rows."""
    base = int(rows.max(initial=0)) + 1
    keys = np.zeros(len(rows), dtype=np.int64)
    for column in rows.T:
        if (int(keys.max(initial=0)) + 1) * base > np.iinfo(np.int64).max:
            keys = np.unique(keys, return_inverse=True)[1]  # ranks keep the order in fewer bits
        keys = keys * base + column
    return keys
