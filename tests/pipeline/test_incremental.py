import random
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from helpers import PAIRS, execute, public_rows, query, write_pair

from thesaurus import Builder, Thesaurus, ThesaurusError
from thesaurus.pipeline import read

SECRET = [
    ("Der Quastenflosser beginnt die Geheimverhandlung.", "The coelacanth starts the xylophone.")
] * 4


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(read, "SHARD_CHARACTERS", 6000)


def build(path, parts, jobs=1, **options):
    for name, pairs in parts.items():
        Builder(path, jobs=jobs).add(*write_pair(path.parent, name, pairs), **options)
    return path


def test_adding_then_removing_leaves_the_rows_and_none_of_the_text(db):
    before = public_rows(db)
    build(db, {"client": SECRET + PAIRS[:50]})
    assert b"Quastenflosser" in db.read_bytes()
    with closing(sqlite3.connect(db)) as idle_reader:
        idle_reader.execute("SELECT * FROM sources").fetchall()
        Builder(db).remove("client")
        held = b"".join(path.read_bytes() for path in db.parent.glob(f"{db.name}*")).lower()
    for trace in (b"quastenflosser", b"coelacanth", b"xylophone", b"client"):
        assert trace not in held
    assert public_rows(db) == before
    for table in ("sentence", "shard", "shard_links", "tally", "usage", "rendering"):
        column = "id >> 32" if table == "sentence" else "source_id"
        assert query(db, f"SELECT DISTINCT {column} FROM {table}") == [(1,)]


def test_removing_the_last_source_leaves_an_empty_thesaurus(db):
    Builder(db).remove("sample")
    assert not any(public_rows(db).values())
    with pytest.raises(ThesaurusError, match="no source named 'sample'"):
        Builder(db).remove("sample")


def test_a_setting_never_blocks_a_removal(db):
    build(db, {"client": SECRET})
    Builder(db).score(contexts="client")
    Builder(db).remove("client")
    assert b"client" not in db.read_bytes()


def test_rebuild_forgets_the_order_and_the_removed(tmp_path, small_shards):
    a, b, c = PAIRS[0::3], PAIRS[1::3], PAIRS[2::3]
    first = build(tmp_path / "1.db", {"a": a, "b": b}, score=False)
    second = build(tmp_path / "2.db", {"c": c, "b": b, "a": a}, score=False)
    Builder(second).remove("c")
    for path in (first, second):
        Builder(path, jobs=1).rebuild()
    assert public_rows(first) == public_rows(second)
    assert public_rows(first)["synonyms"]


def test_results_do_not_depend_on_jobs(tmp_path, small_shards):
    paths = [build(tmp_path / f"{jobs}.db", {"all": PAIRS}, jobs) for jobs in (1, 3)]
    assert query(paths[0], "SELECT count(*) > 5 FROM shard") == [(1,)]
    assert public_rows(paths[0]) == public_rows(paths[1])


def test_replacing_parses_only_what_is_new(tmp_path, small_shards):
    changed = SECRET[:1] + random.Random(1).sample(PAIRS, 400) + SECRET[:1]
    path = build(tmp_path / "old.db", {"memory": [("Alter Ballast.", "Old ballast."), *PAIRS]})
    added = Builder(path, jobs=1).add(*write_pair(tmp_path, "memory", changed), replace=True)
    assert (added.sentences, added.parsed) == (402, 2)
    assert public_rows(path) == public_rows(build(tmp_path / "fresh.db", {"memory": changed}))
    assert b"Ballast" not in path.read_bytes()


def test_replacing_with_another_sources_content_loses_nothing(db):
    before = public_rows(build(db, {"client": SECRET}))
    with pytest.raises(ThesaurusError, match="already in"):
        build(db, {"client": PAIRS}, replace=True)
    assert public_rows(db) == before


@pytest.mark.parametrize("seed", range(3))
def test_given_their_links_counts_add_up_across_sources(tmp_path, seed):
    generator = random.Random(seed)
    pairs = generator.sample(PAIRS, 120)
    links = [
        " ".join(f"{i}-{generator.randrange(len(en.split()))}" for i in range(len(de.split())))
        for de, en in pairs
    ]
    cut = generator.randrange(10, 110)

    def counts(name, span):
        (tmp_path / "links").write_text("\n".join(links[span]) + "\n")
        path = build(
            tmp_path / f"{name}.db", {f"from{span.start}": pairs[span]}, links=tmp_path / "links"
        )
        rows = query(
            path, "SELECT word, pos, translation, count FROM translations WHERE word NOT LIKE '% %'"
        )
        return Counter({tuple(key): count for *key, count in rows})

    first, second = counts("first", slice(0, cut)), counts("second", slice(cut, None))
    assert first + second == counts("whole", slice(0, None)) == counts("first", slice(cut, None))
    assert len(first) > 10


def test_a_removed_source_leaves_the_history_the_runs_and_the_recipes(db, tmp_path):
    write_pair(tmp_path, "client", SECRET)
    (tmp_path / "r.toml").write_text('[[sources]]\nfiles = ["client.de", "client.en"]')
    Builder(db, jobs=1).build(tmp_path / "r.toml")
    (tmp_path / "gold.tsv").write_text("word\tsynonym\nanfangen\tbeginnen\n")
    Builder(db, jobs=1).evaluate(tmp_path / "gold.tsv", settings={"contexts": "client,sample"})
    with Thesaurus(db) as thesaurus:
        thesaurus.accept("coelacanth", "car")
        thesaurus.forget("coelacanth", "car")
    Builder(db, jobs=1).remove("client")
    assert b"coelacanth" not in db.read_bytes() and b"client" not in db.read_bytes()


def test_a_glossarys_statuses_come_and_go_with_it(db, tmp_path):
    def add(name, *rows):
        (path := tmp_path / f"{name}.csv").write_text("\n".join(["en,de,status", *rows]))
        Builder(db, jobs=1).add(path, score=False)

    def statuses():
        return dict(query(db, "SELECT term, status FROM term_decision WHERE lang = 'de'"))

    own = "1, 'de', 'Wagen', 'en', 'automobile', 'preferred', NULL"
    execute(db, f"INSERT INTO term_decision VALUES ({own})")
    add("old", "automobile,Karre,forbidden", "automobile,Wagen,forbidden")
    add("new", "automobile,Karre,forbidden", "automobile,Auto,preferred")
    assert statuses() == {"Karre": "forbidden", "Wagen": "preferred", "Auto": "preferred"}
    Builder(db, jobs=1).remove("new")
    assert statuses() == {"Karre": "forbidden", "Wagen": "preferred"}
    Builder(db, jobs=1).remove("old")
    assert statuses() == {"Wagen": "preferred"}
