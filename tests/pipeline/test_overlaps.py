"""Sources that hold the same segments."""

import random
from collections import Counter

import pytest
from helpers import PAIRS, public_rows, query, run, write_pair

from thesaurus import Builder
from thesaurus.pipeline import read


@pytest.fixture(autouse=True)
def small_shards(monkeypatch):
    monkeypatch.setattr(read, "SHARD_CHARACTERS", 9000)


def add(path, name, pairs, **options):
    return Builder(path, jobs=1).add(*write_pair(path.parent, name, pairs), **options)


def counted(path):
    return Counter(query(path, "SELECT first, second FROM sentence WHERE NOT repeated"))


def frequencies(path):
    return query(path, "SELECT * FROM words WHERE word NOT LIKE '% %' ORDER BY 1, 2, 3")


def test_cumulative_exports_give_what_the_last_gives(demo_db, tmp_path):
    path, had = tmp_path / "monthly.db", 0
    for size in (150, 300, 450):
        added = add(path, f"month{size}", PAIRS[:size], score=False)
        assert added.parsed <= added.new == size - had
        had = size
    result = run("add", path, *write_pair(tmp_path, "last", PAIRS), "--jobs", 1)
    assert f"of which {len(PAIRS) - had} are new" in result.stdout
    ours, alone = public_rows(path), public_rows(demo_db)
    assert (frequencies(path), ours["collocations"]) == (
        frequencies(demo_db),
        alone["collocations"],
    )
    Builder(path, jobs=1).remove("last")
    assert counted(path) == Counter(map(tuple, PAIRS[:had]))


@pytest.mark.parametrize("seed", range(3))
def test_a_segment_counts_as_often_as_the_source_that_has_it_most(tmp_path, seed):
    generator, path, held = random.Random(seed), tmp_path / "mixed.db", {}
    pool = list(map(tuple, generator.sample(PAIRS, 30)))

    def most():
        total = Counter()
        for pairs in held.values():
            total |= Counter(pairs)
        return total

    for name in "abcde":
        held[name] = generator.choices(pool, k=generator.randrange(5, 60))
        add(path, name, held[name], score=False)
        assert counted(path) == most()
    for name in generator.sample(sorted(held), 2):
        del held[name]
        Builder(path, jobs=1).remove(name)
        assert counted(path) == most()
    add(tmp_path / "union.db", "union", list(most().elements()))
    assert frequencies(path) == frequencies(tmp_path / "union.db")


def test_a_source_keeps_its_own_words_and_examples(db):
    new = [("Das Zebra schläft.", "The zebra is sleeping.")] * 2
    add(db, "part", [*PAIRS[:40], *new])
    add(db.with_name("alone.db"), "part", [*PAIRS[:40], *new])
    usage = (
        "SELECT lang, word, pos, frequency FROM usage WHERE source_id = ? AND word NOT LIKE '% %'"
    )
    assert query(db, usage, 2) == query(db.with_name("alone.db"), usage, 1)
    [(examples,)] = query(db, "SELECT examples FROM usage WHERE word = 'Zebra'")
    assert sorted(examples.split()) == ["40", "41"]
    unshared = "SELECT word FROM rendering WHERE source_id = 2 AND count > repeated AND lang = 'en'"
    assert query(db, unshared) == [("sleep",), ("zebra",)]


def test_one_side_of_a_memory_is_not_new_but_background_text_is(db, tmp_path):
    before = frequencies(db)
    assert Builder(db, jobs=1).add(write_pair(tmp_path, "side", PAIRS)[1]).new == 0
    assert frequencies(db) == before
    path = tmp_path / "own.db"
    add(path, "general", PAIRS[:60], background=True, score=False)
    assert add(path, "own", PAIRS[:60], score=False).new == 60
