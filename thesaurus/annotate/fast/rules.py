"""The attribute ruler and the rule lemmatiser, run once for each kind of token."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from thesaurus.annotate.parse import Parse
from thesaurus.arrays.column import Column

Kind = tuple[str, ...]  # the first six of _FIELDS, and the label of the token before
_FIELDS = ("words", "lemmas", "pos", "tags", "morphs", "deps", "heads")
_LONGEST_CONTRACTION = 3  # rules find n't and the like by regular expressions


class RuleComponents:
    def __init__(self, nlp: Language) -> None:
        self._vocab, components = nlp.vocab, dict(nlp.pipeline)
        self._ruler: Any = components.get("attribute_ruler")
        self._lemmatizer: Any = components.get("lemmatizer")
        rules = [str(rule) for rule in self._ruler.patterns] if self._ruler else []
        rules = [rule for rule in rules if "SPACE" not in rule]  # no token here is white space
        self._named = frozenset("".join(rules).lower().replace('"', "'").split("'"))
        self._has_rules = bool(rules)
        self._ruled: dict[Kind, Kind] = {}
        self._lemmatised: dict[Kind, Kind] = {}

    def __call__(self, parse: Parse, analyses: Column) -> Parse:
        """`analyses` are the morphologizer's labels.

        Of the few rules that span two tokens, those that name both ("gon na") do not fire.
        """
        lemmas, pos, tags = parse.lemmas, parse.pos, parse.tags
        nothing = Column([""], np.zeros(len(parse.heads), np.int32))
        inside = Column(["punct"], nothing.ids)
        if self._has_rules:
            # To the ruler, the words that no rule names are all alike.
            forms = parse.forms.fill(~parse.forms.test(self._may_be_named), "word")
            before = inside.fill(parse.after(parse.labels.isin({"expl"})), "expl")
            kinds = forms, lemmas, pos, tags, analyses, parse.labels, before
            lemmas, pos, tags, analyses = _per_kind(kinds, self._ruled, self._rule)
        if hasattr(self._lemmatizer, "lookups"):  # or else it is a trained one
            before = inside.fill(_sentence_starts(parse.heads), "")
            kinds = parse.forms, lemmas, pos, nothing, analyses, inside, before
            (lemmas,) = _per_kind(kinds, self._lemmatised, self._lemmatise)
        return replace(parse, lemmas=lemmas, pos=pos, tags=tags)

    def _may_be_named(self, form: str) -> bool:
        is_plain = form.isalpha() and (len(form) > _LONGEST_CONTRACTION or not form.isascii())
        return not is_plain or form.lower() in self._named

    def _rule(self, kinds: list[Kind]) -> list[Kind]:
        doc = self._ruler(self._doc(kinds))
        return [(t.lemma_, t.pos_, t.tag_, str(t.morph)) for t in list(doc)[1::2]]

    def _lemmatise(self, kinds: list[Kind]) -> list[Kind]:
        doc, lemmatize = self._doc(kinds), self._lemmatizer.lemmatize
        return [(kind[1] or lemmatize(doc[2 * i + 1])[0],) for i, kind in enumerate(kinds)]

    def _doc(self, kinds: list[Kind]) -> Doc:
        """Each kind after a full stop, which is its head unless the kind opens a sentence."""
        tokens: list[tuple[str | int, ...]] = []
        for number, (*token, before) in enumerate(kinds):
            tokens.append((".", "", "", "", "", before or "punct", 2 * number))
            tokens.append((*token, 2 * number + (not before)))
        columns = map(list, zip(*tokens, strict=True))
        return Doc(self._vocab, **dict(zip(_FIELDS, columns, strict=True)))


def _per_kind(
    columns: tuple[Column, ...], known: dict[Kind, Kind], work: Callable[[list[Kind]], list[Kind]]
) -> list[Column]:
    """The columns of results, with `work` done only for the kinds that are not yet known."""
    values, inverse = columns[0].distinct(*columns[1:])
    kinds = list(zip(*values, strict=True))
    if new := [kind for kind in kinds if kind not in known]:
        known.update(zip(new, work(new), strict=True))
    results = zip(*map(known.__getitem__, kinds), strict=True)
    return [Column.of(column)[inverse] for column in results]


def _sentence_starts(heads: np.ndarray) -> np.ndarray:
    while not np.array_equal(heads, heads[heads]):
        heads = heads[heads]
    return np.diff(heads, prepend=-1) != 0
