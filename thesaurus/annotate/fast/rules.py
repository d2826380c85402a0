"""The attribute ruler and the rule lemmatiser, run once for each kind of token."""

from dataclasses import replace

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from thesaurus.annotate.parse import Parse
from thesaurus.arrays.column import Column

# Rules ask for the label of a stop word, and otherwise only for these.
_RULE_LABELS = frozenset({"aux", "auxpass", "mark"})


class RuleComponents:
    def __init__(self, nlp: Language) -> None:
        self._nlp = nlp
        self._results: dict[tuple[str, ...], tuple[str, str, str]] = {}
        components = dict(nlp.pipeline)
        self._ruler, self._lemmatizer = map(components.get, ("attribute_ruler", "lemmatizer"))
        if self._ruler and all("SPACE" in str(rule) for rule in self._ruler.patterns):
            self._ruler = None  # no token here is white space
        if not hasattr(self._lemmatizer, "lookups"):
            self._lemmatizer = None  # it is a trained one

    def __call__(self, parse: Parse, analyses: Column) -> Parse:
        """`analyses` are the morphologizer's labels.

        Of the few rules that span two tokens, those that name both ("gon na") do not fire.
        """
        if not (self._ruler or self._lemmatizer):
            return parse
        stop_words = self._nlp.Defaults.stop_words
        label_matters = parse.forms.test(lambda form: form.lower() in stop_words)
        labels = parse.labels.fill(~(label_matters | parse.labels.isin(_RULE_LABELS)), "dep")
        roots = parse.heads
        while not np.array_equal(roots, roots[roots]):
            roots = roots[roots]
        opens = np.diff(roots, prepend=-1) != 0
        before = Column(["punct", "expl"], np.roll(parse.labels.isin({"expl"}), 1).astype(int))
        columns, inverse = parse.forms.distinct(
            parse.lemmas, parse.pos, parse.tags, analyses, labels, before.fill(opens, "")
        )
        kinds = list(zip(*columns, strict=True))
        if new := [kind for kind in kinds if kind not in self._results]:
            self._learn(new)
        results = zip(*map(self._results.__getitem__, kinds), strict=True)
        lemmas, pos, tags = (Column.of(column)[inverse] for column in results)
        return replace(parse, lemmas=lemmas, pos=pos, tags=tags)

    def _learn(self, kinds: list[tuple[str, ...]]) -> None:
        # A full stop stands for the token before each, and is its head unless it opens a sentence.
        tokens: list[tuple[str | int, ...]] = []
        for number, (*token, before) in enumerate(kinds):
            tokens.append((".", "", "", "", "", before or "punct", 2 * number))
            tokens.append((*token, 2 * number + (not before)))
        fields = ("words", "lemmas", "pos", "tags", "morphs", "deps", "heads")
        columns = map(list, zip(*tokens, strict=True))
        doc = Doc(self._nlp.vocab, **dict(zip(fields, columns, strict=True)))
        if self._ruler:
            self._ruler(doc)
        for kind, token in zip(kinds, list(doc)[1::2], strict=True):
            lemma = token.lemma_
            if self._lemmatizer and not lemma:
                lemma = self._lemmatizer.lemmatize(token)[0]
            self._results[kind] = lemma, token.pos_, token.tag_
