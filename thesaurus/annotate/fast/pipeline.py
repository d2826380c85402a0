"""The components of a model, in order."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc

from thesaurus.annotate.fast import tokenizer
from thesaurus.annotate.fast.encoder import Classifier, Encoder
from thesaurus.annotate.fast.parser import Parser, batches
from thesaurus.annotate.fast.rules import RuleComponents
from thesaurus.annotate.parse import Parse
from thesaurus.arrays.column import Column, distinct, offsets

BATCH = 2048  # tokens


class FastPipeline:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        tokenizer.drop_unused_attributes(nlp)
        by_rules = isinstance(nlp.tokenizer, Tokenizer)
        self._tokenize = tokenizer.ChunkTokenizer(nlp) if by_rules else None
        self._encoder, self._parser, self._rules = Encoder(nlp), Parser(nlp), RuleComponents(nlp)
        self._classifiers = {
            name: Classifier(component.model)
            for name, component in nlp.pipeline
            if name in ("tagger", "morphologizer") or hasattr(component, "trees")
        }
        self._edit = cache(
            lambda form, tree: nlp.get_pipe("lemmatizer").trees.apply(int(tree), form) or form
        )

    def __call__(self, texts: Sequence[str] | Sequence[Doc]) -> Parse:
        if self._tokenize and isinstance(texts[0], str):
            rows, lengths = self._tokenize(texts)
        else:
            docs = [self._nlp.make_doc(t) if isinstance(t, str) else t for t in texts]
            rows, lengths = tokenizer.from_docs(docs)

        embeddings, embedding_of = self._encoder.embed(rows)
        heads, label_ids = np.zeros((2, len(rows)), np.int64)
        classes = {name: np.zeros(len(rows), np.int64) for name in self._classifiers}
        starts = offsets(lengths)
        for begin, end in batches(starts, BATCH):
            span = slice(starts[begin], starts[end])
            vectors = self._encoder.encode(embeddings[embedding_of[span]], lengths[begin:end])
            heads[span], label_ids[span] = self._parser(vectors, lengths[begin:end])
            heads[span] += span.start
            for name, classify in self._classifiers.items():
                classes[name][span] = classify(vectors)
        predicted = {
            name: Column(list(map(str, self._nlp.get_pipe(name).labels)), ids)
            for name, ids in classes.items()
        }

        # A tokeniser with a dictionary, as Japanese has, gives tags and lemmas itself.
        forms, tags, lemmas = (self._strings(rows, name) for name in ("ORTH", "TAG", "LEMMA"))
        if "lemmatizer" in predicted:
            lemmas = forms.map(self._edit, predicted["lemmatizer"])
        analyses = predicted.get("morphologizer", Column([""], np.zeros(len(rows), np.int32)))
        pos = analyses.map(lambda analysis: analysis.partition("POS=")[2].partition("|")[0])
        labels = Column(self._parser.labels, label_ids)
        parse = Parse(lengths, forms, lemmas, pos, predicted.get("tagger", tags), labels, heads)
        return self._rules(parse, analyses)

    def _strings(self, rows: np.ndarray, attribute: str) -> Column:
        keys = rows[:, tokenizer.COLUMNS.index(attribute)]
        first, inverse = distinct(keys)
        return Column([self._nlp.vocab.strings[key] for key in keys[first].tolist()], inverse)
