"""The stages of a small model, in order."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from thesaurus.annotate.fast import tokenizer
from thesaurus.annotate.fast.encoder import Classifier, Encoder
from thesaurus.annotate.fast.parser import Parser, batches
from thesaurus.annotate.parse import Parse
from thesaurus.arrays.column import Column, distinct, offsets

MODELS = ("de_core_news_sm-3.8.0", "en_core_web_sm-3.8.0", "zh_core_web_sm-3.8.0")
UNUSED = ("morphologizer",)  # German tags say more than its parts of speech
BATCH = 2048  # tokens
_RULE_LABELS = frozenset({"aux", "auxpass", "mark"})


class FastPipeline:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        tokenizer.drop_unused_attributes(nlp)
        self._tokenize = tokenizer.ChunkTokenizer(nlp) if nlp.lang != "zh" else None
        self._encoder, self._parser = Encoder(nlp), Parser(nlp)
        tagger = nlp.get_pipe("tagger")
        self._tagger, self._tags = Classifier(tagger.model), tagger.labels
        self._ruled: dict[tuple[str, ...], tuple[str, str]] = {}
        self._tree_classifier = None
        if nlp.lang == "en":
            # The model lists its known lemmas, and the rules search those lists for every word.
            index = nlp.get_pipe("lemmatizer").lookups.get_table("lemma_index")
            for pos in list(index):
                index[pos] = frozenset(index[pos])
        if nlp.lang == "de":
            lemmatizer = nlp.get_pipe("lemmatizer")
            self._tree_classifier = Classifier(lemmatizer.model)
            self._trees = [str(tree) for tree in lemmatizer.labels]
            trees = lemmatizer.trees
            self._edit = cache(lambda form, tree: trees.apply(int(tree), form) or form)

    def __call__(self, texts: Sequence[str] | Sequence[Doc]) -> Parse:
        if self._tokenize and isinstance(texts[0], str):
            rows, lengths = self._tokenize(texts)
        else:
            docs = [self._nlp.make_doc(t) if isinstance(t, str) else t for t in texts]
            rows, lengths = tokenizer.from_docs(docs)
        first, inverse = distinct(rows[:, tokenizer.ORTH])
        strings = self._nlp.vocab.strings
        forms = Column([strings[key] for key in rows[first, tokenizer.ORTH].tolist()], inverse)

        embeddings, embedding_of = self._encoder.embed(rows)
        tag_ids, tree_ids, heads, label_ids = np.zeros((4, len(rows)), np.int64)
        starts = offsets(lengths)
        for begin, end in batches(starts, BATCH):
            span = slice(starts[begin], starts[end])
            vectors = self._encoder.encode(embeddings[embedding_of[span]], lengths[begin:end])
            tag_ids[span] = self._tagger(vectors)
            heads[span], label_ids[span] = self._parser(vectors, lengths[begin:end])
            heads[span] += span.start
            if self._tree_classifier:
                tree_ids[span] = self._tree_classifier(vectors)

        tags, labels = Column(self._tags, tag_ids), Column(self._parser.labels, label_ids)
        if self._tree_classifier:
            lemmas = forms.map(self._edit, Column(self._trees, tree_ids))
            pos = Column([""], np.zeros(len(rows), np.int32))
        else:
            lemmas, pos = self._apply_rules(forms, tags, labels)
        return Parse(lengths, forms, lemmas, pos, tags, labels, heads)

    def _apply_rules(self, forms: Column, tags: Column, labels: Column) -> tuple[Column, Column]:
        """Run the attribute ruler and the rule lemmatiser once for each kind of token.

        The few rules that span two tokens ("gon na", "let 's") do not fire.
        """
        stop_words = self._nlp.Defaults.stop_words
        label_matters = forms.test(lambda f: f.lower() in stop_words) | labels.isin(_RULE_LABELS)
        labels = labels.fill(~label_matters, "dep")
        columns, inverse = forms.distinct(tags, labels)
        kinds = list(zip(*columns, strict=True))
        if new := [kind for kind in kinds if kind not in self._ruled]:
            # A neighbour is an accident of sorting, so a full stop keeps each kind apart.
            padded = [token for kind in new for token in (kind, (".", "", "punct"))]
            words, new_tags, new_labels = map(list, zip(*padded, strict=True))
            doc = Doc(self._nlp.vocab, words, tags=new_tags, deps=new_labels)
            self._nlp.get_pipe("attribute_ruler")(doc)
            has_lemmatizer = self._nlp.has_pipe("lemmatizer")
            lemmatizer = self._nlp.get_pipe("lemmatizer") if has_lemmatizer else None
            for kind, index in zip(new, range(0, len(doc), 2), strict=True):
                token = doc[index]
                lemma = token.lemma_ or (lemmatizer.lemmatize(token)[0] if lemmatizer else "")
                self._ruled[kind] = lemma, token.pos_
        lemmas, pos = zip(*map(self._ruled.__getitem__, kinds), strict=True)
        return Column.of(lemmas)[inverse], Column.of(pos)[inverse]
