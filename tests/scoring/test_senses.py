"""Senses, with their labels, examples and anchors."""

import lzma
from itertools import permutations

import numpy as np
from conftest import ROOT
from helpers import query
from hypothesis import given
from hypothesis import strategies as st
from knowledge import write_wordnet

from thesaurus import Builder, Thesaurus
from thesaurus.scoring.words.senses import LEAST_STRENGTH, _cluster

SENSES = """SELECT lang, word, pos, anchor, translations, label
    FROM sense JOIN word ON id = word_id"""


def senses_of_word_0(scores, between, bar=LEAST_STRENGTH):
    """`scores` are those of words 1, 2 and so on, and `between` has theirs with each other."""
    pairs = [(0, i, score) for i, score in enumerate(scores, 1)] + sorted(between)
    words, others, values = map(np.array, zip(*pairs, strict=True))
    starts, bars = np.searchsorted(words, np.arange(len(scores) + 2)), np.full(len(scores) + 1, bar)
    numbers, _ = _cluster(starts, others.astype(np.int32), values.astype(np.float32), bars, 0.25)
    return numbers[: len(scores)].tolist()


@given(st.lists(st.integers(0, 4), min_size=1, max_size=30))
def test_planted_groups_are_found_and_numbered_in_order(groups):
    pairs = permutations(enumerate(groups, 1), 2)
    between = [(a, b, 0.5 if one == other else 0.001) for (a, one), (b, other) in pairs]
    expected = [[*dict.fromkeys(groups)].index(group) + 1 for group in groups]
    assert senses_of_word_0(np.linspace(0.9, 0.5, len(groups)), between) == expected


def test_a_weak_synonym_joins_the_nearest_sense_and_a_plain_word_stays_whole():
    between = [(2, 3, 0.01), (3, 2, 0.01)]
    assert senses_of_word_0([0.9, 0.5, 0.1], between) == [1, 2, 2]
    assert senses_of_word_0([0.9, 0.5, 0.1], between, bar=10 * LEAST_STRENGTH) == [1, 1, 1]


def test_each_sense_has_its_own_translations_and_example(demo_db):
    with Thesaurus(demo_db) as demo:
        reading = demo.lookup("einstellen").readings[0]
    sense = {synonym.word: synonym.sense for synonym in reading.synonyms}
    hiring, stopping = sense["anstellen"], sense["stoppen"]
    assert "hire" in reading.senses[hiring]
    assert "stop" in reading.senses[stopping]
    for number in hiring, stopping:
        text = reading.sense_examples[number]
        ((english,),) = query(demo_db, "SELECT second FROM sentence WHERE first = ?", text)
        assert any(label[:3] in english for label in reading.senses[number])


def test_every_sense_has_a_row_a_label_and_an_anchor_of_its_own(demo_db):
    rows = query(demo_db, SENSES)
    assert len({row[:4] for row in rows}) == len(rows)
    assert all(anchor and label for *_, anchor, _, label in rows)
    numbers = "SELECT DISTINCT word_id, sense FROM {} ORDER BY 1, 2"
    assert query(demo_db, numbers.format("sense")) == query(demo_db, numbers.format("synonym"))


def test_without_translations_synonyms_label_and_anchor_the_senses(tmp_path):
    nouns = "bank shore riverside lender creditor".split()
    text = "".join(f"We saw the {noun} at {hour}.\n" for noun in nouns for hour in range(4))
    (tmp_path / "text.en").write_text(text)
    synsets = {"n1": nouns[:3], "n2": [nouns[0], *nouns[3:]]}
    builder = Builder(tmp_path / "my.db", jobs=1)
    builder.add(tmp_path / "text.en", score=False)
    builder.add(write_wordnet(tmp_path / "wordnet.xml", synsets))
    rows = query(builder.path, f"{SENSES} WHERE word = 'bank'")
    assert sorted(sorted(label.split("\t")) for *_, label in rows) == [
        ["creditor", "lender"],
        ["riverside", "shore"],
    ]
    assert {translations for *_, translations, _ in rows} == {""}
    with Thesaurus(builder.path) as my:
        my.reject("bank", "creditor")
        assert ("lender",) in my.lookup("bank").readings[0].senses.values()

    pairs = [*(("Ufer", noun) for noun in synsets["n1"]), *(("Geld", n) for n in synsets["n2"])]
    lines = (
        f"Wir sahen das {german} um {hour}.\tWe saw the {english} at {hour} again.\n"
        for hour, (german, english) in enumerate(pairs * 4)
    )
    (tmp_path / "more.tsv").write_text("de\ten\n" + "".join(lines))
    builder.add(tmp_path / "more.tsv")
    after = query(builder.path, f"{SENSES} WHERE word = 'bank'")
    assert {row[3] for row in after} == {row[3] for row in rows}
    assert "Ufer" in {label for *_, label in after}


def test_anchors_of_a_format_1_file_outlast_its_next_scoring(tmp_path):
    db = tmp_path / "old.db"
    db.write_bytes(lzma.decompress((ROOT / "tests" / "formats" / "1-working.db.xz").read_bytes()))
    sole = """SELECT lang, word, pos, anchor FROM sense JOIN word ON id = word_id
        GROUP BY word_id HAVING count(*) = 1"""
    before = {row[:3]: row[3] for row in query(db, sole)}
    Builder(db, jobs=1).score()
    after = {row[:3]: row[3] for row in query(db, sole)}
    both = before.keys() & after.keys()
    assert len(both) > 20
    assert [word for word in both if before[word] != after[word]] == []
