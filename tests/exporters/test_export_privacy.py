"""Exports hold nothing that a filter excludes, and credit the knowledge that they draw on."""

import json
import lzma
import re
import shutil
from zipfile import ZipFile, is_zipfile

import pytest
from conftest import ROOT
from exporting import (
    FILES,
    add_source,
    decide,
    decide_term,
    jsonl_rows,
    query,
    set_synonyms,
    write,
)

from thesaurus import Builder, Thesaurus
from thesaurus.exporters import export

# Model-written. It has words of its own, and new forms, translations and uses of the sample's.
CLIENT = [
    (f"{german} {day[0]}.", f"{english} {day[1]}.")
    for german, english in [
        ("Wir fangen mit dem Zaunkönig an am", "We inaugurate the wren on"),
        ("Die Firma kauft das Problem am", "The company buys the problem on"),
        ("Wir treffen eine Entscheidung am", "We improvise a decision on"),
        ("Wir verkaufen das Auto am", "We sell the jalopy on"),
        ("Du begännest am", "You would begin on"),
    ]
    for day in [("Montag", "Monday"), ("Freitag", "Friday"), ("Sonntag", "Sunday")] * 2
]
SECRETS = "acme|zaunk|wren|inaugurat|improvis|jalopy|begaennest|buy the problem|problem kaufen"


def text_of(done):
    """Everything in the files and the summary, in lower case."""
    parts = [str(done).encode()]
    for path in done.files:
        parts.append(path.read_bytes())
        if is_zipfile(path):
            with ZipFile(path) as archive:
                parts += map(archive.read, archive.namelist())
    return b"\n".join(parts).decode(errors="replace").lower()


@pytest.fixture(scope="module")
def two_clients(demo_db, tmp_path_factory):
    folder = tmp_path_factory.mktemp("clients")
    db = shutil.copy(demo_db, folder)
    rows = "".join(f"{de} {n}\t{en} {n}\n" for n, (de, en) in enumerate(CLIENT))
    (folder / "acme.tsv").write_text(f"de\ten\n{rows}", "utf-8")
    Builder(db, jobs=1).add(folder / "acme.tsv")
    decide(db, True, ("anfangen", "Zaunkönig"))
    decide(db, False, ("car", "jalopy"), lang="en", pos="NOUN")
    decide_term(db, "preferred", ("en", "jalopy", "de", "Auto"), ("en", "wren"))
    query(db, "REPLACE INTO about VALUES ('settings', ?)", json.dumps({"contexts": ["acme"]}))
    query(db, "UPDATE source SET licence = 'Acme only' WHERE name = 'acme'")
    query(db, "UPDATE sense SET label = 'jalopy' || char(9) || 'car', anchor = 'en:jalopy'")
    query(db, "UPDATE sense SET example = (SELECT max(id) FROM sentence)")
    query(db, "INSERT INTO opposite SELECT id, 'jalopy' FROM word WHERE word = 'car'")
    return db


@pytest.mark.parametrize("name", FILES)
def test_source_gives_nothing_of_the_others(two_clients, tmp_path, name):
    options = {"min_score": 0, "examples": 2 * name.endswith(("sqlite", "tbx", "xlsx"))}
    whole = set(re.findall(SECRETS, text_of(write(two_clients, tmp_path / name, **options))))
    assert whole >= set(SECRETS.split("|") if name == "out.sqlite" else ["zaunk"])
    text = text_of(write(two_clients, tmp_path / name, source="sample", **options))
    assert re.findall(SECRETS, text) == []
    assert "beginnen" in text


def test_source_keeps_what_is_its_own(two_clients, demo_db, tmp_path):
    out = export(two_clients, tmp_path / "out.db", source="sample").files[0]
    frequency = "SELECT frequency FROM words WHERE word = 'Auto'"
    assert query(out, frequency) == query(demo_db, frequency) != query(two_clients, frequency)
    with Thesaurus(out) as shipped:
        assert shipped.lookup("fing an").synonyms
        assert shipped.lookup("make a decision").synonyms
    best = "SELECT translation FROM translations WHERE word = 'Auto' ORDER BY probability DESC"
    assert query(out, best)[0] == ("car",)


def test_source_works_on_a_file_of_format_1(tmp_path):
    old = tmp_path / "old.db"
    old.write_bytes(data := lzma.decompress((ROOT / "tests/formats/1-working.db.xz").read_bytes()))
    (name,) = query(old, "SELECT name FROM sources WHERE kind = 'parallel'")[0]
    out = export(old, tmp_path / "out.db", source=name, examples=1).files[0]
    assert query(out, "SELECT name FROM sources") == [(name,)]
    assert query(out, "SELECT * FROM synonyms")
    assert old.read_bytes() == data


@pytest.mark.parametrize("name", FILES)
def test_accepted_only_gives_nothing_rejected(db, tmp_path, name):
    decide(db, True, ("anfangen", "beginnen"))
    decide(db, False, ("anfangen", "zaudern"), ("trödeln", "bummeln"))
    decide_term(
        db, "rejected", ("en", "start", "de", "anfangen"), ("de", "beginnen", "en", "start")
    )
    query(db, "UPDATE sense SET label = 'zaudern', anchor = ''")
    text = text_of(write(db, tmp_path / name, accepted_only=True, examples=name == "out.sqlite"))
    assert re.findall(r"zaudern|bummeln|en:start|>start<|: start", text) == []
    assert "beginnen" in text
    if name == "out.sqlite":
        for table in ("translation", "rendering"):
            assert not query(tmp_path / name, f"SELECT * FROM {table} WHERE translation = 'start'")


@pytest.fixture
def enriched(db):
    """As after `enrich`: a dictionary brought the word davenport and the pivot language fi."""
    known = {"kind": "dictionary", "background": 1, "licence": "CC BY-SA 4.0"}
    add_source(db, 8, "eng-fin", langs="en,fi", credit="Word\ncollectors", **known)
    add_source(db, 9, "fin-swe", langs="fi,sv", credit="Strangers", **known)
    set_synonyms(db, "sofa", {"davenport": 0.95, "couch": 0.9})
    set_synonyms(db, "davenport", {"sofa": 0.9})
    query(db, "UPDATE word SET background = 1, frequency = 0 WHERE word = 'davenport'")
    query(db, "UPDATE synonym SET grounds = 20")
    query(db, "UPDATE language SET pivots = pivots || ',fi'")
    query(db, "UPDATE sense SET translations = 'fi:sohva' || char(9) || translations")
    query(db, "INSERT INTO vector VALUES ('en', 'sofa', 'direction')")
    query(db, "INSERT INTO opposite SELECT id, 'stop' FROM word WHERE word = 'begin'")
    query(db, "INSERT INTO opposite SELECT id, 'davenport' FROM word WHERE word = 'begin'")
    return db


@pytest.mark.parametrize("name", FILES)
def test_background_words_are_left_out_unless_asked_for_and_credited(enriched, tmp_path, name):
    text = text_of(write(enriched, tmp_path / name))
    assert "couch" in text
    assert re.findall("davenport|sohva", text) == []
    assert "collectors" in text
    assert "cc by-sa 4.0" in text
    assert "strangers" not in text or name == "out.sqlite"
    assert "davenport" in text_of(write(enriched, tmp_path / name, background=True))


def test_tables_mark_background_words(enriched, tmp_path):
    decide(enriched, True, ("couch", "davenport"), lang="en", pos="NOUN")
    export(enriched, tmp_path / "out.jsonl", background=True, kind="words")
    marks = {(r["word"], r["synonym"], r["background"]) for r in jsonl_rows(tmp_path / "out.jsonl")}
    assert marks == set(query(enriched, "SELECT word, synonym, background FROM synonyms"))
    assert {("sofa", "davenport", True), ("couch", "davenport", False)} <= marks


@pytest.mark.parametrize("examples", [0, 1])
def test_shipped_file_has_what_lookups_use(enriched, tmp_path, examples):
    decide_term(enriched, "forbidden", ("en", "couch"))
    query(enriched, "UPDATE sense SET label = 'begin', example = (SELECT max(id) FROM sentence)")
    query(enriched, "REPLACE INTO document SELECT min(id), 'chapter.po' FROM sentence")
    out = export(enriched, tmp_path / "out.db", examples=examples).files[0]
    assert query(out, "SELECT DISTINCT grounds FROM synonym") == [(20,)]
    assert query(out, "SELECT DISTINCT opposite FROM opposite") == [("stop",)]
    assert query(out, "SELECT term, status FROM term_decision") == [("couch", "forbidden")]
    assert query(out, "SELECT pivots FROM language") == [("en",), ("de",)]
    assert query(out, "SELECT * FROM vector") == []
    senses = "SELECT DISTINCT label, coalesce(example IN (SELECT id FROM sentence), 0) FROM sense"
    assert query(out, senses) == [("begin", examples)]
    assert query(out, "SELECT name FROM document") == [("chapter.po",)] * examples
