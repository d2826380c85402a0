"""Terms of several words: noun compounds, and phrases that translate a single word."""

import numpy as np

from thesaurus.arrays.column import Column
from thesaurus.arrays.tokens import CERTAIN, LEXICAL, Links, Relation, Tokens, word_key
from thesaurus.language import profile_of

FIRM = 0.6 * CERTAIN
LONGEST = 3
_IN_VERB_PHRASE = frozenset({"NOUN", "ADJ", "ADV", "VERB", "ADP"})


def compounds(tokens: Tokens, lang: str) -> tuple[np.ndarray, Column]:
    """The heads of the two-noun compounds that are written with a space, and the terms."""
    heads = np.flatnonzero((tokens.relations == Relation.COMPOUND) & (tokens.head_offsets == 1)) + 1
    if not profile_of(lang).spaced:
        heads = heads[:0]
    return heads, tokens.forms[heads - 1].map(_compound, tokens.lemmas[heads])


def _compound(modifier: str, head: str) -> str:
    return word_key(f"{modifier if modifier.isupper() else modifier.lower()} {head}", "NOUN")


def linked_terms(tokens: Tokens, other: Tokens, lang: str, links: Links, side: int) -> Column:
    """For each link, the word at its end on this side, or the phrase that the word is part of."""
    ours, theirs = links.tokens[side], links.tokens[1 - side]
    weights = links.weights
    lexical = other.pos.isin(LEXICAL)[theirs]
    # A token is tied to the one word that it surely translates.
    tie = np.full(len(tokens.moves) + 1, -1)
    firm = (links.beliefs[side] > FIRM) & lexical
    tie[ours[firm]] = theirs[firm]
    spoken_for = np.bincount(ours[lexical], weights[lexical], len(tie)) > CERTAIN / 2

    # A phrase is a head with the dependents that are tied to the same word as it is.
    members: dict[int, list[int]] = {}
    heads, index = tokens.heads, np.arange(len(tokens.moves))
    same_word = (tie[:-1] >= 0) & (tie[:-1] == tie[heads]) & (heads != index)
    near = np.abs(tokens.head_offsets) < LONGEST + 1
    is_verb, is_noun = tokens.pos.isin({"VERB"}), tokens.pos.isin({"NOUN"})
    in_phrase = same_word & is_verb[heads] & tokens.pos.isin(_IN_VERB_PHRASE) & near
    in_phrase &= ~np.isin(tokens.relations, (Relation.CONJUNCT, Relation.SUBJECT))
    if profile_of(lang).open_compounds:
        in_phrase &= ~is_verb  # "would like to employ" is no phrase
        modifier = np.isin(tokens.relations, (Relation.COMPOUND, Relation.ADJECTIVE))
        modifier &= is_noun[heads] & (tokens.head_offsets == 1)
        # Half of a compound that translates nothing else belongs to the other half's word.
        compound = modifier & (tokens.relations == Relation.COMPOUND)
        orphan_modifier = compound & (tie[:-1] < 0) & ~spoken_for[:-1] & (tie[heads] >= 0)
        orphan_head = compound & (tie[heads] < 0) & ~spoken_for[heads] & (tie[:-1] >= 0)
        tie[:-1][orphan_modifier] = tie[heads[orphan_modifier]]
        tie[heads[orphan_head]] = tie[:-1][orphan_head]
        in_phrase |= modifier & (same_word | orphan_modifier | orphan_head)
    for token in np.flatnonzero(in_phrase).tolist():
        members.setdefault(int(heads[token]), []).append(token)

    phrase_of = np.full(len(index), -1)
    phrases: list[str] = []
    for head, dependents in members.items():
        if in_phrase[head] or not (phrase := _render(tokens, lang, head, dependents)):
            continue
        phrase_of[[head, *dependents]] = len(phrases)
        phrases.append(phrase)
    within = (phrase_of[ours] >= 0) & (tie[ours] == theirs)
    return tokens.words[ours].replace(within, Column.of(phrases)[phrase_of[ours[within]]])


def _render(tokens: Tokens, lang: str, head: int, dependents: list[int]) -> str | None:
    """The head as a lemma, the rest as written. A phrase needs a second content word."""
    pos = [tokens.pos.at(token) for token in dependents]
    if len(dependents) >= LONGEST or not LEXICAL.intersection(pos):
        return None
    lemma, head_pos = tokens.lemmas.at(head), tokens.pos.at(head)
    if head_pos == "NOUN":
        return _compound(tokens.forms.at(dependents[0]), lemma)
    profile = profile_of(lang)
    rest = [
        form if profile.capitalised_nouns and p == "NOUN" else form.lower()
        for form, p in zip(map(tokens.forms.at, dependents), pos, strict=True)
    ]
    parts = [*rest, lemma] if profile.verb_last else [lemma, *rest]
    return word_key(profile.join(*parts), head_pos)
