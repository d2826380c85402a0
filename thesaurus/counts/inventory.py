"""Which of a source's candidate phrases are worth counting, and under which names."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.arrays.tally import Tally, positions
from thesaurus.arrays.tokens import LEXICAL, word_key
from thesaurus.arrays.wording import Wording, join_words
from thesaurus.counts.candidates import Candidates
from thesaurus.counts.patterns import Kind
from thesaurus.data.entries import RELATIONS
from thesaurus.language import profile_of

RECURRING = 3
# The least cohesion of a phrase that is counted, of a term, and of a verb's complement.
COUNTED_COHESION, TERM_COHESION, ADJECTIVE_COHESION, FIXED_COHESION = 0.02, 0.05, 0.15, 0.25
LIGHT_VERB = 0.06  # such a verb has many uses, so that one expression has at most this share
# A unit has this many links to translations that its words lack, and this share of its uses.
UNIT_LINKS, UNIT_SHARE = 1.5, 0.1


class Phrase(NamedTuple):
    """A phrase that a source counts."""

    key: str  # its name and part of speech
    is_fixed: bool  # the source alone shows it to be a term or an expression
    is_unit: bool  # where it is linked to a single word, the whole of it translates that word
    preposition: str  # the one that often follows it, if any


Inventory = dict[str, dict[str, Phrase]]  # by language and candidate


def take_inventory(tally: Tally, langs: Sequence[str]) -> Inventory:
    """The phrases that a source is to count, from the tally of all its words."""
    return {lang: _choose(tally, lang, langs) for lang in langs if lang in tally.axes}


def _choose(tally: Tally, lang: str, langs: Sequence[str]) -> dict[str, Phrase]:
    found, profile = Candidates(tally, lang, langs), profile_of(lang)
    frequency, cohesion, recurs = found.frequency, found.cohesion(), found.frequency >= RECURRING
    is_fixed, is_unit = _translated_whole(found)
    least = np.where(found.of(Kind.NOUN_ADJECTIVE), ADJECTIVE_COHESION, TERM_COHESION)
    is_fixed |= found.pos.isin({"NOUN"}) & recurs & (cohesion >= least)
    if profile.open_compounds:
        is_compound = found.of(Kind.COMPOUND) & (found.words({"NOUN"}) == 2)
        is_fixed, is_unit = is_fixed | is_compound, is_unit | is_compound
    # The others may yet be listed by a lexicon, or translate a headword.
    counted = (
        is_fixed | is_unit | (recurs & (cohesion >= COUNTED_COHESION) & ~found.of(Kind.NEGATED))
    )
    counted |= found.of(Kind.ADVERBIAL) & (frequency >= 3 * RECURRING)
    sticks = (frequency >= 2 * RECURRING) & (found.cohesion({"NOUN", "ADJ"}) >= FIXED_COHESION)
    sticks &= (found.words({"VERB"}) > 0) & (found.cohesion({"VERB"}) <= LIGHT_VERB)

    companion, share, with_any = found.companions()
    before_preposition = share * companion.test(lambda key: key.endswith("\tADP"))
    with_word = share * companion.test(lambda key: key.rpartition("\t")[2] in LEXICAL)
    # These are only pieces: "take into", "into account", "position with regard", "de page".
    counted &= ~(found.of(Kind.VERB_PREPOSITION, Kind.ADVERBIAL) & (with_word > 0.4))
    counted &= ~(found.of(Kind.NOUN_PHRASE) & (before_preposition > 0.7) & (frequency > 1))
    counted &= ~(found.of(Kind.ADVERBIAL) & (found.words({"NOUN"}) > 0) & (with_any < 0.25))
    before_preposition *= found.of(Kind.VERB_OBJECT, Kind.VERB_COMPLEMENT) & (not profile.verb_last)

    at = np.flatnonzero(counted).tolist()
    split = [found.axis[i].split("\t") for i in at]
    inventory = {}
    for i, (kind, *words), name in zip(at, split, _names(tally, lang, split), strict=True):
        is_frozen = bool(sticks[i]) and _lacks_an_article(kind, words, name)
        preposition = companion.at(i).partition("\t")[0] if before_preposition[i] >= 0.3 else ""
        if before_preposition[i] >= 0.8 and recurs[i]:
            name = join_words(profile, name, preposition)
        inventory[found.axis[i]] = Phrase(
            word_key(name, found.pos.at(i)),
            bool(is_fixed[i]) or is_frozen,
            bool(is_unit[i]) or is_frozen,
            preposition,
        )
    return inventory


def _translated_whole(found: Candidates) -> tuple[np.ndarray, np.ndarray]:
    """Masks of the phrases that translate as one word again and again, and of all that do so."""
    linked, own, recurring = found.word_links()
    cohesion, is_prepositional = found.cohesion(), found.of(Kind.VERB_PREPOSITION)
    # The aligner is sure of all their words. A verb's object may just lack a translation.
    is_firm = found.firm >= 2 * UNIT_SHARE * found.frequency
    is_firm &= found.pos.isin({"NOUN"}) | (2 * own > linked)
    # Any preposition can follow a verb by chance, so those need more.
    least = np.maximum(UNIT_LINKS, UNIT_SHARE * found.frequency) * (1 + is_prepositional)
    often = (recurring >= least) | (is_firm & (found.firm > 1))
    often &= np.where(
        is_prepositional,
        cohesion < 0.7,  # a verb that seldom lacks its preposition means the same without it
        (cohesion >= COUNTED_COHESION / 2) | (recurring >= 3 * least),
    )
    is_negated = found.of(Kind.NEGATED)
    return often & ~is_negated, often | is_firm | (is_negated & (2 * own > linked))


def _lacks_an_article(kind: str, words: Sequence[str], name: str) -> bool:
    """Whether a verb's complement lacks the article or plural of a free phrase: "give rise"."""
    if kind == Kind.VERB_OBJECT:
        return sorted(name.split()) == sorted(" ".join(words).split())
    return kind == Kind.VERB_COMPLEMENT and len(words) <= 3


def _names(tally: Tally, lang: str, split: Sequence[list[str]]) -> list[str]:
    """Each candidate, given as its kind and words, as a dictionary prints it."""
    profile, wording = profile_of(lang), Wording(tally, lang)
    names = []
    for kind, first, *rest in split:
        verb_last = profile.verb_last and Kind(kind).pos == "VERB"
        names.append(join_words(profile, *((*rest, first) if verb_last else (first, *rest))))
    for relation in (Kind.VERB_OBJECT, Kind.NOUN_ADJECTIVE):
        at = [i for i, words in enumerate(split) if words[0] == relation]
        head, dependent = (
            positions(tally.axes[lang], [word_key(split[i][place], pos[0]) for i in at])
            for place, pos in enumerate(RELATIONS[relation], 1)
        )
        negations = ["".join(split[i][3:]) for i in at]
        for i, name in zip(at, wording(relation, head, dependent, negations), strict=True):
            names[i] = name
    return names
