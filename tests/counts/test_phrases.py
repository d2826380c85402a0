"""Terms and expressions, from model-written sentences through the real parsers and aligner."""

import numpy as np
import pytest
from helpers import PAIRS, execute, query, synonyms, write_pair
from hypothesis import given
from hypothesis import strategies as st

from thesaurus import Builder, Thesaurus
from thesaurus.arrays import evidence
from thesaurus.arrays.column import Column
from thesaurus.arrays.tally import add_up
from thesaurus.arrays.tokens import CERTAIN, Links, Relation, Tokens
from thesaurus.arrays.wording import Wording
from thesaurus.counts.candidates import without_candidates
from thesaurus.counts.inventory import take_inventory
from thesaurus.counts.phrases import count_phrases
from thesaurus.counts.sentences import Shard, count_words

DAYS = [("heute", "today"), ("morgen", "tomorrow"), ("hier", "here"), ("oft", "often")]
PEOPLE = [
    ("Der Lehrer", "The teacher"), ("Die Frau", "The woman"), ("Der Arzt", "The doctor"),
    ("Der Student", "The student"),
]  # fmt: skip
# With {0} for a person and {1} for a time.
TEMPLATES = [
    ("Die Sitzung findet {1} statt.", "The meeting takes place {1}."),
    ("Das Fest findet {1} statt.", "The party happens {1}."),
    ("{0} nimmt {1} das Buch.", "{0} takes the book {1}."),
    ("{0} nimmt {1} einen Sitz.", "{0} takes a seat {1}."),
    ("{0} mag den Ort.", "{0} likes the place."),
    ("{0} mag den Sitz.", "{0} likes the place."),
    ("{0} kennt die Standardabweichung.", "{0} knows the standard deviation."),
    ("{0} liest das Inhaltsverzeichnis.", "{0} reads the table of contents."),
    ("{0} schreibt einen regulären Ausdruck.", "{0} writes a regular expression."),
    ("{0} liest reguläre Ausdrücke.", "{0} reads regular expressions."),
    ("{0} sieht die nicht gespeicherte Änderung.", "{0} sees the unsaved change."),
    ("{0} kennt die Änderung.", "{0} knows the change."),
    ("{0} sieht den oberen Rand.", "{0} sees the upper margin."),
    ("{0} schreibt keine Briefe.", "{0} writes no letters."),
]


@pytest.fixture(scope="module")
def memory(tmp_path_factory):
    folder = tmp_path_factory.mktemp("phrases")
    pairs = [
        [text.format(person[side], day[side]) for side, text in enumerate(template)]
        for template in TEMPLATES
        for person, day in zip(PEOPLE * 2, [*DAYS, *DAYS[::-1]], strict=True)
    ]
    Builder(folder / "memory.db", jobs=1).add(*write_pair(folder, "memory", PAIRS + pairs))
    return folder / "memory.db"


def translations(path, term):
    sql = "SELECT translation FROM translations WHERE word = ? ORDER BY count DESC"
    return [translation for (translation,) in query(path, sql, term)]


@pytest.mark.parametrize(
    ("german", "english"),
    [
        ("Standardabweichung", "standard deviation"),
        ("Inhaltsverzeichnis", "table of contents"),
        ("regulärer Ausdruck", "regular expression"),
        ("oberer Rand", "upper margin"),
        ("nicht gespeicherte Änderung", "unsaved change"),
    ],
)
def test_terms_translate_each_other_in_both_directions(memory, german, english):
    assert translations(memory, german)[0] == english
    assert translations(memory, english)[0] == german


def test_negation_is_never_lost(memory):
    with Thesaurus(memory) as thesaurus:
        listings = thesaurus.translations("unsaved") + thesaurus.translations("unsaved change")
    found = [item.translation for listing in listings for item in listing.items]
    assert "nicht gespeichert" in found
    assert all("nicht" in translation for translation in found if "gespeichert" in translation)
    texts = [text for (text,) in query(memory, "SELECT text FROM collocations")]
    assert {"Briefe schreiben", "write letters"} <= set(texts)


def test_an_idiom_pairs_with_a_word_and_has_no_word_by_word_substitutes(memory):
    assert synonyms(memory, "take place")[0] == "happen"
    assert "take place" in synonyms(memory, "happen")
    assert "seat" in synonyms(memory, "place")
    sql = "SELECT * FROM {} WHERE head = 'take' AND dependent = 'place'"
    assert query(memory, sql.format("collocations"))
    assert not query(memory, sql.format("synonymous_collocations"))


def test_phrases_are_found_in_the_forms_that_the_text_has(memory):
    with Thesaurus(memory) as thesaurus:
        for form, word in (
            ("takes place", "take place"),
            ("reguläre Ausdrücke", "regulärer Ausdruck"),
        ):
            assert word in [e.word for e in thesaurus.find(form) if not e.is_collocation]


def test_counts_without_wordings_give_plain_ones(db):
    parts = ("%wordings%", "%/nouns", "%/partners", "matrix phrase%")
    execute(db, "".join(f"DELETE FROM tally WHERE part LIKE '{part}';" for part in parts))
    Builder(db, jobs=1).score()
    texts = {text for (text,) in query(db, "SELECT text FROM collocations")}
    assert {"make decision", "starker Regen", "Entscheidung treffen"} <= texts


def tokens_of(sentences):
    """From rows of form, lemma, part of speech, relation and the distance to the head."""
    forms, lemmas, pos, relations, offsets = zip(*(w for s in sentences for w in s), strict=True)
    columns = map(Column.of, (forms, lemmas, pos))
    arrays = map(np.array, (relations, offsets, [0] * len(forms)))
    return Tokens(np.array([len(sentence) for sentence in sentences]), *columns, *arrays)


def counted(langs, sides, links=None):
    shard = Shard(langs, sides, links, np.arange(len(sides[0].lengths)), 10)
    words = count_words(shard)
    return add_up([without_candidates(words), count_phrases(shard, take_inventory(words, langs))])


def test_french_terms_elide_and_their_adjectives_follow_and_agree():
    barre = ("barres", "barre", "NOUN", Relation.NONE, 0)
    lateral = [barre, ("latérales", "latéral", "ADJ", Relation.ADJECTIVE, -1)]
    state = [barre, ("d’", "de", "ADP", Relation.FRAME, -1), ("état", "état", "NOUN", 5, -2)]
    single = [("une", "une", "DET", 0, 1), ("barre", "barre", "NOUN", Relation.NONE, 0)]
    tally = counted(["fr"], [tokens_of([lateral, state, single] * 3)])
    axis = tally.axes["fr"]
    assert {"barre latérale\tNOUN", "barre d'état\tNOUN"} <= set(axis)
    pair = (np.array([axis.index(word)]) for word in ("barre\tNOUN", "latéral\tADJ"))
    assert Wording(tally, "fr")("noun-adjective", *pair) == ["barre latérale"]


WORDS = [
    ("take", "VERB"), ("place", "NOUN"), ("bar", "NOUN"), ("of", "ADP"), ("a", "DET"),
    ("new", "ADJ"), ("not", "PART"), ("once", "ADV"), ("be", "AUX"), (".", "PUNCT"),
]  # fmt: skip
ENDS = {
    ("VERB", "NOUN"): Relation.OBJECT, ("NOUN", "ADJ"): Relation.ADJECTIVE,
    ("NOUN", "NOUN"): Relation.COMPOUND, ("VERB", "ADV"): Relation.ADVERB,
}  # fmt: skip


@st.composite
def sentence(draw):
    words = draw(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6))
    heads = [draw(st.integers(0, len(words) - 1)) for _ in words]
    return [
        (word, word, pos, ENDS.get((words[head][1], pos), 0) * (head != at), head - at)
        for at, ((word, pos), head) in enumerate(zip(words, heads, strict=True))
    ]


@given(st.lists(sentence(), min_size=1, max_size=4), st.sampled_from(["de", "fr", "zh"]))
def test_any_parse_is_counted_and_its_words_keep_their_frequencies(sentences, other):
    tokens = tokens_of(sentences * 3)
    ends = np.tile(np.arange(len(tokens.moves)), (2, 1))
    tally = counted(sorted(["en", other]), [tokens] * 2, Links(ends, np.full(ends.shape, CERTAIN)))
    for lang in ("en", other):
        as_words = tally.get(evidence.forms(lang)).sum() - tally.get(evidence.phrases(lang)).sum()
        assert as_words == tokens.pos.isin({"NOUN", "VERB", "ADJ", "ADV"}).sum()
