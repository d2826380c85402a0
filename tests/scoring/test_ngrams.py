import math
import shutil
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest
from conftest import require
from hypothesis import given
from hypothesis import strategies as st

from thesaurus.errors import ThesaurusError
from thesaurus.scoring.lm.fluency import load_model, mean_perplexity, require_kenlm
from thesaurus.scoring.lm.ngrams import write_arpa

TINY_CORPORA = {
    "one word": ["a"],
    "empty sentence": [""],
    "repeated sentence": ["a b c"] * 5,
    "markers as text": ["a <s> b </s>", "<unk>", "b a", "", "c"],
    "other scripts": ["打开 灯", "Straße 灯 %s \\end\\"],
}


@pytest.fixture(scope="module")
def kenlm():
    require(find_spec("kenlm"), "kenlm")


@pytest.fixture(scope="module")
def lmplz():
    require(shutil.which("lmplz"), "lmplz (see .ci/install-lmplz)")


def zipf_sentences(count):
    random = np.random.default_rng(0)
    return [
        " ".join(f"w{rank}" for rank in random.zipf(1.4, length) % 3000)
        for length in random.integers(0, 14, count)
    ]


def estimate(sentences, path, order=3, batch_size=100, unused_words=()):
    vocabulary = list(dict.fromkeys([*unused_words, *" ".join(sentences).split()]))
    ids = {word: i for i, word in enumerate(vocabulary)}
    batches = (
        (
            np.array([ids[word] for word in " ".join(batch).split()], dtype=np.uint32),
            np.array([len(sentence.split()) for sentence in batch], dtype=np.uint16),
        )
        for batch in (sentences[i : i + batch_size] for i in range(0, len(sentences), batch_size))
    )
    write_arpa(batches, vocabulary, path, order)
    return path


def entries(arpa):
    """Map each n-gram to its log probability and, if it has one, its log backoff weight."""
    rows = (line.split("\t") for line in arpa.splitlines() if "\t" in line)
    return {gram: [float(x) for x in (probability, *rest)] for probability, gram, *rest in rows}


def assert_agrees_with_lmplz(sentences, path, order):
    command = ["lmplz", "-o", str(order), "-S", "20M", "--vocab_estimate", "1000"]
    reference = subprocess.run(
        [*command, "-T", path.parent, "--discount_fallback", "--skip_symbols"],
        input="".join(f"{sentence}\n" for sentence in sentences),
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    expected = entries(reference.stdout)
    actual = entries(estimate(sentences, path, order).read_text("utf-8"))
    assert actual.keys() == expected.keys()
    np.testing.assert_allclose(
        np.concatenate([actual[gram] for gram in expected]),
        np.concatenate(list(expected.values())),
        atol=1e-5,
    )


def total_probability(model, history, words):
    """Sum p(word | <s> history) over the words, the sentence end and the unknown word."""
    scores = (
        list(model.full_scores(f"{history} {word}", eos=False))[-1][0]
        for word in {*words, "</s>", "<unk>"}
    )
    return sum(10**score for score in scores)


@pytest.mark.parametrize("order", [2, 3, 6])
def test_agrees_with_lmplz(lmplz, tmp_path, order):
    # For its discounts, lmplz takes raw counts of a few n-grams that end in the word it met last.
    # Ending on a word that occurs once makes those equal to the adjusted counts.
    assert_agrees_with_lmplz([*zipf_sentences(1500), "last"], tmp_path / "model.arpa", order)


@pytest.mark.parametrize("name", TINY_CORPORA)
def test_agrees_with_lmplz_on_tiny_corpora(lmplz, tmp_path, name):
    assert_agrees_with_lmplz(TINY_CORPORA[name], tmp_path / "model.arpa", order=3)


def test_worked_example(tmp_path):
    # Fallback discounts free half of every count here. Of the four distinct bigrams, two end in b.
    model = entries(estimate(["a b", "b"], tmp_path / "model.arpa", order=2).read_text("utf-8"))
    p_b = (2 - 1) / 4 + 0.5 / 4
    assert 10 ** model["<unk>"][0] == pytest.approx(0.5 / 4)
    assert 10 ** model["b"][0] == pytest.approx(p_b)
    assert 10 ** model["<s> b"][0] == pytest.approx((1 - 0.5) / 2 + 0.5 * p_b)


@pytest.mark.parametrize("order", [2, 3, 5])
def test_probabilities_sum_to_one(kenlm, tmp_path, order):
    sentences = zipf_sentences(400)
    model = load_model(estimate(sentences, tmp_path / "model.arpa", order))
    for history in ["", "w1", "w1 w1 w1 w1", "w2 unseen", *sentences[:3]]:
        total = total_probability(model, history, " ".join(sentences).split())
        assert total == pytest.approx(1, abs=1e-5)


@given(
    sentences=st.lists(
        st.lists(st.sampled_from([*"abcd", "<s>", "</s>", "<unk>", "<UNK>"]), max_size=6).map(
            " ".join
        ),
        max_size=12,
    ),
    order=st.integers(2, 6),
)
def test_any_tiny_corpus_gives_a_distribution(kenlm, tmp_path_factory, sentences, order):
    model = load_model(estimate(sentences, tmp_path_factory.mktemp("lm") / "model.arpa", order))
    words = set(" ".join(sentences).split()) & set("abcd")
    for history in ["", "a", "a b", "d d c"]:
        assert total_probability(model, history, words) == pytest.approx(1, abs=1e-5)


def test_a_discount_of_zero_falls_back(kenlm, tmp_path):
    # Two bigrams each occur once and twice, and four occur three times, which makes D(2) zero.
    sentences = ["a", *["b"] * 2, *["c"] * 3, *["d"] * 3]
    model = load_model(estimate(sentences, tmp_path / "model.arpa", order=2))
    assert math.isfinite(model.score("b a"))
    assert total_probability(model, "b", "abcd") == pytest.approx(1, abs=1e-5)


def test_file_depends_only_on_the_sentences(tmp_path):
    sentences = zipf_sentences(200)
    plain = estimate(sentences, tmp_path / "plain.arpa", order=6, batch_size=200)
    # With ids this large, six of them no longer fit in one 64-bit key.
    unused_words = [f"unused{i}" for i in range(5000)]
    varied = estimate(sentences[::-1], tmp_path / "varied.arpa", 6, 7, unused_words)
    assert plain.read_bytes() == varied.read_bytes()


@pytest.mark.parametrize("order", [1, 7])
def test_order_that_kenlm_cannot_load_is_refused(tmp_path, order):
    with pytest.raises(ThesaurusError, match="2 to 6"):
        estimate(["a"], tmp_path / "model.arpa", order)


@pytest.fixture
def model(kenlm, tmp_path):
    sentences = ["we turn on the light", "we switch on the light", "they eat the bread"]
    return load_model(estimate(sentences, tmp_path / "model.arpa"))


def test_fitting_candidate_is_less_perplexing(model):
    fitting, unfitting, unknown = (
        mean_perplexity(model, [("we", "the light")], candidate)
        for candidate in ["switch on", "bread", "zap"]
    )
    assert fitting < min(unfitting, unknown)


def test_perplexity_is_per_word_and_averaged_over_windows(model):
    first = 10 ** (-model.score("we turn on the", bos=False, eos=False) / 4)
    second = 10 ** (-model.score("turn on", bos=False, eos=False) / 2)
    windows = [("we", "the"), ("", "</s>")]
    assert mean_perplexity(model, windows, "turn on") == pytest.approx((first + second) / 2)


def test_no_windows_give_no_evidence(model):
    assert mean_perplexity(model, [], "turn") == math.inf


def test_loading_is_quiet(kenlm, tmp_path, capfd):
    load_model(estimate(["a b"], tmp_path / "größe.arpa"))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "content", [None, b"", b"plain text\n", b"\xff\xfe\x00\n", b"\\data\\\nngram 1=3\nngram 2=1\n"]
)
def test_bad_model_file_is_named(kenlm, tmp_path, content):
    path = tmp_path / "bad.arpa"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(ThesaurusError, match=r"bad\.arpa"):
        load_model(path)


def test_missing_kenlm_names_the_extra(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "kenlm", None)
    with pytest.raises(ThesaurusError, match=r"\[lm\]"):
        require_kenlm()
    with pytest.raises(ThesaurusError, match=r"\[lm\]"):
        load_model(tmp_path / "model.arpa")
