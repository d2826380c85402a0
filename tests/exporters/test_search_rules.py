"""Rules for search engines, and the walk-through of docs/search.md, in real Lucene."""

import json
import random
import shlex
import shutil
from collections import defaultdict

import numpy as np
import pytest
from exporting import decide, lucene, query, set_synonyms, synonyms, write
from helpers import run
from hypothesis import given
from hypothesis import strategies as st
from knowledge import write_bert, write_dictd
from scipy.sparse import csr_array
from searching import blocks, elasticsearch_chains, solr_chains

from thesaurus import Builder
from thesaurus.arrays.encodings import cued, unit
from thesaurus.errors import ThesaurusError
from thesaurus.exporters import export
from thesaurus.scoring import search

# Model-written. A page draws its nouns from one topic.
TOPICS = [
    "doctor physician hospital medicine nurse", "ship vessel harbour sailor anchor",
    "electricity electron battery cable lamp", "farmer tractor barn harvest goat",
    "teacher pupil lesson classroom pencil", "judge lawyer prison verdict witness",
]  # fmt: skip
SENTENCES = "They bought the {}.", "We buy a {} today.", "The children saw the {}."
ALIKE = {"physician": "doctor", "vessel": "ship", "judge": "doctor"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The folder after the page's commands, with a tiny dictionary and encoder for `enrich`."""
    folder, chance = tmp_path_factory.mktemp("site"), random.Random(0)
    (folder / "pages").mkdir()
    for number in range(60):
        nouns = chance.sample(TOPICS[number % len(TOPICS)].split(), 4)
        text = "".join(f"{chance.choice(SENTENCES).format(noun)}\n" for noun in nouns)
        (folder / "pages" / f"{number}.txt").write_text(f"{text}This is page {number}.\n")
    write_dictd(folder / "known", "freedict-eng-deu", ["ship <n>\nSchiff"])
    write_bert(folder / "model")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("THESAURUS_CACHE", str(folder / "cache"))
        for _, *words in map(shlex.split, blocks("sh")[0].splitlines()):
            local = ["--from", "known", "--encoder", "model"] * (words[0] == "enrich")
            result = run(*words, *local, *["--jobs", 1] * (words[0] != "export"))
            assert result.exit_code == 0, result.output
    return folder


@pytest.fixture
def site_db(site, tmp_path):
    """A copy in whose vectors only the words of ALIKE mean alike."""
    db = shutil.copy(site / "site.db", tmp_path)
    lemmas, pos = zip(
        *query(db, "SELECT word, pos FROM words WHERE word NOT LIKE '% %'"), strict=True
    )
    for word, text in zip(lemmas, cued("en", lemmas, pos), strict=True):
        vector = 127 * np.eye(64, dtype=np.int8)[lemmas.index(ALIKE.get(word, word))]
        query(db, "REPLACE INTO vector VALUES ('en', ?, ?)", text, vector.tobytes())
    query(db, "DELETE FROM synonym")
    return db


def rules(db, folder, **options):
    """Each input's outputs and their weights, as Lucene reads them."""
    path, found = folder / "synonyms.txt", defaultdict(dict)
    write(db, path, **options)
    for term, output in (line.split("\t") for line in lucene("rules", path)):
        other, _, weight = output.partition("|")
        if other != term:
            found[term][other] = float(weight or 1)
    return found


def ranked(folder, chains, queries, documents):
    (folder / "documents").write_text("".join(f"{text}\n" for text in documents), "utf-8")
    arguments = folder / "synonyms.txt", *chains, folder / "documents"
    answers = lucene("rank", *arguments, stdin="".join(f"{text}\n" for text in queries))
    return [[documents[int(number) - 1] for number in answer.split()] for answer in answers]


@pytest.mark.parametrize("chains", [solr_chains, elasticsearch_chains])
def test_the_walk_through_finds_irregular_forms(site, chains):
    documents = ["She buys it", "One child", "They bought it"]
    found = ranked(site, chains(), ["bought", "buying", "children"], documents)
    buying = {"She buys it", "They bought it"}
    assert set(found[0]) == buying
    assert set(found[1]) == buying or chains is solr_chains  # the text lacks that form
    assert found[2] == ["One child"]


def test_related_words_mean_alike_and_share_documents(site_db, tmp_path):
    found = rules(site_db, tmp_path, weights=True)
    assert next(iter(found["physician"])) == "doctor"
    assert 0.5 < found["physician"]["doctor"] < 1
    assert found["physician"]["doctor"] > 2 * found["physician"].get("nurse", 0)
    assert found["physician"].get("judge", 0) < 0.3
    assert "ship" not in found["physician"]
    assert "physician" not in rules(site_db, tmp_path)


def test_a_weight_ranks_the_word_as_typed_first(site_db, tmp_path):
    write(site_db, tmp_path / "synonyms.txt", weights=True)
    documents = ["A doctor came", "A physician came", "A ship came", "A 0.75 came"]
    found = ranked(tmp_path, solr_chains(), ["physician", "doctor"], documents)
    assert found == [documents[1::-1], documents[:2]]
    assert set(*ranked(tmp_path, elasticsearch_chains(), ["doctor"], documents)) == {*documents[:2]}


def test_weighted_rules_obey_decisions_and_filters(site_db, tmp_path):
    decide(site_db, False, ("doctor", "physician"), lang="en", pos="NOUN")
    decide(site_db, True, ("ship", "cargo-boat|x"), lang="en", pos="NOUN")
    set_synonyms(site_db, "barn", {"shed": 1, "farm building": 1})
    found = rules(site_db, tmp_path, weights=True)
    assert not any({"doctor", "physician"} <= {word, *others} for word, others in found.items())
    assert found["ship"]["cargo boat x"] == 1
    assert found["barn"]["shed"] == 0.3
    assert "farm building" not in found["barn"]
    assert [*rules(site_db, tmp_path, weights=True, top=1)["vessel"]] == ["ship"]
    assert "vessel" not in rules(site_db, tmp_path, weights=True, pos="VERB")
    accepted = rules(site_db, tmp_path, weights=True, accepted_only=True)
    assert {*accepted} == {"ship", "cargo boat x"}


def test_without_an_encoder_only_words_that_start_alike_are_related(site_db, tmp_path):
    Builder(site_db, jobs=1).remove("encoder")
    found = rules(site_db, tmp_path, weights=True)
    assert [*found["electron"]] == ["electricity"]
    assert "doctor" not in found
    assert "thesaurus enrich" in str(write(site_db, tmp_path / "synonyms.txt", weights=True))


def test_a_shipped_file_gives_its_synonyms_and_forms(demo_db, tmp_path):
    shipped = export(demo_db, tmp_path / "shipped.db").files[0]
    found = rules(shipped, tmp_path, weights=True, lang="en", min_score=0.5)
    assert 0 < found["begin"]["start"] == found["began"]["start"] < found["began"]["begin"] == 1
    assert "no documents" in str(write(shipped, tmp_path / "synonyms.txt", weights=True))


def test_source_keeps_other_documents_out(site_db, tmp_path):
    lines = (f"The dentist met the {noun} in {n}.\n" for n in range(6) for noun in ("men", "nurse"))
    (tmp_path / "client.txt").write_text("".join(lines))
    Builder(site_db, jobs=1).remove("encoder")
    Builder(site_db, jobs=1).add(tmp_path / "client.txt", langs="en")
    assert "men" in rules(site_db, tmp_path, weights=True)
    found = rules(site_db, tmp_path, weights=True, source="pages")
    assert "electron" in found
    assert not {"men", "met", "dentist"} & {*found}


def test_forms_are_spelt_as_in_the_text_and_stand_for_one_word(db, tmp_path):
    assert "fahren" in rules(db, tmp_path, lang="de")["fährt"]
    assert "begin" in rules(db, tmp_path, lang="en")["began"]
    set_synonyms(db, "began", {})
    query(db, "UPDATE form SET count = 1 WHERE key = 'began'")
    found = rules(db, tmp_path, lang="en")
    assert "begin" not in found["began"]
    assert "began" not in found["begin"]


def test_full_weight_is_not_for_doubtful_pairs_or_unwritten_phrases(db, tmp_path):
    scores = {"couch": 0.9, "settee": 0.8, "soft seat": 0.9, "day bed": 0.9}
    set_synonyms(db, "sofa", scores, frequencies={"soft seat": 0})
    query(db, "UPDATE synonym SET support = 0")
    assert {*rules(db, tmp_path, lang="en")["sofa"]} == {"couch", "day bed"}
    assert {*rules(db, tmp_path, lang="en", weights=True)["sofa"]} == {"couch", "settee"}


def test_weights_are_only_for_solr(db, tmp_path):
    with pytest.raises(ThesaurusError, match="--weights is only for solr"):
        export(db, tmp_path / "out.tsv", weights=True)


@given(st.integers(0, 30), st.integers(1, 40), st.floats(0, 0.5), st.booleans())
def test_any_counts_give_a_few_weighted_others(words, documents, density, has_encoder):
    chance = np.random.default_rng(words)
    counts = csr_array((chance.random((words, documents)) < density).astype(np.float32))
    encoded = unit(chance.integers(-1, 2, (words, 4))) if has_encoder else None
    found = list(search.related([f"stem-{n}" for n in range(words)], counts, encoded))
    assert all(a != b and search.LEAST_WEIGHT <= weight < 1 for a, b, weight in found)
    assert np.bincount([a for a, _, _ in found], minlength=1).max() <= search.RELATED


def test_solr_rules_keep_to_the_dominant_part_of_speech(db, tmp_path):
    set_synonyms(db, "light", {"lamp": 0.9}, frequencies={"light": 20})
    set_synonyms(db, "lamp", {"light": 0.9})
    set_synonyms(db, "light", {"airy": 0.9, "fair": 0.8}, pos="ADJ", frequencies={"light": 30})
    decide(db, False, ("light", "fair"), lang="en", pos="NOUN")
    decide(db, True, ("light", "ignite"), lang="en", pos="VERB")
    write(db, tmp_path / "out.txt", lang="en", min_score=0.5)
    found = synonyms(tmp_path / "out.txt")
    assert found["light"] == {"airy", "ignite"}
    assert not found["lamp"]


SEARCHES = {
    ("begin", "The meeting started late"): True,
    ("to begin the work", "Work starts today"): True,
    ("begin work", "Work begins today"): True,
    ("begin work", "They embarked on their work"): True,
    ("begin work", "The meeting started late"): False,
    ("activate", "She turned on the radio"): True,
    ("activate", "She turned away"): False,
    ("make a decision", "They are making decisions"): True,
    ("begin", "Lunch is at noon"): False,
}
STEMMED_RULES = {
    ("beginning", "The meeting started late"): True,
    ("turning on the radio", "Radio activated"): True,
}


@pytest.mark.parametrize(
    ("chains", "searches"),
    [(elasticsearch_chains, SEARCHES | STEMMED_RULES), (solr_chains, SEARCHES)],
    ids=["elasticsearch", "solr"],
)
@pytest.mark.parametrize("weights", [False, True])
def test_analyser_chain_in_lucene(db, tmp_path, chains, searches, weights):
    pairs = ("begin", "start"), ("begin", "embark on"), ("activate", "turn on"), ("exist", "be")
    decide(db, True, *pairs, lang="en")
    write(db, tmp_path / "synonyms.txt", lang="en", min_score=1, weights=weights)
    asked = "".join(f"{words}\t{document}\n" for words, document in searches)
    answers = lucene("search", tmp_path / "synonyms.txt", *chains(), stdin=asked)
    assert dict(zip(searches, map(json.loads, answers), strict=True)) == searches
