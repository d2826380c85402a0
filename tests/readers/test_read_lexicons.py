import pytest
from hypothesis import given
from hypothesis import strategies as st
from knowledge import write_dictd, write_wordnet

from thesaurus.data.sources import SourceSpec, Synset
from thesaurus.errors import ThesaurusError
from thesaurus.readers import open_sources

GPL = """Availability:
    Copyright (C) 2001 by various authors.
    Available under the terms of the GNU General Public License ver. 2.0 and any later version.
Published at: http://freedict.org/
"""
DING = "Availability: Copyright (C) Frank Richter. Available under the GPLv3."


def read(path):
    [opened] = open_sources(SourceSpec((path,)))
    return opened, list(opened.records)


def senses(entries):
    grouped = {}
    for entry in entries:
        grouped.setdefault((entry.sense, entry.words[0], entry.pos), []).append(entry.words[1])
    return [(word, pos, *translations) for (_, word, pos), translations in grouped.items()]


def test_wikdict_gives_senses_definitions_and_its_licence(tmp_path):
    entries = [
        "Schloss /ʃlɔs/ <n, neut>\n1. замо́к, замок 2.\nRiegel\n 3.\n[[Sperre|Verschluss]]\n"
        "2. [[дворе́ц]] (большой)\n4. Fall: Palast",
        "Bonn /bɔn/ <pn>\nБонн 2.\nStadt\n 3.\nKreis",
        "schnell /ʃnɛl/ <adj, masc>\nбыстрый#быстрый (Russisch)",
        "heit /haɪt/ <suffix>\nость",
        "wer rastet, der rostet <proverb>\nпословица",
    ]
    opened, found = read(write_dictd(tmp_path, "freedict-deu-rus", entries))
    assert (opened.name, opened.kind, opened.langs) == (
        "freedict-deu-rus",
        "dictionary",
        ("de", "ru"),
    )
    assert senses(found) == [
        ("Schloss", "NOUN", "замок"),
        ("Schloss", "NOUN", "дворец"),
        ("Bonn", "PROPN", "Бонн"),
        ("schnell", "ADJ", "быстрый"),
    ]
    assert [e.definition for e in found] == [
        "Riegel; Verschluss",
        "4. Fall: Palast",
        "Stadt; Kreis",
        "",
    ]
    assert (opened.licence, opened.skipped.total()) == ("CC BY-SA 3.0", 2)
    assert opened.credit.startswith("Test freedict-deu-rus")


def test_ding_gives_lemmas_without_examples_notes_or_placeholders(tmp_path):
    entries = [
        "lock /lɒk/\nSperre <fem>, Riegel <masc> [techn.]\n"
        '      "a new lock"  - eine neue Sperre\n   Synonyms: {bolt}\n\n see: {locks}',
        "locks /lɒks/\nSperren <pl>",
        "thank sb. /θaŋk/ <v>\n [geh.] jdm./etw. danken <v, intr>\n         Note: Dank",
        "thanked /θaŋkt/\ngedankt",
        "He thanked me. /hiː/\nEr dankte mir.",
    ]
    _, found = read(write_dictd(tmp_path, "eng-deu", entries, DING))
    assert senses(found) == [("lock", "NOUN", "Sperre", "Riegel"), ("thank", "VERB", "danken")]


def test_the_older_layouts_give_a_sense_for_each_line(tmp_path):
    entries = [
        "hand /hænd/\n1. dawać, podać\n2. ręka",
        "lay /leɪ/\nI.  <V> 1.  [stół]  nakrywać\n 2.  składać\nII.  <Adj>  świecki",
        "make_up /meɪk/ <PhrV>\n\nwymyślić\n   See also: {invent}",
    ]
    opened, found = read(write_dictd(tmp_path, "eng-pol", entries, GPL).with_suffix(".dict.dz"))
    assert senses(found) == [
        ("hand", "", "dawać", "podać"),
        ("hand", "", "ręka"),
        ("lay", "VERB", "nakrywać"),
        ("lay", "VERB", "składać"),
        ("lay", "ADJ", "świecki"),
        ("make up", "VERB", "wymyślić"),
    ]
    assert opened.licence == "GPL 2"
    assert "Copyright (C) 2001 by various authors" in opened.credit


WORD = st.text("abcéжß語", min_size=1, max_size=6)
SENSES = st.lists(st.lists(WORD, min_size=1, max_size=3, unique=True), min_size=2, max_size=11)


@given(st.lists(st.tuples(WORD, SENSES), min_size=1, max_size=4))
def test_written_senses_are_read_back(tmp_path_factory, entries):
    texts = [
        f"{word} /x/ <v>" + "".join(f"\n{n}. {', '.join(s)}\ngloss" for n, s in enumerate(ss, 1))
        for word, ss in entries
    ]
    _, found = read(write_dictd(tmp_path_factory.mktemp("dictd"), "deu-fra", texts))
    assert senses(found) == [(word, "VERB", *sense) for word, ss in entries for sense in ss]


@pytest.mark.parametrize(
    ("name", "damage", "message"),
    [
        ("deu-fra.dict.dz", lambda data: data[:-9], "cut short"),
        ("deu-fra.index", lambda data: data + b"word\tzzzz\tB\n", "line 4: this is not the place"),
        ("deu-fra.index", lambda data: b"an index of something else\n", "line 1"),
    ],
)
def test_a_damaged_dictionary_is_refused(tmp_path, name, damage, message):
    index = write_dictd(tmp_path, "deu-fra", ["Haus <n>\nmaison"])
    (tmp_path / name).write_bytes(damage((tmp_path / name).read_bytes()))
    with pytest.raises(ThesaurusError, match=message):
        read(index)


def test_a_wordnet_gives_opposites_related_words_and_its_licence(tmp_path):
    synsets = {"v1": ["borrow"], "v2": ["lend", "loan"], "v3": ["get", "acquire"], "n1": ["alone"]}
    synsets |= {"a1": ["hot"], "a2": ["cold", "icy"], "s3": ["chilly"]}
    relations = [("v1", "hypernym", "v3"), ("a1", "antonym", "a2"), ("s3", "similar", "a2")]
    path = write_wordnet(tmp_path / "w.xml", synsets, relations, [("v1-borrow", "v2-lend")])
    opened, found = read(path)
    assert found == [
        Synset("VERB", ("borrow",), (("borrow", "lend"),), ("get", "acquire")),
        Synset("VERB", ("lend", "loan")),
        Synset("VERB", ("get", "acquire")),
        Synset("ADJ", ("hot",), (("hot", "cold"), ("hot", "icy"))),
        Synset("ADJ", ("cold", "icy")),
        Synset("ADJ", ("chilly",), (), ("cold", "icy")),
    ]
    assert (opened.licence, opened.credit) == ("CC BY 4.0", "Test Wordnet 1, https://example.org")
