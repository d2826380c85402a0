"""Scores with background knowledge. The dictionaries and the text here are model-written."""

import shutil

import numpy as np
import pytest
from helpers import PAIRS, execute, public_rows, query, synonyms, write_pair
from hypothesis import given
from hypothesis import strategies as st
from knowledge import write_dictd, write_wordnet

from thesaurus import Builder
from thesaurus.data.entries import Grounds
from thesaurus.scoring import vectors

FRENCH = {
    "begin <v>": "commencer, débuter",
    "commence <v>": "commencer, débuter",
    "start <v>": "commencer, débuter, démarrer",
    "store <v>": "conserver, stocker",
    "save <v>": "sauver, secourir",
    "rescue <v>": "sauver, secourir",
    "beginning <n>": "commencer, début",
}


def add_dictionaries(db, folder):
    for other in "fra", "ita":
        entries = [f"{word.replace(' ', ' /x/ ')}\n{french}" for word, french in FRENCH.items()]
        Builder(db, jobs=1).add(write_dictd(folder, f"eng-{other}", entries), background=True)
    return db


@pytest.fixture(scope="module")
def enriched(demo_db, tmp_path_factory):
    folder = tmp_path_factory.mktemp("enriched")
    return add_dictionaries(shutil.copy(demo_db, folder / "enriched.db"), folder)


def test_dictionaries_offer_and_answer_for_words_that_the_text_lacks(enriched):
    assert synonyms(enriched, "begin")[:2] in (["start", "commence"], ["commence", "start"])
    assert "begin" in synonyms(enriched, "commence")
    rows = query(
        enriched, "SELECT synonym, grounds, background FROM scored_synonym WHERE word = 'begin'"
    )
    assert ("commence", Grounds.DICTIONARIES, 1) in rows
    assert ("start", Grounds.DICTIONARIES | Grounds.TRANSLATIONS, 0) in rows
    assert "beginning" not in synonyms(enriched, "begin")


def test_the_words_translations_and_languages_stay_the_users(enriched, demo_db):
    before, after = public_rows(demo_db), public_rows(enriched)
    assert [after[view] == before[view] for view in ("words", "translations")] == [True, True]
    assert query(enriched, "SELECT lang, pivots FROM language") == [("de", "en"), ("en", "de")]


@pytest.mark.parametrize("method", ["pivot", "cosine"])
def test_the_papers_methods_ignore_background_knowledge(enriched, db, tmp_path, method):
    copy = shutil.copy(enriched, tmp_path / "copy.db")
    for path in db, copy:
        Builder(path, jobs=1).score(method=method)
    assert public_rows(copy)["synonyms"] == public_rows(db)["synonyms"]


def test_removing_the_background_gives_the_old_rows(enriched, demo_db, tmp_path):
    copy = shutil.copy(enriched, tmp_path / "copy.db")
    for (name,) in query(copy, "SELECT name FROM sources WHERE background"):
        Builder(copy, jobs=1).remove(name)
    assert public_rows(copy) == public_rows(demo_db)


def test_the_users_sense_of_a_word_comes_first(tmp_path):
    pairs = [
        (f"Wir speichern die {german} {day}.", f"We {verb} the {english} {when}.")
        for verb in ("save", "store")
        for german, english in (("Datei", "file"), ("Tabelle", "table"), ("Liste", "list"))
        for day, when in (("heute", "today"), ("oft", "often"), ("nie", "never"), ("hier", "here"))
    ]
    db = tmp_path / "software.db"
    Builder(db, jobs=1).add(*write_pair(tmp_path, "memory", pairs))
    assert synonyms(add_dictionaries(db, tmp_path), "save")[0] == "store"


def test_a_wordnet_gives_synonyms_to_one_language_and_vetoes_opposites(db, tmp_path):
    synsets = {"v1": ["allow", "let"], "v2": ["permit"], "n1": ["car", "automobile"]}
    wordnet = write_wordnet(tmp_path / "net.xml", synsets, antonyms=[("v1-allow", "v2-permit")])
    assert "permit" in synonyms(db, "allow")
    Builder(db, jobs=1).add(wordnet)
    assert "permit" not in synonyms(db, "allow") and "allow" not in synonyms(db, "permit")
    assert sorted(query(db, "SELECT opposite FROM opposite")) == [("allow",), ("permit",)]

    alone = Builder(tmp_path / "alone.db", jobs=1)
    alone.add(write_pair(tmp_path, "text", PAIRS)[1])
    alone.add(wordnet)
    assert synonyms(alone.path, "car") == ["automobile"]


def test_only_the_languages_whose_evidence_changed_are_scored_again(db, tmp_path):
    def rows():
        return public_rows(db) | {
            "marked": query(db, "SELECT count(*) FROM synonym WHERE support < 0")
        }

    execute(db, "UPDATE synonym SET support = -1")
    before, chinese = rows(), tmp_path / "text.zh"
    for text in "我们开始工作。\n", "他们明天开会。\n":
        chinese.write_text(text, "utf-8")
        Builder(db, jobs=1).add(chinese, replace=True)
    after = rows()
    assert after["marked"] == before["marked"] and after["words"] != before["words"]
    Builder(db, jobs=1).score()
    assert rows() == after | {"marked": [(0,)]}


@given(st.integers(0, 10_000))
def test_nearest_equals_sorting_all_products(seed):
    random = np.random.default_rng(seed)
    dense = random.normal(size=(12, 4)).astype(np.float32)
    rows, among = (np.flatnonzero(random.random(12) < 0.6) for _ in range(2))
    products = (dense @ dense.T).clip(0) * ~np.eye(12, dtype=bool)
    products *= np.isin(np.arange(12), rows)[:, None] & np.isin(np.arange(12), among)
    found = vectors.nearest(dense, rows, among, 3).toarray()
    assert np.sort(found)[:, -3:] == pytest.approx(np.sort(products)[:, -3:], abs=1e-5)
