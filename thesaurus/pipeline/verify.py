"""Refusing text that would teach the wrong thing, judged on a sample and without parsing."""

import re
import runpy
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from thesaurus.arrays.column import number, offsets
from thesaurus.data.sources import Segment
from thesaurus.errors import ThesaurusError

SPREAD_SAMPLE, TAIL_SAMPLE = 1500, 250  # neighbouring segments, two by two
LEAST_WORDS, LEAST_STOP_WORDS = 500, 100  # to judge a language by
# How often two neighbours fit their own translations better than each other's: by chance, and at
# least in sound text. A run is refused once chance explains it e^15 times better.
CHANCE, SOUND, LEAST_EVIDENCE = 0.5, 0.9, 15
# Scripts without spaces are taken character by character, and \w lacks India's vowel signs.
_TOKEN = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]|[\u0900-\u0dff]+|[^\W\u3040-\u9fff]+|[?!:(]")


def sample_numbers(size: int) -> np.ndarray:
    """Which of `size` segments to judge: pairs of neighbours, spread evenly and from the end."""
    starts = np.arange(0, size - 1, 2)
    starts = np.union1d(starts[:: len(starts) // SPREAD_SAMPLE + 1], starts[-TAIL_SAMPLE:])
    return np.stack([starts, starts + 1], axis=1).ravel()


def verify(name: str, langs: Sequence[str], numbers: np.ndarray, sample: Sequence[Segment]) -> None:
    """Raise if the sample is not in `langs`, or if its sides do not translate each other."""
    texts = [[segment.texts[side] for segment in sample] for side in range(len(langs))]
    tokens = [[_TOKEN.findall(text[:300].lower()) for text in side] for side in texts]
    for lang, side in zip(langs, tokens, strict=True):
        if found := _other_language(lang, Counter(chain.from_iterable(side))):
            raise ThesaurusError(
                f"'{name}': the text that is given as '{lang}' looks like '{found}'. Correct the "
                "files' names, the labels or --lang. To add it as it is, give --force."
            )
    if len(langs) == 2 and (start := _mismatch_start(texts, tokens, numbers)) is not None:
        *_, file, unit = sample[start]
        place = f"line {unit or numbers[start] + 1}" if isinstance(unit, int) else f"unit {unit}"
        place += f" of {file}" if file and unit else ""
        raise ThesaurusError(
            f"'{name}': the two sides do not translate each other, from "
            f"{f'about {place} on' if start > 20 else 'the start'}. Look there for "
            "a missing or extra line, or a wrong file. To add it as it is, give --force."
        )


def _other_language(lang: str, counts: Counter[str]) -> str | None:
    """A language whose commonest words fill far more of the text than those of `lang` do."""

    def share(words: frozenset[str]) -> float:
        return sum(counts[word] for word in words) / total

    lists, total = _stop_word_files(), counts.total()
    # Serbian has two scripts, and a list for only one.
    if total < LEAST_WORDS or lang not in lists or lang == "sr":
        return None
    stated = _stop_words(lang)
    if len(stated) < LEAST_STOP_WORDS or share(stated) > 0.4:
        return None
    best = max(lists, key=lambda other: share(_stop_words(other)))
    theirs = _stop_words(best)
    return best if share(theirs - stated) > max(0.15, 3 * share(stated - theirs)) else None


@cache
def _stop_word_files() -> dict[str, Path]:
    """spaCy's lists, found without the second that it takes to import spaCy."""
    spec = find_spec("spacy")
    assert spec and spec.origin
    paths = sorted(Path(spec.origin).parent.glob("lang/??/stop_words.py"))
    return {path.parent.name: path for path in paths}


@cache
def _stop_words(lang: str) -> frozenset[str]:
    words = runpy.run_path(str(_stop_word_files()[lang]))["STOP_WORDS"]
    return frozenset(word for word in words if word[:1].isalpha())


def _mismatch_start(
    texts: list[list[str]], tokens: list[list[list[str]]], numbers: np.ndarray
) -> int | None:
    """Where in the sample a run of mismatched pairs begins that is long, or lasts to the end."""
    fit = _fit(texts, tokens)
    judged = np.flatnonzero(fit)
    # A faint fit, as between sentences that are nearly the same, says little either way.
    for_chance = CHANCE / (CHANCE + (SOUND - CHANCE) * np.tanh(2 * fit[judged]))
    # The cumulative sum test for a change (Page 1954).
    total = np.append(0, np.log(for_chance).cumsum())
    evidence = total - np.minimum.accumulate(total)
    for end in len(judged), int(evidence.argmax()):
        if evidence[end] >= LEAST_EVIDENCE:
            start = int(total[:end].argmin())
            run = numbers[2 * judged[end - 1]] - numbers[2 * judged[start]]
            if end == len(judged) or run > numbers[-1] / 10:
                return 2 * int(judged[start]) if start else 0
    return None


def _fit(texts: list[list[str]], tokens: list[list[list[str]]]) -> np.ndarray:
    """For each two neighbours, how much better they fit their translations than each other's.

    What tells the two apart on one side should do so on the other: their lengths, names and
    numbers, and words that go together in the rest of the sample. 0 means that nothing does.
    """
    stems = [{token[:5] for token in text} for side in tokens for text in side]
    ids = number(chain.from_iterable(map(sorted, stems)))
    sizes = np.array([len(each) for each in stems])
    shape = len(stems), ids.max(initial=0) + 1
    bags = csr_array((np.ones(len(ids), np.float32), ids, offsets(sizes)), shape)
    differences, count = bags[0::2] - bags[1::2], len(stems) // 4
    a, b = differences[:count], differences[count:]
    lengths = np.log([[len(text) + 5 for text in side] for side in texts])
    fit = 16 * np.prod(lengths[:, 0::2] - lengths[:, 1::2], axis=0) + 2 * (a * b).sum(axis=1)
    for judged, rest in (np.s_[0::2], np.s_[1::2]), (np.s_[1::2], np.s_[0::2]):
        together = (a[rest].T @ b[rest]).tocsr()
        together.data[together.data < 2] = 0
        together.eliminate_zeros()
        spread_a, spread_b = (1 / np.sqrt(abs(side[rest]).sum(axis=0) + 1) for side in (a, b))
        correlation = (together * spread_a[:, None] * spread_b).tocsr()
        correlation.data[correlation.data < 0.25] = 0
        correlation.eliminate_zeros()
        fit[judged] += 4 * ((a[judged] @ correlation) * b[judged]).sum(axis=1)
    # A list of single words, or one sentence twice, says too little.
    long_enough = sizes.reshape(2, count, 2).min(axis=(0, 2)) >= 3
    return fit * (long_enough & (np.diff(a.indptr) > 0) & (np.diff(b.indptr) > 0))
