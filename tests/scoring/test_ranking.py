import numpy as np
import pytest
from conftest import require
from helpers import query, synonyms, write_pair
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import random_array

from thesaurus import Builder, ThesaurusError
from thesaurus.scoring import sparse
from thesaurus.scoring.words.ranker import Ranker


@given(st.integers(0, 10_000))
def test_the_sparse_kernels_equal_dense_arithmetic(seed):
    generator = np.random.default_rng(seed)
    a, b = (random_array((9, 6), density=0.4, rng=generator, format="csr") for _ in "ab")
    rows, others = generator.integers(0, 9, (2, 20))
    left, right = a.toarray()[rows], b.toarray()[others]
    assert sparse.pair_dots(a, b, rows, others) == pytest.approx((left * right).sum(1), abs=1e-5)
    overlap = sparse.pair_dots(a, b, rows, others, overlap=True)
    assert overlap == pytest.approx(np.minimum(left, right).sum(1), abs=1e-5)

    groups = generator.integers(-1, 2, 9)
    allowed = (groups[:, None] == groups) & (groups >= 0) & ~np.eye(9, dtype=bool)
    expected = np.sort((a @ b.T).toarray() * allowed)[:, -2:]
    found = sparse.best_products(a, b.T.tocsr(), groups, 2).toarray()
    assert np.sort(found)[:, -2:] == pytest.approx(expected, abs=1e-5)


def test_a_fitted_ranker_survives_as_plain_data():
    generator = np.random.default_rng(0)
    features = {name: generator.normal(size=40_000) for name in "ab"}
    right = features["a"] * features["b"] > 0
    ranker = Ranker.load(Ranker.fit(features, right).dump())
    assert np.mean((ranker(features) > 0.5) == right) > 0.9


@pytest.mark.parametrize(
    ("word", "other", "translation"),
    [
        ("Wir sind glücklich.", "Wir sind unglücklich.", "We are happy."),
        (
            "Wir wollen das Gerät einschalten.",
            "Wir wollen das Gerät ausschalten.",
            "We want to switch the device.",
        ),
        ("Der Lehrer kommt.", "Die Lehrerin kommt.", "The teacher is coming."),
    ],
)
def test_opposites_and_inflections_are_no_synonyms(db, tmp_path, word, other, translation):
    Builder(db, jobs=1).add(
        *write_pair(tmp_path, "more", [(word, translation), (other, translation)] * 8)
    )
    [a], [b] = (
        {w.strip(".") for w in x.split()[1:]} - {w.strip(".") for w in y.split()}
        for x, y in ((word, other), (other, word))
    )
    assert b not in synonyms(db, a)
    Builder(db).score(method="pivot")
    assert b in synonyms(db, a)


def test_lm_reranks_with_an_estimated_model(db):
    from importlib.util import find_spec

    require(find_spec("kenlm"), "kenlm")
    sql = "SELECT score FROM synonyms WHERE word = 'begin' AND synonym = 'start'"
    Builder(db).score(method="pivot")
    [(pivot,)] = query(db, sql)
    Builder(db).score(method="lm")
    assert query(db, sql)[0][0] > pivot
    with pytest.raises(ThesaurusError, match="no such file"):
        Builder(db).score(lm_models="en:missing.arpa")
