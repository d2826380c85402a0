"""The method `lm`: put each candidate in the word's place in a few of its sentences."""

import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np

from thesaurus.arrays.tally import positions
from thesaurus.arrays.tokens import Relation
from thesaurus.errors import ThesaurusError
from thesaurus.scoring.lm import fluency
from thesaurus.scoring.lm.ngrams import write_arpa
from thesaurus.scoring.text import StoredText, sides_in
from thesaurus.scoring.vocabulary import Vocabulary

REACH = 5  # tokens on either side


def perplexities(
    vocab: Vocabulary, text: StoredText, words: np.ndarray, others: np.ndarray
) -> np.ndarray:
    model = _model(vocab, text)
    windows = _windows(vocab, text, np.unique(words))
    return np.array(
        [
            fluency.mean_perplexity(model, windows[word], vocab.lemmas[other])
            for word, other in zip(words.tolist(), others.tolist(), strict=True)
        ]
    )


def _model(vocab: Vocabulary, text: StoredText) -> fluency.LanguageModel:
    fluency.require_kenlm()
    for named in vocab.settings.lm_models:
        lang, _, path = named.partition(":")
        if len(lang) != 2 or not path:
            raise ThesaurusError(f"lm_models needs a language before each path, as in de:{named}")
        if lang == vocab.lang:
            return fluency.load_model(Path(path))
    forms = sorted({form for tokens in sides_in(text, vocab.lang) for form in tokens.forms.values})
    batches = (
        (positions(forms, tokens.forms.values)[tokens.forms.ids], tokens.lengths.astype(int))
        for tokens in sides_in(text, vocab.lang)
    )
    with tempfile.TemporaryDirectory() as folder:
        arpa = Path(folder) / "model.arpa"
        write_arpa(batches, ["_".join(f.split()) for f in forms], arpa, vocab.settings.lm_order)
        return fluency.load_model(arpa)


def _windows(
    vocab: Vocabulary, text: StoredText, words: np.ndarray
) -> dict[int, list[tuple[str, str]]]:
    """Where each word first stands in its dictionary form, so that a lemma can replace it."""
    windows: dict[int, list[tuple[str, str]]] = defaultdict(list)
    missing = np.zeros(vocab.size, int)
    missing[words] = vocab.settings.lm_sentences
    for tokens in sides_in(text, vocab.lang):
        ids = positions(vocab.keys, tokens.words.values)[tokens.words.ids]
        forms = tokens.forms.tolist()
        for token in np.flatnonzero(missing[ids] > 0).tolist():
            word = int(ids[token])
            width = 1 + int(
                token + 1 < len(forms) and tokens.relations[token + 1] == Relation.PARTICLE
            )
            if missing[word] and " ".join(forms[token : token + width]) == vocab.lemmas[word]:
                start, end = tokens.starts[tokens.sentences[token] :][:2]
                left = forms[max(start, token - REACH) : token]
                right = forms[token + width : min(end, token + width + REACH)]
                windows[word].append((" ".join(left), " ".join(right)))
                missing[word] -= 1
    return windows
