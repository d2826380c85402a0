import pytest
from helpers import PAIRS, execute, public_rows, query, run, write_pair

from thesaurus import Builder, Thesaurus
from thesaurus.pipeline import read
from thesaurus.store.write import sources

ORIGINS = (
    "SELECT first, second, unit, name FROM sentence LEFT JOIN document ON first_sentence = id"
    " ORDER BY id"
)


def test_an_interrupted_run_changes_nothing_and_goes_on(db, monkeypatch):
    execute(db, "UPDATE source SET rules = json_set(rules, '$.de', 0)")
    with Thesaurus(db) as thesaurus:
        thesaurus.reject("anfangen", "starten")
    before, save = (public_rows(db), query(db, ORIGINS)), sources.save_shard

    def save_one(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(read, "SHARD_CHARACTERS", 20_000)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(sources, "save_shard", save_one)
        Builder(db, jobs=1).reannotate()
    assert public_rows(db) == before[0]
    [again] = Builder(db, jobs=1).reannotate()
    assert 0 < again.parsed < len(PAIRS)
    assert query(db, "SELECT first, second, unit FROM sentence") == [row[:3] for row in before[1]]
    assert public_rows(db)["sources"] == before[0]["sources"]
    assert public_rows(db)["collocations"] == before[0]["collocations"]
    assert query(db, "SELECT count(*) FROM undo") == [(1,)]
    assert "Nothing to do" in run("reannotate", db).stdout


def test_older_annotations_are_not_reused(db, tmp_path):
    execute(db, "UPDATE source SET rules = json_set(rules, '$.de', 0)")
    assert (
        Builder(db, jobs=1).add(*write_pair(tmp_path, "part", PAIRS[:9]), score=False).parsed == 9
    )


def test_a_model_that_has_come_is_used_and_one_that_has_gone_is_not_missed(tmp_path, monkeypatch):
    files = write_pair(tmp_path, "c", [("Hunde jagen Katzen", "dogs chase cats")] * 3)
    (tmp_path / "c.links").write_text("0-2 1-1 2-0\n" * 3)
    builder = Builder(tmp_path / "c.db", jobs=1)
    cat = "SELECT pos, translation, count FROM translations WHERE word = 'cat'"
    with monkeypatch.context() as patch:
        patch.setenv("THESAURUS_MODEL_EN", "none")
        builder.add(*files, links=tmp_path / "c.links")
    assert query(builder.path, cat)[0][0] == "X"
    origins = query(builder.path, ORIGINS)
    assert [added.name for added in builder.reannotate()] == ["c"]
    assert query(builder.path, cat) == [("NOUN", "Hund", 3)]
    assert query(builder.path, ORIGINS) == origins
    monkeypatch.setenv("THESAURUS_MODEL_EN", "none")
    assert "Leaving 'c' as it is" in run("reannotate", builder.path).stderr
