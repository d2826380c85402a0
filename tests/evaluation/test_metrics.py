import numpy as np
import pytest
from scipy.stats import spearmanr

from thesaurus import ThesaurusError
from thesaurus.data.gold import Query, Word, WordGold
from thesaurus.evaluation import metrics
from thesaurus.evaluation.bootstrap import compare
from thesaurus.evaluation.complete_gold import settle_words


def test_word_marks_ignore_case_order_and_repeats():
    answers = ["laufen", "Klar werden", "werden klar", "freuen"]
    marks = metrics.word_marks(answers, ["klar werden", "sich freuen", "sehen", "hören"])
    assert dict(zip(metrics.WORD_FIGURES, marks, strict=True)) == {
        **{"P@1": 0, "P@5": 2 / 5, "P@10": 2 / 10, "P@30": 2 / 30},
        **{"recall": 2 / 4, "MRR": 1 / 2, "coverage": 1},
    }


def test_pair_figures_keep_ties_together_and_count_unscored_pairs_as_missed():
    scores = np.array([0.9, 0.8, 0.8, 0.5, 0.2, np.nan])
    right = np.array([1, 1, 0, 0, 0, 1], bool)
    figures = metrics.pair_figures(scores, scores > 0.3, right, np.ones((1, 6)))
    assert {name: values[0] for name, values in figures.items()} == pytest.approx(
        {"P": 50, "R": 200 / 3, "F": 400 / 7, "P@R64": 200 / 3}
    )
    assert metrics.best_threshold(scores, right) == pytest.approx(0.65)


def test_weighted_spearman_is_that_of_the_repeated_items():
    first, second, weights = np.random.default_rng(1).integers(4, size=(3, 40))
    expected = spearmanr(np.repeat(first, weights), np.repeat(second, weights)).statistic
    assert metrics.spearman(first, second, weights[None].astype(float)) == pytest.approx([expected])


def test_bootstrap_is_seeded_paired_and_as_wide_as_theory_says():
    marks = np.arange(400) % 2.0
    better = np.maximum(marks, np.arange(400) < 20)
    statistics = [
        lambda items, weights, own=own: {"mean": weights @ own[items] / len(items)}
        for own in (marks, better, marks[::-1], marks)
    ]
    found = compare(statistics, {"all": range(400)})
    assert found == compare(statistics, {"all": range(400)})
    first, slightly_better, unrelated, same = (groups["all"] for groups in found)
    assert first.intervals["mean"] == pytest.approx((0.451, 0.549), abs=0.008)
    assert slightly_better.figures["mean"] < first.intervals["mean"][1]
    assert slightly_better.p_values["mean"] < 0.01
    assert unrelated.p_values["mean"] > 0.5
    assert (first.p_values, same.p_values) == ({}, {"mean": 1})


FREQUENCIES = {
    Word("en", "start", "VERB"): 9,
    Word("en", "start", "NOUN"): 4,
    Word("en", "fast", "ADJ"): 2,
    Word("en", "car", "NOUN"): 5,
    Word("de", "fast", "ADV"): 7,
}


def gold_of(*words, whole=False):
    return WordGold("gold", {Query("", Word("", word, "")): ["x"] for word in words}, whole)


def test_settling_takes_the_evident_language_and_the_commonest_reading():
    gold = settle_words(gold_of("start", "Car", "zebra"), FREQUENCIES, 3)
    assert [(query.group, *query.word) for query in gold.synonyms] == [
        ("en VERB", "en", "start", "VERB"),
        ("en NOUN", "en", "car", "NOUN"),
        ("en unknown", "en", "zebra", ""),
    ]
    with pytest.raises(ThesaurusError, match="--lang with one of de, en"):
        settle_words(gold_of("fast"), FREQUENCIES, 3)


def test_a_whole_thesaurus_is_cut_to_frequent_words():
    gold = settle_words(gold_of("start", "car", "fast", "zebra", whole=True), FREQUENCIES, 3)
    assert [query.word.word for query in gold.synonyms] == ["start", "car"]
    assert "2 of its 4 words" in gold.notes[-1]
