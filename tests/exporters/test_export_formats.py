"""Each export is loaded by the program that it is meant for."""

import logging
import shutil
import sys
from importlib.util import find_spec
from itertools import product

import pytest
from conftest import require
from exporting import (
    CONSUMERS,
    GROUPED,
    READERS,
    decide,
    graph,
    groups,
    query,
    run,
    set_synonyms,
    synonyms,
    tbx_units,
    tsv_rows,
    write,
)  # fmt: skip
from hypothesis import example, given, settings
from hypothesis import strategies as st
from lxml import etree

from thesaurus import Builder
from thesaurus.data.cells import unguarded
from thesaurus.exporters import formats, mythes

AWKWARD = [
    'say "so"', '"', "it's", "a, b", "a|b", "a => b", "a=>b", "a==>b", "#tag", "c#", "=SUM(1)",
    "+1", "-ism", "@home", "<b>", "a & b", "]]>", "a\\b", "end\\", "\\,", "tab\there", "two\nlines",
    "cr\rlf", "nul\0", "bell\a", "nel\x85x", "ls\u2028x", "\ufffe", " edge", "开始", "😀",
    "a😀", "€", "İstanbul", "..", "%41", "x" * 187, "y" * 188, "\U0001e922", "〆", "\u1369",
]  # fmt: skip
TERMS = st.lists(st.sampled_from(AWKWARD) | st.text(min_size=1), min_size=1, max_size=3).map(
    "".join
)
ALWAYS_KEPT = {'say "so"', "a, b", "a => b", "#tag", "<b>", "a\\b", "end\\", "开始", "a😀"}


@pytest.mark.parametrize("name", READERS)
def test_consumer_finds_words_and_collocations_and_obeys_decisions(db, tmp_path, name):
    decide(db, True, ("anfangen", "loslegen"))
    decide(db, False, ("Auto", "Wagen"), pos="NOUN")
    decide(db, False, (("lösen", "Problem"), ("beheben", "Problem")), pos="verb-object")
    done = write(db, tmp_path / name, lang="de", min_score=0)
    found = synonyms(tmp_path / name)
    assert {"beginnen", "loslegen"} <= found["anfangen"]
    assert "eine Entscheidung fällen" in found["eine entscheidung treffen"]
    assert "Wagen" not in found["auto"]
    assert "ein Problem beheben" not in found["das problem lösen"]
    assert "begin" not in found
    assert done.written > 100


@pytest.mark.parametrize("name", READERS)
@settings(max_examples=8)
@example(terms=AWKWARD)
@given(terms=st.lists(TERMS, min_size=30, max_size=60, unique_by=str.lower))
def test_awkward_term_comes_back_or_is_counted(demo_db, tmp_path_factory, name, terms):
    folder = tmp_path_factory.mktemp("awkward")
    db = shutil.copy(demo_db, folder)
    pairs = [(f"plainword{i}", term) for i, term in enumerate(terms)]
    decide(db, True, *pairs)
    done = write(db, folder / name, accepted_only=True)

    fold = str.lower if name == "out.dat" else str
    expected = {(fold(a), b) for pair in pairs for a, b in (pair, pair[::-1])}
    found = {(word, other) for word, *others in groups(folder / name) for other in others}
    assert found <= expected
    assert len(found) == done.written == len(expected) - sum(done.left_out.values())
    assert ALWAYS_KEPT & set(terms) <= {other for _, other in found}
    if name in ("out.sqlite", "out.jsonl"):
        assert found == expected


@pytest.mark.parametrize("name", GROUPED)
def test_rejected_pair_never_shares_a_group(db, tmp_path, name):
    set_synonyms(db, "sofa", {"couch": 0.9, "bench": 0.8, "settee": 0.7})
    decide(db, False, ("couch", "bench"), ("divan", "ottoman"), lang="en", pos="NOUN")
    decide(db, True, ("sofa", "divan"), ("sofa", "ottoman"), lang="en", pos="NOUN")
    done = write(db, tmp_path / name, lang="en", min_score=0.5)
    found = [set(group) for group in groups(tmp_path / name) if group[0] == "sofa"]
    assert not any({"couch", "bench"} <= group or {"divan", "ottoman"} <= group for group in found)
    assert set().union(*found) == {"sofa", "couch", "settee", "divan", "ottoman"}
    assert done.left_out["it would have put a rejected pair into one group"] == 1


@pytest.mark.parametrize("name", GROUPED)
def test_pairs_are_not_chained_and_weak_ones_are_left_by_default(db, tmp_path, name):
    least = formats.STRICT_WORD_SCORE
    set_synonyms(db, "sofa", {"couch": least, "bench": least - 0.001})
    set_synonyms(db, "couch", {"settee": 1})
    write(db, tmp_path / name, lang="en")
    assert synonyms(tmp_path / name)["sofa"] == {"couch"}


@pytest.mark.parametrize("name", ["out.tsv", "out.xlsx"])
def test_libreoffice_reads_every_cell_as_it_was(db, tmp_path, name):
    require(shutil.which("soffice"), "LibreOffice Calc (.ci/install-consumers)")
    decide(db, True, *((f"word{i}", term) for i, term in enumerate(AWKWARD) if term != ".."))
    write(db, tmp_path / name, accepted_only=True)
    filters = ["--infilter=CSV:9,34,76"] if name == "out.tsv" else []
    run(
        "soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless",
        *filters, "--convert-to", "fods", name, cwd=tmp_path,
    )  # fmt: skip
    sheet = etree.parse(tmp_path / "out.fods")
    assert not sheet.xpath("//@*[local-name() = 'formula']")
    cells = {"".join(cell.itertext()).strip() for cell in sheet.iter("{*}table-cell")}
    if name == "out.tsv":
        assert cells >= {row["word"] for row in tsv_rows(tmp_path / name)}
    assert {*map(unguarded, cells)} >= ALWAYS_KEPT | {"=SUM(1)", "+1", "@home"}


def test_mythes_merges_entries_and_splits_long_meanings(db, tmp_path):
    many = [f"{i:03}{'ä' * 90}" for i in range(200)]
    decide(db, True, *(("essen", word) for word in many))
    decide(db, True, ("Essen", "Mahlzeit"), pos="NOUN")
    write(db, tmp_path / "out.dat", accepted_only=True)
    assert synonyms(tmp_path / "out.dat")["essen"] == {"Mahlzeit", *many}
    assert max(map(len, (tmp_path / "out.dat").read_bytes().split(b"\n"))) <= mythes.DATA_LINE_BYTES


def test_tbx_translates_each_sense(db, tmp_path):
    write(db, tmp_path / "out.tbx", lang="de", min_score=0)
    unit = next(unit for unit in tbx_units(tmp_path / "out.tbx") if unit.source == "anfangen")
    assert {"begin", "start"} <= {term.text for term in unit.get_target_terms()}
    assert unit.getnotes("pos") == "verb"

    decide(db, False, ("begin", "start"), lang="en")
    write(db, tmp_path / "out.tbx", lang="de", min_score=0)
    for unit in tbx_units(tmp_path / "out.tbx"):
        assert not {"begin", "start"} <= {term.text for term in unit.get_target_terms()}


def test_entries_with_the_same_lemmas_have_their_own_ids(db, tmp_path):
    ((twin,),) = query(
        db, "INSERT INTO word VALUES (NULL, 'en', 'sharply', 'ADJ', 3, 0) RETURNING id"
    )
    ((collocation,),) = query(
        db,
        """INSERT INTO collocation SELECT NULL, relation, head_id, ?, text, 3, 5, 5, 0
        FROM collocation WHERE text = 'rise sharply' RETURNING id""",
        twin,
    )
    query(
        db,
        """INSERT INTO collocation_synonym SELECT ?, 1, id, 900000
        FROM collocation WHERE text = 'rise steeply'""",
        collocation,
    )
    write(db, tmp_path / "out.tbx", lang="en", min_score=0)
    units = tbx_units(tmp_path / "out.tbx")
    assert [unit.source for unit in units].count("rise sharply") == 2
    assert len({unit.getid() for unit in units}) == len(units)


def test_wordnet_validates_and_has_scores(db, tmp_path):
    set_synonyms(db, "sofa", {"couch": 0.875})
    out = tmp_path / "out.xml"
    write(db, out, min_score=0, title='Our <"2nd"> list')
    assert run(sys.executable, "-m", "wn", "--dir", tmp_path, "validate", out).count("passed") == 2
    scores = etree.parse(out).xpath("//*[Lemma/@writtenForm = 'couch']/Sense/@confidenceScore")
    assert scores == ["0.875"]


def test_skos_meets_the_integrity_conditions(db, tmp_path, caplog):
    require(find_spec("pyshacl") and find_spec("skosify"), "pyshacl and skosify")
    import pyshacl
    import skosify
    from rdflib import SKOS
    from rdflib.compare import isomorphic

    decide(db, True, ("anfangen", "loslegen"), ("anfangen", "anfangen"))
    for name in ("out.ttl", "out.rdf", "out.jsonld"):
        write(db, tmp_path / name, pos="VERB", min_score=0, licence="https://example.org/licence")
    rdf, shapes = graph(tmp_path / "out.ttl"), graph(CONSUMERS / "skos-shapes.ttl")
    assert all(isomorphic(rdf, graph(tmp_path / name)) for name in ("out.rdf", "out.jsonld"))
    conforms, _, report = pyshacl.validate(rdf, shacl_graph=shapes)
    assert conforms, report

    with caplog.at_level(logging.WARNING):
        skosify.skosify(str(tmp_path / "out.ttl"))
    # Senses of one word share a prefLabel, which SKOS allows.
    assert [m for m in caplog.messages if "same prefLabel" not in m] == []

    concept = next(rdf.objects(None, SKOS.hasTopConcept))
    rdf.add((concept, SKOS.altLabel, rdf.value(concept, SKOS.prefLabel)))
    assert not pyshacl.validate(rdf, shacl_graph=shapes)[0]


def test_concept_keeps_its_uri_when_a_source_is_added(db, tmp_path):
    def concept():
        write(db, tmp_path / "out.ttl", lang="de", min_score=0, base_uri="https://example.org/w")
        (row,) = graph(tmp_path / "out.ttl").query(
            "SELECT ?c { ?c skos:prefLabel 'anfangen'@de; skos:altLabel 'beginnen'@de }"
        )
        sense = """SELECT w.id, translations FROM sense JOIN word w ON id = word_id
            WHERE word = 'anfangen' AND translations LIKE '%en:begin%'"""
        ((word_id, translations),) = query(db, sense)
        return str(row.c), word_id, translations.split("\t")[0]

    uri, word_id, commonest = concept()
    verb = "start" if commonest == "en:begin" else "begin"
    days = [("Montag", "Monday"), ("Dienstag", "Tuesday"), ("Freitag", "Friday")]
    modals = [("wollen", "want to"), ("müssen", "must"), ("können", "can"), ("werden", "will")]
    rows = [
        f"Wir {modal[0]} am {day[0]} anfangen.\tWe {modal[1]} {verb} on {day[1]}.\n"
        for day, modal in product(days, modals)
    ]
    rows.append("Der Aal schwimmt.\tThe eel swims.\n")
    (tmp_path / "more.tsv").write_text("de\ten\n" + "".join(rows), "utf-8")
    Builder(db, jobs=1).add(tmp_path / "more.tsv")

    new_uri, new_id, new_commonest = concept()
    assert new_id != word_id
    assert new_commonest != commonest
    assert new_uri == uri
    assert uri.startswith("https://example.org/w/de-")
