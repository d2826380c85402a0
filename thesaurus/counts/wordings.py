"""The forms in which a text has its objects and its adjectives, for `arrays.wording`."""

import numpy as np

from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column
from thesaurus.arrays.tally import Tally
from thesaurus.arrays.tokens import Relation, Tokens
from thesaurus.counts.patterns import joined
from thesaurus.language import profile_of


def count_wordings(tally: Tally, lang: str, tokens: Tokens) -> None:
    """Add a shard's wordings to its tally."""
    heads, profile = tokens.heads, profile_of(lang)
    determiners = tokens.pos.isin({"DET", "PRON", "NUM"}) & (tokens.head_offsets > 0)
    distance = np.zeros(len(heads), int)  # from each noun's first determiner
    np.maximum.at(distance, heads[determiners], tokens.head_offsets[determiners])
    articles = tokens.forms[np.arange(len(heads)) - distance].fill(distance == 0, "")
    articles = articles.map(lambda form: " ".join(form.lower().split()).replace("’", "'"))

    # "The question of fairness" owes its article to the words after it.
    is_specified = np.zeros(len(heads), bool)
    is_specified[heads[(tokens.head_offsets == -1) & ~tokens.pos.isin({"PUNCT"})]] = True
    is_specified &= articles.isin(profile.definite_articles)
    objects = np.flatnonzero((tokens.relations == Relation.OBJECT) & ~is_specified)
    if profile.nominative:  # the subject of a passive has another case
        verbs = heads[objects]
        forms, lemmas = Column.join([tokens.forms[verbs], tokens.lemmas[verbs]]).ids.reshape(2, -1)
        objects = objects[~tokens.pos[heads[verbs]].isin({"AUX"}) | (forms == lemmas)]
    else:  # an article may suit only the word after it: "an early decision"
        objects = objects[distance[objects] <= 1]
    adjectives = np.flatnonzero(tokens.relations == Relation.ADJECTIVE)

    nouns = np.concatenate([objects, heads[adjectives]])
    partners = np.concatenate([heads[objects], adjectives])
    is_object = np.arange(len(nouns)) < len(objects)
    # With an adjective, an article matters only for the gender that a nominative needs.
    articles = articles[nouns].fill(~is_object & (not profile.nominative), "")
    rows = joined(tokens.lemmas[nouns], articles, _recased(tokens, nouns)).compact()
    agreeing = _recased(tokens, partners).replace(is_object, tokens.lemmas[heads[objects]])
    if profile.capitalised_nouns:  # and so no capitals for headings alone: "Genfer Abkommen"
        inside = ~is_object & ~tokens.pos[partners - 1].isin({"PUNCT"})
        inside &= ~np.isin(partners, tokens.starts) & tokens.forms[partners].test(str.istitle)
        agreeing = agreeing.replace(inside, tokens.forms[partners[inside]])
    columns = tokens.words[partners].map("{}\t{}".format, agreeing)
    for relation, own in (("verb-object", is_object), ("noun-adjective", ~is_object)):
        key = evidence.wordings(lang, relation)
        tally.axes[key.rows], tally.axes[key.columns] = rows.values, columns.values
        tally.count(key, rows.ids[own], columns.ids[own])


def _recased(tokens: Tokens, at: np.ndarray) -> Column:
    """Forms with the capitals of their lemmas, and not those of a heading or a first word."""

    def recase(form: str, lemma: str) -> str:
        form = " ".join(form.lower().split()) or lemma
        if form.startswith(lemma.lower()):
            return lemma + form[len(lemma.lower()) :]
        return form.capitalize() if lemma[:1].isupper() else form

    return tokens.forms[at].map(recase, tokens.lemmas[at])
