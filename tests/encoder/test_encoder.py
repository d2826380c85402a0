import os
import string

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from knowledge import HEADS, LAYERS, write_bert
from scipy.special import erf, softmax

from thesaurus.encoder import install
from thesaurus.encoder.convert import convert
from thesaurus.encoder.model import Encoder, MaskedModel
from thesaurus.errors import ThesaurusError
from thesaurus.progress import Progress

WORDS = st.lists(st.text(string.ascii_letters, min_size=1, max_size=12), min_size=1, max_size=30)


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    source, target = tmp_path_factory.mktemp("bert"), tmp_path_factory.mktemp("converted")
    weights = write_bert(source)
    convert(source, target)
    return weights, Encoder(target), Encoder(target, jobs=3)


def encode(encoder, words):
    rows = {
        i: v for places, batch in encoder.batches(words) for i, v in zip(places, batch, strict=True)
    }
    return np.array([rows[i] for i in range(len(words))], float)


def cosine(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def bert(weights, word):
    """The pooled output, as Devlin et al. (2019) define it."""

    def linear(name, x):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(name, x):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    letters = [3 + string.ascii_letters.index(c) + 59 * (i > 0) for i, c in enumerate(word)]
    ids = [1, *letters, 2]
    parts = {"word": ids, "position": range(len(ids)), "token_type": [0]}
    x = norm(
        "embeddings", sum(weights[f"embeddings.{k}_embeddings.weight"][i] for k, i in parts.items())
    )
    for layer in (f"encoder.layer.{n}" for n in range(LAYERS)):
        q, k, v = (
            np.stack(np.split(linear(f"{layer}.attention.self.{part}", x), HEADS, 1))
            for part in ("query", "key", "value")
        )
        heads = np.hstack(softmax(q @ k.transpose(0, 2, 1) / q.shape[2] ** 0.5, -1) @ v)
        x = norm(f"{layer}.attention.output", x + linear(f"{layer}.attention.output.dense", heads))
        inner = linear(f"{layer}.intermediate.dense", x)
        gelu = inner * (1 + erf(inner / 2**0.5)) / 2
        x = norm(f"{layer}.output", x + linear(f"{layer}.output.dense", gelu))
    return np.tanh(linear("pooler.dense", x[0]))


@given(WORDS)
def test_the_converted_model_computes_bert(tiny, words):
    weights, encoder, _ = tiny
    for word, vector in zip(words, encode(encoder, words), strict=True):
        assert cosine(vector, bert(weights, word)) > 0.998
        assert abs(vector).max() == 127


@given(WORDS)
def test_a_vector_depends_on_neither_its_batch_nor_the_jobs(tiny, words):
    _, one, three = tiny
    assert (encode(three, words) == [encode(one, [word])[0] for word in words]).all()


def test_a_text_longer_than_the_model_takes_is_cut(tiny):
    assert (encode(tiny[1], ["ab " * 1000]) == encode(tiny[1], ["ab " * 999])).all()


def test_a_damaged_model_leaves_nothing_that_counts_as_converted(tmp_path, monkeypatch):
    monkeypatch.setenv("THESAURUS_CACHE", str(tmp_path / "cache"))
    write_bert(tmp_path)
    whole = (tmp_path / "model.safetensors").read_bytes()
    version = install.version_of(tmp_path)
    (tmp_path / "model.safetensors").write_bytes(whole[:-100])
    with pytest.raises(ThesaurusError, match="does not hold a whole BERT model"):
        install.install(version, Progress(), tmp_path)
    assert not install.location(version).exists()
    (tmp_path / "model.safetensors").write_bytes(whole)
    assert encode(Encoder(install.install(version, Progress(), tmp_path)), ["word"]).any()


def test_labse_puts_synonyms_and_translations_together():
    version = install.version_of(None)
    if not (os.environ.get("CI") or install.location(version).exists()):
        pytest.skip("LaBSE is a download of 1.9 GB")
    encoder = Encoder(install.install(version, Progress()))
    buy, *others = encode(encoder, ["buy", "purchase", "kaufen", "sleep"])
    synonym, translation, unrelated = (cosine(buy, other) for other in others)
    assert min(synonym, translation) > 0.9 > 0.65 > unrelated


def test_bert_fills_a_gap_as_it_does_in_transformers():
    version = install.current(install.BERT)
    if not (os.environ.get("CI") or install.location(version).exists()):
        pytest.skip("BERT is a download of 440 MB")
    model, forms = MaskedModel(install.install(version, Progress())), ["exited", "let", "go away"]
    logits = model.logits("She ", "left", " the room.", forms, 20)
    assert logits == pytest.approx([9.55, 2.92, np.nan], abs=0.5, nan_ok=True)
    assert np.isfinite(model.logits("so " * 999, "very " * 999, " so" * 999, forms, 20)[0])
