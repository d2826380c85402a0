"""Text to `Parse`: by a spaCy model, or by plain tokens and dictionary lemmas."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

import simplemma
import spacy
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import use_ops

from thesaurus.annotate.fast.architecture import UNUSED, unusual_component
from thesaurus.annotate.parse import Parse
from thesaurus.data.sources import ParsedWord
from thesaurus.errors import ThesaurusError

FEW_CHARACTERS = 5000  # spaCy itself is done with these before the fast path has loaded


def load_model(model: Path, unused: Sequence[str] = ()) -> Language:
    try:
        # numpy's BLAS is about twice as fast as thinc's default, blis.
        with use_ops("numpy", use_blis=False):
            return spacy.load(model, exclude=[*UNUSED, *unused])
    except (OSError, ValueError, ImportError) as error:
        raise ThesaurusError(f"The spaCy model {model} does not load: {error}") from error


class TextParser:
    def __init__(
        self, lang: str, model: Path | None, unused: Sequence[str] = (), whole_words: str = ""
    ) -> None:
        """`whole_words` is a pattern for what the model's tokeniser must leave in one piece."""
        self.lang, self.tags_words = lang, model is not None
        self.nlp = nlp = load_model(model, unused) if model else _blank(lang)
        if whole_words:
            ours, own = re.compile(whole_words).fullmatch, nlp.tokenizer.token_match
            nlp.tokenizer.token_match = (lambda text: ours(text) or own(text)) if own else ours
        lookups = getattr(dict(nlp.pipeline).get("lemmatizer"), "lookups", None)
        index = lookups.get_table("lemma_index", {}) if lookups else {}
        self._known = {p: frozenset(index[p]) for p in ("noun", "verb", "adj", "adv") if p in index}
        for pos, lemmas in self._known.items():
            index[pos] = lemmas  # the lemmatiser would search a list for every word
        self.is_usual = model is not None and not unusual_component(model)
        self._look_up = cache(self._plain_word)

    def __call__(self, texts: Sequence[str], tokenised: bool = False) -> Parse:
        inputs = [Doc(self.nlp.vocab, text.split()) for text in texts] if tokenised else texts
        docs = self.nlp.pipe(inputs, batch_size=128)
        if self.tags_words:
            is_fast = self.is_usual and sum(map(len, texts)) > FEW_CHARACTERS
            parse = self._fast(inputs) if is_fast else from_docs(list(docs))
            return replace(parse, known=self._known)
        return Parse.of(
            [[ParsedWord(t.text, *self._look_up(t.text), "", t.i, "") for t in doc] for doc in docs]
        )

    @cached_property
    def _fast(self) -> Callable[[Sequence[str] | Sequence[Doc]], Parse]:
        from thesaurus.annotate.fast.pipeline import FastPipeline

        return FastPipeline(self.nlp)

    def _plain_word(self, form: str) -> tuple[str, str]:
        lemma = form.lower()
        if self.lang in SUPPORTED_LANGUAGES:
            lemma = simplemma.lemmatize(form, self.lang)
        if not re.search(r"[^\W\d_]", form):
            return form, "PUNCT"
        stop_words = self.nlp.Defaults.stop_words
        return lemma, "PART" if form.lower() in stop_words and len(form) < 6 else "X"


def from_docs(docs: Sequence[Doc]) -> Parse:
    return Parse.of(
        [[ParsedWord(t.text, t.lemma_, t.pos_, t.tag_, t.head.i, t.dep_) for t in d] for d in docs]
    )


def _blank(lang: str) -> Language:
    try:
        return spacy.blank(lang)
    except ImportError:  # spaCy has no tokeniser for it, or needs a package that is not installed
        return spacy.blank("xx")
