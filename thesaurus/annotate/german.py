"""German, as parsed in the TIGER scheme: particle verbs, relations and English verb order."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache

import numpy as np

from thesaurus.annotate import generic
from thesaurus.annotate.german_lemmas import (
    PARTICLES,
    analyse,
    choose_case,
    is_command_label,
    is_verb,
    verb_lemma,
)
from thesaurus.annotate.german_spelling import INCLUSIVE
from thesaurus.annotate.parse import Parse
from thesaurus.arrays.column import Column
from thesaurus.arrays.tokens import Relation, Tokens

_LABELS = {
    Relation.OBJECT: {"oa"},
    Relation.ADVERB: {"mo"},
    Relation.SUBJECT: {"sb"},
    Relation.OBLIQUE: {"ag", "da"},
    Relation.CONJUNCT: {"cj"},
}
_NON_FINITE = frozenset({"VVINF", "VVPP", "VVIZU", "VAINF", "VAPP", "VMINF", "VMPP"})
# The others are often adverbs in their own right, and are particles only if the parser says so.
_SURE_PARTICLES = PARTICLES - {"da", "dabei", "dazu", "gleich", "sicher", "wieder", "bloß", "voll"}
_FEW_TOKENS = 5000  # not worth loading numba for
_INSEPARABLE_TOO = ("durch", "über", "um", "unter", "wider")
_POLITE_COMMAND = re.compile(r"(?:^|(?<=[.!?:] ))[A-ZÄÖÜ][a-zäöüß]+n(?= [Ss]ie\b)")


def _respell(text: str) -> str:
    """The model, trained on newspapers, sees the verb of "Wählen Sie" only in lower case."""
    if " Sie" not in text and " sie" not in text:
        return text
    return _POLITE_COMMAND.sub(lambda m: m[0].lower() if is_verb(m[0].lower()) else m[0], text)


def _with_commands(parse: Parse) -> Parse:
    """Tag the verbs of polite commands, and those that stand as a label or heading."""
    polite = parse.opens & parse.before(parse.forms.isin({"Sie"}))
    polite &= parse.forms.test(lambda form: form.islower() and is_verb(form))
    nominal = parse.tags.isin({"NN", "NE", "ADJA", "ADJD"})
    bare = parse.opens | parse.after(
        parse.tags.isin({"NN", "NE", "$(", "XY"}) | parse.forms.isin({"Sie", "auf", "zum", "beim"})
    )
    labels = nominal & bare & ~parse.before(parse.tags.isin({"VVFIN", "VAFIN", "VMFIN"}))
    labels[labels] = parse.forms[labels].compact().test(is_command_label)
    tags = parse.tags.fill(labels, "VVINF").fill(polite & nominal, "VVFIN")
    return replace(parse, tags=tags, lemmas=parse.lemmas.replace(labels, parse.forms[labels]))


def _prepare(parse: Parse, lang: str) -> Tokens:
    parse = _with_commands(parse)
    columns, inverse = parse.forms.distinct(parse.tags, parse.lemmas)
    lemmas, pos = (Column.of(c)[inverse] for c in zip(*map(analyse, *columns), strict=True))
    separated = _separated_particles(parse, lemmas, pos)
    owners = np.array(list(separated), int)
    particles = np.array([particle for particle, _ in separated.values()], int)
    lemmas = lemmas.replace(owners, Column.of(base for _, base in separated.values()))
    pos = pos.fill(np.isin(np.arange(len(parse.heads)), owners), "VERB")  # as in "hat ... vor"
    relations, heads = _relations(parse, lemmas, pos)
    relations[particles], heads[particles] = Relation.PARTICLE, owners
    pos = pos.fill(relations == Relation.PARTICLE, "PART")
    repaired = Parse(parse.lengths, parse.forms, lemmas, pos, parse.tags, parse.labels, heads)
    tokens = generic.assemble(repaired, relations, _english_order(parse, pos))
    return generic.join_particles(tokens, in_front=True)


RULES = generic.Rules(
    _prepare,
    _respell,
    choose_case=choose_case,
    whole_words=INCLUSIVE,
    unused=("morphologizer",),  # the tags say more than its parts of speech
)


def _separated_particles(parse: Parse, lemmas: Column, pos: Column) -> dict[int, tuple[int, str]]:
    """For each verb that has one: the particle's position and the verb's own infinitive."""
    lower = parse.forms.map(str.lower)
    tagged, attached = parse.tags.isin({"PTKVZ"}), parse.labels.isin({"svp"})
    boundary = pos.isin({"PUNCT", "CCONJ"}) | parse.tags.isin({"KOKOM", "PTKZU"})
    ends_clause = parse.before(boundary & ~parse.forms.isin({"„", "‚", "»"}))
    ends_clause[parse.starts[1:] - 1] = True
    unmarked = ends_clause & lower.isin(_SURE_PARTICLES) & ~pos.isin({"NOUN", "VERB"})
    verb, full_verb = pos.isin({"VERB", "AUX"}), pos.isin({"VERB"})
    # Short particles are prepositions too, so only a long one counts as written apart.
    apart = lower.test(lambda form: len(form) > 5 and form in _SURE_PARTICLES)
    apart &= np.isin(parse.heads - np.arange(len(verb)), (1, 2)) & full_verb[parse.heads]
    apart &= np.roll(verb | lower.isin({"zu"}), -1) & ~pos.isin({"ADP", "SCONJ", "VERB", "ADJ"})
    found = {}
    candidates = np.flatnonzero(tagged | attached | unmarked | apart)
    firsts = parse.starts[np.searchsorted(parse.starts, candidates, side="right") - 1]
    for token, first in zip(candidates.tolist(), firsts.tolist(), strict=True):
        particle, head = lower.at(token), int(parse.heads[token])
        before = (first + np.flatnonzero(full_verb[first:token])[::-1]).tolist()
        if tagged[token] or attached[token]:
            # The head may be a mistagged verb, or an infinitive that was written apart.
            owners = [head] * (head < token + 3 and head != token) + before[:3]
        else:
            owners = [head] if apart[token] or head in before else before[:1]
        for owner in owners:
            base = lemmas.at(owner) if verb[owner] else verb_lemma(lower.at(owner))
            sure = tagged[token] and attached[token] and owner == head and particle in PARTICLES
            sure &= particle not in _INSEPARABLE_TOO or lower.at(owner) != base
            if owner == token - 1 and parse.forms.at(owner) == base.capitalize():
                break  # a label, as "Suchen nach" is
            if base not in ("", "sein") and (is_verb(particle + base) or (sure and verb[owner])):
                found[owner] = token, base
                break
    return found


def _relations(parse: Parse, lemmas: Column, pos: Column) -> tuple[np.ndarray, np.ndarray]:
    relations = generic.relations_of(parse.labels, _LABELS)
    heads = parse.heads.copy()
    kernel, preposition = parse.labels.isin({"nk"}), pos.isin({"ADP"})
    relations[kernel & pos.isin({"ADJ"})] = Relation.ADJECTIVE
    relations[preposition | parse.tags.isin({"PRF"})] = Relation.FRAME
    governed = kernel & preposition[heads] & pos.isin({"NOUN"})
    relations[governed] = Relation.OBLIQUE
    step_up = governed | (parse.labels.isin({"cj"}) & pos.isin({"CCONJ"})[heads])
    heads[step_up] = parse.heads[heads[step_up]]

    # TIGER hangs a clause on its auxiliary; its words belong to the full verb below.
    complements = np.flatnonzero(
        parse.labels.isin({"oc"}) & pos.isin({"VERB", "AUX"}) & pos.isin({"AUX"})[parse.heads]
    )
    below = np.arange(len(heads))
    below[parse.heads[complements]] = complements
    heads = np.where(relations > 0, below[below[below[heads]]], heads)
    passive = parse.tags.isin({"VVPP"}) & lemmas.isin({"werden"})[parse.heads]
    relations[(relations == Relation.SUBJECT) & passive[heads]] = Relation.OBJECT
    return relations, heads


def _english_order(parse: Parse, pos: Column) -> np.ndarray:
    """How far each token moves when verbs go where English has them (after Fraser 2009)."""
    verb = pos.isin({"VERB", "AUX"})
    find_places = _compiled_verb_places() if len(verb) > _FEW_TOKENS else _verb_places
    places = find_places(
        parse.heads,
        verb & ~parse.tags.isin(_NON_FINITE),
        verb,
        parse.labels.isin({"sb", "ep"}),
        parse.tags.isin({"PTKZU"}),
        parse.tags.isin({"VVIZU"}),
        pos.isin({"PUNCT", "SCONJ", "CCONJ"}),
        np.isin(np.arange(len(verb)), parse.starts),
    )
    order = np.argsort(places, kind="stable")
    moves = np.empty(len(order), np.int64)
    moves[order] = np.arange(len(order)) - order
    return moves


@cache
def _compiled_verb_places() -> Callable[..., np.ndarray]:
    from numba import njit

    return njit(cache=True, nogil=True)(_verb_places)


def _verb_places(
    heads: np.ndarray,
    finite: np.ndarray,
    verb: np.ndarray,
    subject: np.ndarray,
    zu: np.ndarray,
    has_zu: np.ndarray,
    boundary: np.ndarray,
    opens: np.ndarray,
) -> np.ndarray:
    size = len(heads)
    places = np.arange(size).astype(np.float64)
    for token in range(size):
        head = heads[token]
        if zu[token]:
            has_zu[head] = True
        if subject[token] and finite[head]:
            end = token  # the subject's phrase runs on while its words depend on it
            while end + 1 < size and token <= heads[end + 1] <= end and not boundary[end + 1]:
                end += 1
                while token < end < heads[end] and not verb[heads[end]]:
                    end += 1
            places[head] = end + 0.1
    for token in range(size - 1, -1, -1):
        if not verb[token] or finite[token]:
            continue
        if has_zu[token]:
            start = token
            while not opens[start] and not boundary[start - 1] and not finite[start - 1]:
                start -= 1
            places[token] = start - 0.2
            if token > 0 and zu[token - 1] and heads[token - 1] == token:
                places[token - 1] = start - 0.3
        elif verb[heads[token]] and heads[token] != token:
            places[token] = places[heads[token]] + 0.01
    return places
