"""French, Spanish and Italian: lemmas checked against word lists, clitics and commands."""

from collections.abc import Container, Mapping
from dataclasses import replace
from functools import lru_cache

import numpy as np

from thesaurus.annotate import generic
from thesaurus.annotate.lemma_lists import lemma_list
from thesaurus.annotate.parse import Parse
from thesaurus.arrays.column import Column
from thesaurus.arrays.tokens import Tokens
from thesaurus.language import profile_of
from thesaurus.language.inflection import bases

# French words that a hyphen ties to another, without making one word of the two.
_AFTER_A_HYPHEN = "t|je|tu|ils?|elles?|on|[nv]ous|[mt]oi|les?|la|lui|leur|en|y|ce|ci|là|mêmes?"
_lexicons: dict[str, "_Lexicon"] = {}


def _prepare(parse: Parse, lang: str) -> Tokens:
    if lang not in _lexicons or _lexicons[lang].known is not parse.known:
        _lexicons[lang] = _Lexicon(lang, parse.known)
    # The model, trained on newspapers, takes the verb of "Affiche le texte" for a noun.
    command = parse.opens & parse.before(parse.pos.isin({"DET"}))
    places = Column(["", "first"], parse.opens.astype(int)).fill(command, "command")
    places = places.fill(parse.after(parse.pos.isin({"DET", "ADP"})), "governed")
    columns, inverse = parse.forms.distinct(parse.lemmas, _with_complex_prepositions(parse), places)
    words = map(_lexicons[lang].analyse, *columns)
    lemmas, pos = (Column.of(column)[inverse] for column in zip(*words, strict=True))

    retagged = command & pos.isin({"VERB"}) & ~parse.pos.isin({"VERB"})
    objects = parse.after(parse.after(retagged)) & pos.isin({"NOUN"})
    heads = np.where(objects, np.arange(len(objects)) - 2, parse.heads)
    reflexives = profile_of(lang).reflexives
    reflexive = parse.forms.map(str.lower).isin(reflexives) & pos.isin({"PRON"})
    labels = parse.labels.fill(objects, "obj").fill(reflexive, "expl:pv")
    lemmas = lemmas.fill(reflexive, reflexives[0])
    return generic.prepare(replace(parse, lemmas=lemmas, pos=pos, labels=labels, heads=heads), lang)


def _with_complex_prepositions(parse: Parse) -> Column:
    """The parts of speech, with no content word in a preposition such as "en tant que"."""
    links = parse.labels.isin({"case", "mark"})
    fixed = parse.labels.isin({"fixed"}) & links[parse.heads]
    fixed[parse.heads[fixed]] = True
    return parse.pos.fill(fixed & parse.pos.isin({"VERB", "NOUN", "ADV"}), "PART")


RULES = generic.Rules(
    _prepare,
    respell=lambda text: text.replace("’", "'"),  # the models know only the straight apostrophe
    whole_words=rf"[^\W\d_]+(-(?!({_AFTER_A_HYPHEN})\b)[^\W\d_]+)+",
)


class _Lexicon:
    """Weighs the model's lemmas against its own word lists, if it has any, and simplemma's."""

    def __init__(self, lang: str, known: Mapping[str, Container[str]]) -> None:
        self.known, self._profile, self._listed = known, profile_of(lang), lemma_list(lang)
        self._irregular = {
            (form, pos): lemma
            for (lemma, pos), forms in self._profile.irregular.items()
            for form in forms
        }
        self.analyse = lru_cache(400_000)(self._analyse)

    def _analyse(self, form: str, guess: str, pos: str, place: str) -> tuple[str, str]:
        """The lemma and part of speech of a form, given the model's."""
        profile, lower = self._profile, self._in_full_spelling(form)
        guess = guess.lower().partition(" ")[0]  # the rest is a clitic or an article
        if pos == "DET":  # an article keeps its form, which shows its noun's gender
            return lower, pos
        if pos == "ADP":
            bare = (word for word, forms in profile.contractions.items() if lower in forms)
            return next(bare, guess), pos
        if pos == "ADV":
            return lower, "PART" if lower in profile.negations else pos
        if pos == "PROPN" and form.islower() and self._listed(form).islower():
            pos, guess = "NOUN", ""
        is_name = pos == "PROPN" and (
            place not in ("first", "command") or self._listed(form)[:1].isupper()
        )
        if is_name or pos not in ("NOUN", "PROPN", "ADJ", "VERB", "AUX"):
            return form if is_name else guess, pos

        is_verb = pos in ("VERB", "AUX") or place == "command"
        is_verb = is_verb or (place != "governed" and self._is_only_verb(lower))
        if is_verb and (verb := self._verb(lower, guess, pos in ("VERB", "AUX"))):
            return verb, "AUX" if pos == "AUX" or verb in profile.copulas else "VERB"
        if pos == "PROPN" or (form.isupper() and not self._listed(lower)):
            return form, "NOUN" if pos == "NOUN" else "PROPN"
        if pos in ("VERB", "AUX") and not self._listed(lower):
            is_new = guess != lower and any(guess.endswith(e) for e, _ in profile.conjugations)
            return guess, pos if is_new else "SYM"
        if pos == "NOUN":
            return self._noun(lower, guess), pos
        adjective = self._adjective(lower, guess)
        return adjective, "ADJ" if pos == "ADJ" or self._is_known(adjective, "adj") else "SYM"

    def _in_full_spelling(self, form: str) -> str:
        """In lower case, with the letters that French keyboards lack: Etat is état."""
        lower = form.lower()
        spellings = [lower.replace("oe", "œ"), lower]
        if form[0] == "E" and form.istitle():
            spellings.append(f"é{lower[1:]}")
        return next(filter(self._listed, spellings), lower)

    def _is_known(self, lemma: str, pos: str) -> bool:
        return lemma in self.known.get(pos, ())

    def _is_infinitive(self, word: str) -> bool:
        """It has the ending, and is listed as a verb or as the lemma of a conjugated form."""
        return any(
            self._is_known(word, "verb") or self._listed(word.removesuffix(ending) + finite) == word
            for ending, finite in self._profile.conjugations
            if word.endswith(ending)
        )

    def _is_only_verb(self, form: str) -> bool:
        """Whatever the model says, as for "cliquez": no list has it as a noun or an adjective."""
        if not self.known or not self._is_infinitive(self._listed(form)):
            return False
        nominal = {form} | bases(self._profile, "NOUN", form) | bases(self._profile, "ADJ", form)
        has_plural = self._listed(form + "s") == form or form.endswith("s")
        return not has_plural and not any(
            self._is_known(word, pos) for word in nominal for pos in ("noun", "adj")
        )

    def _verb(self, form: str, guess: str, is_tagged: bool) -> str:
        if irregular := self._irregular.get((form, "VERB")):
            return irregular
        endings = tuple(ending for ending, _ in self._profile.conjugations)
        named = [verb for verb in (guess, self._listed(form)) if verb.endswith(endings)]
        named.sort(key=lambda verb: verb.endswith(endings[0]))  # mise is seldom of regular miser
        if verb := next(filter(self._is_infinitive, named), ""):
            return verb
        # An irregular verb fails that test, but a list gives it for a form that is no plural of it.
        named = [
            v for v in named if self._listed(v) and v not in bases(self._profile, "NOUN", form)
        ]
        ruled = sorted(bases(self._profile, "VERB", form), key=lambda verb: (-len(verb), verb))
        verbs = [*(v for v in named if v != form), *filter(self._is_infinitive, ruled)]
        return next(iter(verbs or named * is_tagged), "")

    def _noun(self, form: str, guess: str) -> str:
        """The singular, in the form's own gender."""
        listed, singulars = self._listed(form).lower(), bases(self._profile, "NOUN", form)
        if guess == form and form[-1] == "e" and not self.known:  # the Italian loan "file"
            return form
        if listed == form or listed in singulars:
            return listed
        if guess == form or self._is_known(form, "noun"):
            return form
        words = [word for word in (guess, *sorted(singulars)) if word in singulars]
        words.sort(key=lambda word: (not self._is_known(word, "noun"), not self._listed(word)))
        if words and (self._listed(words[0]) or words[0] == guess):
            return words[0]
        is_irregular = listed and (form[-1] == "x" or (listed == guess and form[-1] in "si"))
        return listed if is_irregular else form  # yeux, jóvenes, uomini

    def _adjective(self, form: str, guess: str) -> str:
        """The masculine singular, of a participle too."""
        listed, ruled = self._listed(form).lower(), bases(self._profile, "ADJ", form)
        if irregular := self._irregular.get((form, "ADJ")) or self._irregular.get((listed, "ADJ")):
            return irregular
        for word in (guess, listed):
            is_base = word in ruled or word == listed == guess
            if is_base and self._listed(word) and not self._is_infinitive(word):
                return word
        words = [guess] * (guess in ruled) + sorted(ruled, key=lambda word: (len(word), word))
        known = [word for word in (*words, form) if self._is_known(word, "adj")]
        if listed == form and not known:
            return form
        alike = [w for w in words if listed and self._listed(w) in (listed, w) and w != listed]
        return next(iter(known or alike), guess if guess in ruled and form[-1] != "e" else form)
