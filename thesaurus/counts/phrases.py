"""The counts of a shard's phrases, and the links between its words and phrases."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column
from thesaurus.arrays.tally import Tally
from thesaurus.arrays.tokens import CERTAIN, Links, Relation, Tokens, split_keys
from thesaurus.arrays.wording import join_words
from thesaurus.counts.inventory import Inventory, Phrase
from thesaurus.counts.patterns import Occurrences, find_occurrences, joined
from thesaurus.counts.phrase_links import LinkedShard, Matches, can_translate
from thesaurus.counts.sentences import Shard, count_contexts, count_forms, written_forms
from thesaurus.language import profile_of


class _Side(NamedTuple):
    """Its units are its tokens, then its phrases."""

    tokens: Tokens
    phrases: Occurrences
    terms: Column  # for each unit
    is_unit: np.ndarray  # for each phrase


def count_phrases(shard: Shard, inventory: Inventory) -> Tally:
    """The counts of a shard that depend on which phrases its whole source has."""
    tally, langs = Tally({"slots": list(evidence.EXAMPLE_SLOTS)}), shard.langs
    sides = [_count_side(tally, shard, side, inventory[lang]) for side, lang in enumerate(langs)]
    if shard.links:
        units, weights, places = _term_links(langs, sides, shard.links)
        rows, columns = (side.terms.ids[at] for side, at in zip(sides, units, strict=True))
        tally.count(evidence.term_links(*langs), rows, columns, weights)
        firmness = weights * 7 // CERTAIN << evidence.SENTENCE_ID_BITS + 4
        examples = shard.examples(0)[places] | firmness
        tally.count(evidence.link_examples(*langs), rows, columns, examples)
    return tally


def _count_side(tally: Tally, shard: Shard, side: int, inventory: Mapping[str, Phrase]) -> _Side:
    lang, tokens = shard.langs[side], shard.sides[side]
    found = find_occurrences(tokens, profile_of(lang))
    found = found[found.candidates.isin(inventory)]
    candidates = found.candidates.compact()
    phrases, which = [inventory[candidate] for candidate in candidates.values], candidates.ids
    keys = Column([phrase.key for phrase in phrases], which)
    is_fixed = np.array([phrase.is_fixed for phrase in phrases], bool)[which]
    terms = Column.join([tokens.words, keys])
    tally.axes[lang], ids = terms.values, terms.ids[len(tokens.moves) :]

    forms = _forms(tokens, lang, found, Column([phrase.preposition for phrase in phrases], which))
    examples = shard.examples(side)[found.members[:, 0]]
    count_forms(tally, lang, ids, forms, examples, shard.links is not None)
    tally.count(evidence.phrases(lang), ids, is_fixed.astype(int))
    is_pair = found.members[:, 2] < 0
    words = terms.ids[found.members[is_pair, :2]].ravel()
    tally.count(evidence.phrase_words(lang), ids[is_pair].repeat(2), words)
    # A term has the contexts of its head, but "take place" is not used as "take" is.
    own = is_fixed & ~keys.test(lambda key: key.endswith("\tNOUN"))
    merged, is_expression = _as_words(tokens, found.members[own], keys[own])
    count_contexts(tally, lang, merged, shard.window, is_expression)
    return _Side(tokens, found, terms, np.array([p.is_unit for p in phrases], bool)[which])


def _as_words(tokens: Tokens, members: np.ndarray, keys: Column) -> tuple[Tokens, np.ndarray]:
    """The text with each expression as one token at its first member, and which tokens they are."""
    order = np.argsort((members >= 0).sum(axis=1), kind="stable")  # the longest is written last
    members, firsts, index = members[order], members[order, 0], np.arange(len(tokens.moves))
    owner = index.copy()
    for others in members.T[::-1]:
        owner[others[others >= 0]] = firsts[others >= 0]
    lemmas, pos = (column[keys.ids[order]] for column in split_keys(keys.values))
    lemmas, pos = tokens.lemmas.replace(firsts, lemmas), tokens.pos.replace(firsts, pos)
    heads, relations = owner[tokens.heads], tokens.relations.copy()
    is_expression, kept = np.isin(index, firsts), owner == index
    adverbials = is_expression & pos.isin({"ADV"})
    relations[adverbials] = Relation.ADVERB * pos[heads[adverbials]].isin({"VERB"})
    relations[heads == index] = Relation.NONE
    place = kept.cumsum()
    columns = tokens.forms, lemmas, pos, relations, place[heads] - place, tokens.moves
    lengths = np.bincount(tokens.sentences[kept], minlength=len(tokens.lengths))
    return Tokens(lengths, *(column[kept] for column in columns)), is_expression[kept]  # type: ignore[arg-type]


def _forms(tokens: Tokens, lang: str, found: Occurrences, prepositions: Column) -> Column:
    """Each phrase's words as they are written, with its usual preposition where that follows."""
    size = len(tokens.moves)
    members = np.sort(np.where(found.members < 0, size, found.members))
    after = (found.members.max(axis=1) + 1).clip(max=size - 1)
    following = tokens.lemmas[after].map(lambda a, b: a if a == b else "", prepositions)
    written = written_forms(tokens)
    words = joined(*(written[at % size].fill(at == size, "") for at in members.T), following)
    return words.map(lambda text: join_words(profile_of(lang), *text.split("\t")))


def _term_links(
    langs: Sequence[str], sides: Sequence[_Side], links: Links
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs of units, their weights, and a token of each pair's sentence in the first side.

    A phrase that translates a single word takes over its words' links to that word. Two phrases
    that translate each other leave their words' links as they are.
    """
    linked = LinkedShard(langs, [side.tokens for side in sides], links)
    matches = _best(sides, linked.matches([side.phrases for side in sides]))
    kept = linked.between_words()
    for number, side in enumerate(sides):
        size, other_size = len(side.tokens.moves), len(sides[1 - number].tokens.moves)
        with_word = matches.units[:, matches.units[1 - number] < other_size]
        members = side.phrases.members[with_word[number] - size]
        taken = (members * other_size + with_word[1 - number, :, None])[members >= 0]
        ends = links.tokens[number].astype(np.int64) * other_size + links.tokens[1 - number]
        kept &= ~np.isin(ends, taken)
    units = np.hstack([links.tokens[:, kept], matches.units])
    firsts = np.concatenate([np.arange(len(sides[0].tokens.moves)), sides[0].phrases.members[:, 0]])
    return units, np.concatenate([links.weights[kept], matches.weights]), firsts[units[0]]


def _best(sides: Sequence[_Side], matches: Matches) -> Matches:
    """The matches in which each unit is the other's best."""
    pos = [
        side.terms[at].map(lambda key: key.rpartition("\t")[2])
        for side, at in zip(sides, matches.units, strict=True)
    ]
    fits, merit = can_translate(*pos), matches.overlaps.copy()
    for number, side in enumerate(sides):
        at = np.flatnonzero(matches.units[number] >= len(side.tokens.moves))
        phrases = matches.units[number, at] - len(side.tokens.moves)
        others, members = matches.units[1 - number, at], side.phrases.members[phrases]
        whole = side.is_unit[phrases]
        fits[at] &= whole | (others >= len(sides[1 - number].tokens.moves))
        # A word without links belongs to a phrase that is known to translate as a unit.
        merit[at] += np.where(whole, 0.01, -0.01) * (members >= 0).sum(axis=1)
    order = np.flatnonzero(fits)[np.argsort(-merit[fits], kind="stable")]
    ours, theirs = (np.unique(units[order], return_index=True)[1] for units in matches.units)
    best = order[np.intersect1d(ours, theirs)]
    return Matches(matches.units[:, best], matches.weights[best], matches.overlaps[best])
