import itertools
import math

import pytest
from helpers import PAIRS, query

from thesaurus import Builder, ThesaurusError
from thesaurus.settings import COLLOCATION_METHODS

WORDNET = """<?xml version="1.0" encoding="UTF-8"?>
<LexicalResource><Lexicon id="t" label="t" language="en" email="" license="" version="1">
{}<Synset id="s" ili="" partOfSpeech="v"/></Lexicon></LexicalResource>"""
ENTRY = """<LexicalEntry id="e{0}"><Lemma writtenForm="{1}" partOfSpeech="v"/>
<Sense id="n{0}" synset="s"/></LexicalEntry>"""

ENGLISH = {
    ("turn on", "light"): 8, ("switch on", "light"): 4, ("depend on", "light"): 4,
    ("turn on", "tap"): 2, ("depend on", "luck"): 2, ("read", "book"): 60,
}  # fmt: skip
CHINESE = {
    ("打开", "灯"): 6,
    ("打开", "门"): 3,
    ("开", "灯"): 2,
    ("依靠", "光"): 1,
    ("读", "书"): 8,
}
DICTIONARY = {
    "turn on": ["打开", "依靠"], "switch on": ["打开", "开"], "depend on": ["依靠"],
    "light": ["灯", "光"], "lamp": ["灯"],
}  # fmt: skip


def wordnet(folder, *verbs):
    entries = "".join(ENTRY.format(*entry) for entry in enumerate(verbs))
    (folder / "wordnet.xml").write_text(WORDNET.format(entries))
    return folder / "wordnet.xml"


@pytest.fixture
def example(tmp_path):
    builder = Builder(tmp_path / "example.db", jobs=1)
    for lang, triples in (("en", ENGLISH | {("buy", "lamp"): 1}), ("zh", CHINESE)):
        rows = (f"{h}\tverb-object\t{d}\t{count}\n" for (h, d), count in triples.items())
        (tmp_path / f"{lang}.tsv").write_text("".join(rows), "utf-8")
        builder.add(tmp_path / f"{lang}.tsv", format="collocations", langs=lang, score=False)
    rows = (f"{word}\t{pivot}\n" for word, pivots in DICTIONARY.items() for pivot in pivots)
    (tmp_path / "dictionary.tsv").write_text("".join(rows), "utf-8")
    builder.add(tmp_path / "dictionary.tsv", format="dictionary", langs="en,zh", score=False)
    builder.add(wordnet(tmp_path, "turn on", "switch on", "depend on"), score=False)
    return builder


def score_of(path, head, synonym_head):
    sql = "SELECT score FROM synonymous_collocations WHERE head = ? AND synonym_head = ?"
    return query(path, sql, head, synonym_head)[0][0]


def wmi(count, heads, dependents):
    return count * math.log2(count * 81 / (heads * dependents))


def test_association_scores(example):
    example.score()
    sql = "SELECT frequency, score, log_dice FROM collocations WHERE head = 'turn on'"
    expected = 8, wmi(8, 10, 16), 14 + math.log2(2 * 8 / (10 + 16))
    assert query(example.path, sql) == [pytest.approx(expected, abs=1e-3)]


def paper_vector(head, dependent, share=0.8):
    """The paper's formulas, term by term. With no links, p(e|c) is 1 / c's translations."""
    total, vector = sum(CHINESE.values()), {}
    for c1, c2 in itertools.product(DICTIONARY[head], DICTIONARY[dependent]):
        p1, p2 = (1 / sum(c in pivots for pivots in DICTIONARY.values()) for c in (c1, c2))
        as_head = sum(count for (h, _), count in CHINESE.items() if h == c1) / total
        as_dependent = sum(count for (_, d), count in CHINESE.items() if d == c2) / total
        triple = share * CHINESE.get((c1, c2), 0) / total + (1 - share) * as_head * as_dependent
        vector[c1, c2] = p1 * p2 * triple
    return vector


@pytest.mark.parametrize("other", ["switch on", "depend on"])
def test_the_translation_method_follows_the_papers_formulas(example, other):
    example.score(collocation_method="translation", collocation_threshold=1e-6)
    a, b = paper_vector("turn on", "light"), paper_vector(other, "light")
    cosine = sum(a[k] * b.get(k, 0) for k in a) / math.hypot(*a.values()) / math.hypot(*b.values())
    assert score_of(example.path, "turn on", other) == pytest.approx(cosine, abs=1e-5)


def test_the_components_baseline_is_lins_similarity(example):
    example.score(collocation_method="components")
    shared = wmi(8, 10, 16) + wmi(4, 4, 16)
    expected = shared / (shared + wmi(2, 10, 2))
    assert score_of(example.path, "turn on", "switch on") == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("method", COLLOCATION_METHODS)
def test_each_method_pairs_the_samples_collocations(db, tmp_path, method):
    # `context` needs sentences that share words, and the sample's share too few.
    lines = (
        f"The janitor will {verb} on the light in the cellar.\n" for verb in ("turn", "switch")
    )
    (tmp_path / "cellar.txt").write_text("".join(lines))
    Builder(db, jobs=1).add(tmp_path / "cellar.txt", langs="en", score=False)
    Builder(db).score(collocation_method=method, collocation_threshold=0.001)
    sql = "SELECT head, dependent, synonym_head, synonym_dependent FROM synonymous_collocations"
    pairs = set(query(db, sql))
    assert pairs == {pair[2:] + pair[:2] for pair in pairs}
    assert ("turn on", "light", "switch on", "light") in pairs


def test_collocations_read_naturally(demo_db):
    texts = {text for (text,) in query(demo_db, "SELECT text FROM collocations")}
    assert {"heavy rain", "rise sharply", "make a decision", "turn on the light"} <= texts
    assert {"starker Regen", "eine Entscheidung treffen"} <= texts


def test_shared_translations_pair_collocations_whose_verbs_are_no_synonyms(db):
    Builder(db, jobs=1).score(min_score=1)
    assert not query(db, "SELECT * FROM synonyms")
    assert score_of(db, "treffen", "fällen") > 0.5


def test_collocations_get_synonyms_without_translations(tmp_path):
    (tmp_path / "text.txt").write_text("".join(f"{english}\n" for _, english in PAIRS), "utf-8")
    builder = Builder(tmp_path / "text.db", jobs=1)
    builder.add(tmp_path / "text.txt", langs="en", score=False)
    builder.add(wordnet(tmp_path, "turn on", "switch on"))
    assert score_of(builder.path, "turn on", "switch on") > 0.5


def test_a_file_with_no_pivot_language_says_what_to_add(tmp_path):
    (tmp_path / "counts.tsv").write_text("rain\tnoun-adjective\theavy\t9\n")
    builder = Builder(tmp_path / "mono.db")
    builder.add(tmp_path / "counts.tsv", format="collocations", langs="en")
    with pytest.raises(ThesaurusError, match="Add parallel text"):
        builder.score(collocation_method="translation")
