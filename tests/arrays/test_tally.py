from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from thesaurus.arrays import tally as tallies
from thesaurus.arrays.column import Column
from thesaurus.arrays.tally import Key, Tally, add_up

KEY, BEST = Key("count", "rows", "columns"), Key("example", "rows", "columns")
names = st.text("aäb 中\t", max_size=2)
entries = st.lists(st.tuples(names, names, st.integers(1, 2**40)), max_size=12)


def tally_of(triples):
    rows, columns = (Column.of(triple[side] for triple in triples) for side in (0, 1))
    tally = Tally({"rows": rows.values, "columns": columns.values})
    for key in (KEY, BEST):
        tally.count(key, rows.ids, columns.ids, np.array([t[2] for t in triples], np.int64))
    return tally


def cells(tally, key):
    matrix = tally.get(key).todok()
    return {(tally.axes["rows"][i], tally.axes["columns"][j]): v for (i, j), v in matrix.items()}


@given(st.lists(entries, min_size=1, max_size=5), st.sampled_from([2, 10**6]))
def test_sums_survive_storage_in_any_grouping(parts, merge_entries):
    sums, best = Counter(), Counter()
    for row, column, value in (triple for part in parts for triple in part):
        sums[row, column] += value
        best[row, column] = max(best[row, column], value)
    original, tallies.MERGE_ENTRIES = tallies.MERGE_ENTRIES, merge_entries
    try:
        total = Tally.unpack(sorted(add_up(map(tally_of, parts)).pack()))
    finally:
        tallies.MERGE_ENTRIES = original
    assert (cells(total, KEY), cells(total, BEST)) == (sums, best)


@given(entries, st.sets(names), st.sets(names))
def test_a_slice_has_the_same_values_on_other_axes(triples, rows, columns):
    tally = tally_of(triples)
    part = Tally({"rows": sorted(rows), "columns": sorted(columns)})
    part.matrices[KEY] = tally.slice(KEY, sorted(rows), sorted(columns))
    expected = {(r, c): v for (r, c), v in cells(tally, KEY).items() if r in rows and c in columns}
    assert cells(part, KEY) == expected
