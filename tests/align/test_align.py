import itertools

import numpy as np
import pytest
from helpers import query, write_pair

from thesaurus import Builder
from thesaurus.align import kernels


def jump(before, after, size):
    distance = after - before
    near = {0: kernels.STAY, 1: kernels.NEXT}.get(distance)
    far = (
        kernels.FORWARD * kernels.DECAY ** (distance - 2)
        if distance > 1
        else kernels.BACK * kernels.DECAY ** (-distance - 1)
    )
    return kernels.ANYWHERE / size + (far if near is None else near)


@pytest.mark.parametrize("seed", range(4))
def test_the_hmm_equals_a_sum_over_all_alignments(seed):
    generator = np.random.default_rng(seed)
    n, m = map(int, generator.integers(1, 5, 2))
    emit, null = generator.random((n, m), np.float32), generator.random(n, np.float32)
    expected, total = np.zeros((n, m)), 0
    for path in itertools.product([None, *range(m)], repeat=n):
        weight, place = 1.0, 0
        for i, j in enumerate(path):
            weight *= kernels.NULL * null[i] if j is None else jump(place, j, m) * emit[i, j]
            place = place if j is None else j
        total += weight
        for i, j in enumerate(path):
            if j is not None:
                expected[i, j] += weight
    kernels._hmm(emit.reshape(-1), null, n, m, np.empty(100, np.float32))
    assert emit == pytest.approx(expected / total, rel=1e-3)


def test_a_new_source_is_aligned_with_what_the_file_has_learned(db, tmp_path):
    # By position alone, the wrong words would link.
    files = write_pair(tmp_path, "new", [("Auto, Regen, Problem", "problem, car, rain")])
    Builder(db, jobs=1).add(*files)
    rows = query(db, "SELECT word, translation FROM rendering WHERE source_id = 2 AND lang = 'de'")
    assert sorted(rows) == [("Auto", "car"), ("Problem", "problem"), ("Regen", "rain")]
