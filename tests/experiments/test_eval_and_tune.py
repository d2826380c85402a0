import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import asdict
from itertools import permutations

import lxml.html
import pytest
from click.testing import CliRunner

from thesaurus import Builder, Progress, ThesaurusError
from thesaurus.__main__ import main
from thesaurus.experiments import tune
from thesaurus.settings import Settings
from thesaurus.store import file
from thesaurus.store.write import runs

# All gold here is model-written.
SYNSETS = {
    ("de", "VERB"): "anfangen beginnen starten, bekommen erhalten, benutzen verwenden, kaufen "
    "erwerben, erlauben gestatten, schicken senden, prüfen untersuchen, hüpfen springen",
    ("de", "NOUN"): "Auto Wagen, Firma Unternehmen, Gefahr Risiko, Fehler Irrtum, Ziel Zweck",
    ("en", "VERB"): "begin start, allow permit, buy purchase, choose select, happen occur",
    ("en", "ADJ"): "huge enormous, odd strange, fast quick rapid, heavy weighty",
}
COLLOCATIONS = """\
lang,relation,head,dependent,synonym_head,synonym_dependent,synonymous
de,verb-object,anmachen,Licht,einschalten,Licht,1
de,verb-object,einschalten,Licht,anschalten,Licht,1
de,verb-object,anmachen,Licht,anschalten,Licht,1
de,verb-object,anmachen,Radio,einschalten,Radio,1
de,verb-object,anschalten,Radio,einschalten,Radio,1
de,verb-object,anmachen,Radio,anschalten,Radio,1
de,verb-object,treffen,Entscheidung,fällen,Entscheidung,1
de,verb-object,lösen,Problem,beheben,Problem,1
de,verb-object,anmachen,Licht,anmachen,Radio,0
de,noun-adjective,Regen,stark,Regen,heftig,1
de,verb-adverb,steigen,deutlich,steigen,stark,0
en,verb-object,solve,problem,fix,problem,1
en,verb-object,solve,problem,resolve,problem,1
en,verb-object,fix,problem,resolve,problem,0
en,verb-object,take,decision,make,decision,1
en,verb-object,take,decision,solve,problem,0
en,noun-adjective,rain,heavy,rain,intense,1
en,noun-adjective,fog,thick,fog,dense,1
en,verb-adverb,rise,sharply,rise,steeply,1
""".replace(",", "\t")
ANSWERS = "SELECT * FROM synonyms", "SELECT * FROM synonymous_collocations", "SELECT * FROM about"


@pytest.fixture
def golds(tmp_path):
    rows = [
        f"{lang} {pos.lower()}s\t{lang}\t{word}\t{pos}\t{synonym}\n"
        for (lang, pos), synsets in SYNSETS.items()
        for synset in synsets.split(",")
        for word, synonym in permutations(synset.split(), 2)
    ]
    texts = {
        "words": "group\tlang\tword\tpos\tsynonym\n" + "".join(rows),
        "collocations": COLLOCATIONS,
        "ratings": "begin\tstart\t9\nbuy\tPurchase\t8\ncar\tvehicle\t7\ncar\train\t1\nodd\tbig\t0",
    }
    for kind, text in texts.items():
        (tmp_path / f"{kind}.tsv").write_text(text, "utf-8")
    return {kind: tmp_path / f"{kind}.tsv" for kind in texts}


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def sql(db, *statements):
    with closing(sqlite3.connect(db, isolation_level=None)) as connection:
        return [connection.execute(statement).fetchall() for statement in statements]


def figures(evaluation, number=0):
    return {name: group.figures for name, group in evaluation.results[number].groups.items()}


@pytest.mark.parametrize("kind", ["words", "collocations"])
def test_agrees_with_the_independent_scorer(db, golds, shared, kind):
    command = [sys.executable, shared / "tools" / "score.py", kind, db, golds[kind]]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    groups = json.loads(run("eval", db, golds[kind], "--json").stdout)["results"][0]["groups"]
    assert {line[:20].strip() for line in lines} == groups.keys()
    for line in lines:
        group, (_, size, *cells) = groups[line[:20].strip()], line[20:].split()
        assert group["size"] == int(size)
        for figure, value in zip(cells[::2], cells[1::2], strict=True):
            assert group["figures"][figure] == pytest.approx(float(value), abs=0.0501)


@pytest.mark.parametrize(
    ("kind", "methods"),
    [
        ("words", ["learned", "pivot", "cosine"]),
        ("ratings", ["learned", "pivot"]),
        ("collocations", ["combined", "translation", "context", "components", "bilingual"]),
    ],
)
def test_methods_are_compared_in_memory(db, golds, kind, methods):
    before = sql(db, *ANSWERS)
    stored = Builder(db).evaluate(golds[kind])
    compared = Builder(db).evaluate(golds[kind], methods=methods)
    assert [result.method for result in compared.results] == methods
    for name, expected in figures(stored).items():
        expected.pop("P@R64", None)  # in memory, pairs below the threshold count too
        assert figures(compared)[name].items() >= expected.items()
    assert all(group.p_values for group in compared.results[1].groups.values())
    assert sql(db, *ANSWERS) == before


def test_a_setting_is_tried_and_kept_with_the_run(db, golds):
    assert "no runs yet" in run("eval", db, "--runs").stderr
    assert run("eval", db, golds["words"], "--set", "min_frequency=9999").exit_code == 0
    (kept,) = json.loads(run("eval", db, "--runs", "--json").stdout)
    assert (kept["gold"], kept["method"]) == ("words.tsv", "learned")
    assert Settings().changed(kept["settings"]) == Settings(min_frequency=9999)
    assert kept["settings"].keys() == asdict(Settings()).keys()
    assert kept["figures"]["de all"]["coverage"] == 0
    assert "min_frequency=9999" in run("eval", db, "--runs").stdout


def test_realigning_happens_on_a_copy(db, golds):
    before, files = sql(db, *ANSWERS, "SELECT * FROM tally"), set(db.parent.iterdir())
    settings = {"align_text": "inflected", "method": "pivot"}
    tried = Builder(db, jobs=1).evaluate(golds["words"], settings=settings)
    assert (sql(db, *ANSWERS, "SELECT * FROM tally"), set(db.parent.iterdir())) == (before, files)
    Builder(db, jobs=1).rebuild(settings)
    assert figures(tried) == figures(Builder(db).evaluate(golds["words"]))


def test_decisions_are_left_out(db, golds):
    before = Builder(db).evaluate(golds["words"])
    sql(db, "INSERT INTO word_decision VALUES (1, 'de', 'hüpfen', 'VERB', 'springen', 1)")
    assert Builder(db).evaluate(golds["words"]) == before


def test_ratings_correlate(db, golds):
    found = figures(Builder(db).evaluate(golds["ratings"]))["all"]
    assert found["coverage"] == 60
    assert found["rho"] > 0.5


def test_a_shipped_file_is_measured_and_left_untouched(db, golds):
    shipped = db.with_name("shipped.sqlite")
    assert run("export", db, shipped, "--min-score", 0).exit_code == 0
    content = shipped.read_bytes()
    assert figures(Builder(shipped).evaluate(golds["words"]))["de all"]["P@1"] > 50
    assert "shipped" in run("eval", shipped, golds["words"], "--method", "pivot").stderr
    assert "shipped" in run("tune", shipped, golds["words"]).stderr
    assert shipped.read_bytes() == content


def test_a_read_only_file_keeps_no_run(db, golds, monkeypatch):
    connect = file.connect_unchecked  # permissions do not stop root, so open it read-only
    monkeypatch.setattr(file, "connect_unchecked", lambda path, _: connect(path, "ro"))
    assert "not kept" in Builder(db).evaluate(golds["words"]).notes[-1]
    assert runs.kept(db) == []


@pytest.mark.parametrize("kind", ["words", "collocations", "ratings"])
def test_the_report_is_self_contained_and_escapes_text(db, golds, tmp_path, kind):
    markup = "<script>$\\x$\x1b[31m"
    gold = golds[kind].rename(tmp_path / f"{markup}.tsv")
    gold.write_text(gold.read_text("utf-8").replace("de verbs", markup).replace("fog", markup))
    result = run("eval", db, gold, "--report", tmp_path / "report.html")
    page = lxml.html.parse(tmp_path / "report.html").getroot()
    assert "\x1b" not in result.output
    assert "<script>" in page.findtext(".//h1")
    assert not page.xpath("//script | //link | //iframe")
    assert {source.partition(",")[0] for source in page.xpath("//@src")} == {
        "data:image/svg+xml;base64"
    }
    assert kind == "ratings" or "Worst misses" in page.text_content()


def test_mistakes_get_a_message(db, golds):
    words, missing = golds["words"], db.with_name("missing.db")
    for arguments, message in [
        (("eval", missing, words), "does not exist"),
        (("eval", db), "GOLD"),
        (("eval", db, words, "--method", "combined"), "one of learned"),
        (("eval", db, golds["collocations"], "--method", "pivot"), "one of combined"),
        (("eval", db, words, "--set", "colour=red"), "no setting 'colour'"),
        (("eval", db, golds["ratings"], "--lang", "fr"), "words only in de, en"),
        (("eval", db, words, "--report", db), "a file that this command reads"),
        (("eval", db, words, "--report", missing / "r.html"), "folder"),
        (("tune", db, golds["ratings"]), "only eval"),
        (("tune", db, words, "--lang", "en"), "tuning needs 20"),
        (("tune", db, golds["collocations"], "--lang", "en"), "Tuning needs 10"),
    ]:
        content, result = db.read_bytes(), run(*arguments)
        assert (result.exit_code > 0, message in result.stderr) == (True, True), result.stderr
        assert db.read_bytes() == content
    assert not missing.exists()


@pytest.fixture
def odd_gold(demo_db, tmp_path):
    """One synonym for each word: its longest, which the shipped weights have no taste for."""
    (rows,) = sql(
        demo_db,
        "SELECT lang, word, pos, synonym, max(length(synonym)) FROM synonyms GROUP BY 1, 2, 3",
    )
    lines = ["lang\tword\tpos\tsynonym", *("\t".join(row[:4]) for row in rows)]
    (tmp_path / "odd.tsv").write_text("\n".join(lines), "utf-8")
    return tmp_path / "odd.tsv"


def test_tuning_stores_weights_that_later_scorings_use(db, odd_gold):
    untuned, (scores,) = Builder(db).evaluate(odd_gold), sql(db, ANSWERS[0])
    tuned = Builder(db, jobs=1).tune(odd_gold)
    assert [result.method for result in tuned.evaluation.results] == ["before", "after"]
    assert figures(tuned.evaluation) == figures(untuned)
    after = sql(db, *ANSWERS)
    assert tuned.helps and after[0] != scores
    assert "tuned" in run("info", db).stdout
    overlap = Builder(db).evaluate(odd_gold).notes[-1]
    assert int(overlap.split(": ")[1].split()[0]) >= tuned.examples >= tune.LEAST_WORDS
    Builder(db, jobs=1).score()
    assert sql(db, *ANSWERS) == after
    assert "shipped weights" in run("tune", db, "--reset").stdout
    assert sql(db, ANSWERS[0]) == [scores]


def test_a_gold_with_one_synonym_for_each_word_does_not_lower_the_scores(db, odd_gold):
    count = "SELECT count(*) FROM synonyms WHERE score >= 0.5"
    [[(before,)]] = sql(db, count)
    assert Builder(db, jobs=1).tune(odd_gold).helps
    assert sql(db, count)[0][0][0] == pytest.approx(before, rel=0.2)


def test_a_tuning_that_does_not_help_is_not_kept(db, tmp_path):
    (rows,) = sql(db, "SELECT lang, word, pos, synonym FROM synonyms WHERE rank <= 5")
    gold = tmp_path / "own.tsv"
    gold.write_text("\n".join(["lang\tword\tpos\tsynonym", *map("\t".join, rows)]), "utf-8")
    before = db.read_bytes()
    assert "does not help" in run("tune", db, gold).stdout
    assert db.read_bytes() == before


def test_weights_of_another_version_give_way_to_the_shipped_ones(db):
    (scores,) = sql(db, ANSWERS[0])
    sql(db, """REPLACE INTO about VALUES ('ranker', '{"features": ["gone"]}')""")
    assert "tuned by another version" in run("score", db).stderr
    assert sql(db, ANSWERS[0]) == [scores]
    assert "tuned" not in run("score", db).stderr + run("info", db).stdout


def test_settings_are_tried_on_a_copy_that_has_no_name(db, golds):
    class Watcher(Progress):
        def task(self, *arguments):
            seen.update(db.parent.rglob("*"))
            return super().task(*arguments)

    seen, before = set(), set(db.parent.rglob("*"))
    Builder(db, jobs=1, progress=Watcher()).evaluate(golds["words"], settings={"window": 5})
    assert seen == before


def test_tuning_sets_the_threshold_with_the_best_f(db, golds):
    (rows,) = sql(db, "SELECT * FROM synonymous_collocations WHERE head < synonym_head")
    bar = sorted(row[6] for row in rows)[len(rows) // 2]
    lines = ["\t".join([*row[:6], str(int(row[6] >= bar))]) for row in rows]
    golds["collocations"].write_text("\n".join([COLLOCATIONS.split("\n")[0], *lines]), "utf-8")
    tuned = Builder(db, jobs=1).tune(golds["collocations"])
    curve = tuned.evaluation.results[0].curve
    evaluation = Builder(db).evaluate(golds["collocations"])
    assert evaluation.results[0].settings["collocation_threshold"] == tuned.threshold
    best = max(2 * recall * precision / (recall + precision or 1) for recall, precision in curve)
    assert figures(evaluation)["all"]["F"] == pytest.approx(best, abs=0.02)
    assert "threshold is this file's own" in evaluation.notes[0]
    other = Builder(db).evaluate(golds["collocations"], methods=["translation"])
    assert other.results[0].settings["collocation_threshold"] == 0


def test_a_failed_tuning_changes_nothing(db, odd_gold, monkeypatch):
    def fail(*_):
        raise ThesaurusError("the disk is full")

    before = sql(db, *ANSWERS)
    monkeypatch.setattr("thesaurus.pipeline.score.rescore", fail)
    with pytest.raises(ThesaurusError, match="disk"):
        Builder(db, jobs=1).tune(odd_gold)
    assert sql(db, *ANSWERS) == before
