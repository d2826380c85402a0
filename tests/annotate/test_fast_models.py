import gzip

import numpy as np
import pytest
import spacy

from thesaurus.annotate.models import find_model
from thesaurus.annotate.parsers import TextParser, from_docs

CORPORA = {
    "de": ["de-en/news", "de-en/tatoeba"],
    "en": ["de-en/news", "de-en/tatoeba"],
    "es": ["languages/news-es"],
    "fr": ["languages/news-fr"],
    "zh": ["zh-en/zh-news"],
}


@pytest.mark.parametrize("lang", CORPORA)
def test_agrees_with_stock_spacy(shared, lang):
    texts = []
    for corpus in CORPORA[lang]:
        with gzip.open(shared / "data" / f"{corpus}.{lang}.gz", "rt", encoding="utf-8") as file:
            lines = [" ".join(line.split()) for line in file]
        texts += lines[:: len(lines) // 500]
    model = find_model(lang)
    stock = from_docs(list(spacy.load(model, exclude=["ner"]).pipe(texts)))
    parser = TextParser(lang, model)
    fast = parser(texts)

    assert parser.is_usual
    assert fast.forms.tolist() == stock.forms.tolist()
    assert np.mean(fast.heads == stock.heads) >= 0.999
    for name in ("tags", "pos", "lemmas", "labels"):
        ours, theirs = getattr(fast, name).tolist(), getattr(stock, name).tolist()
        assert np.mean(np.array(ours) == np.array(theirs)) >= 0.999, name
