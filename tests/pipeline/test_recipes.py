import hashlib
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from conftest import ROOT
from helpers import PAIRS, public_rows, query, synonyms, write_pair

from thesaurus import Builder, ThesaurusError
from thesaurus.pipeline import fetch, recipe, score

TWO = """
[settings]
synonyms = 2
[[sources]]
files = ["a.de", "a.en"]
[[sources]]
files = ["b.de", "b.en"]
"""


@pytest.fixture
def follow(tmp_path):
    write_pair(tmp_path, "a", PAIRS[:300])
    write_pair(tmp_path, "b", PAIRS[300:])

    def follow(text):
        (tmp_path / "recipe.toml").write_text(text)
        return Builder(tmp_path / "out.db", jobs=1).build(tmp_path / "recipe.toml")

    follow.db = tmp_path / "out.db"
    return follow


def names(path):
    return sorted(name for (name,) in query(path, "SELECT name FROM sources"))


def test_a_recipe_scores_once_and_then_has_nothing_to_do(follow, monkeypatch):
    scorings, rescore = [], score.rescore
    monkeypatch.setattr(score, "rescore", lambda *a: scorings.append(rescore(*a)))
    assert [added.name for added in follow(TWO).added] == ["a", "b"]
    assert query(follow.db, "SELECT max(rank) FROM synonyms") == [(2,)]
    assert not follow(TWO).changed
    assert len(scorings) == 1


def test_a_recipe_takes_away_only_what_it_gave(follow, tmp_path):
    follow(TWO)
    Builder(follow.db, jobs=1).add(*write_pair(tmp_path, "mine", [("Hallo.", "Hello.")]))
    write_pair(tmp_path, "a", [*PAIRS[:300], ("Ein Satz mehr.", "One more sentence.")])
    built = follow('[[sources]]\nfiles = ["a.de", "a.en"]')
    assert (built.removed, built.added[0].parsed) == (["b"], 1)
    assert names(follow.db) == ["a", "mine"]
    assert query(follow.db, "SELECT value FROM about WHERE key = 'settings'") == [("{}",)]
    with pytest.raises(ThesaurusError, match="did not add"):
        follow('[[sources]]\nname = "mine"\nfiles = "b.de"')


def test_what_was_given_by_hand_stays_though_a_recipe_listed_it(follow, tmp_path):
    builder = Builder(follow.db, jobs=1)
    builder.add(tmp_path / "a.de", tmp_path / "a.en", score=False)
    follow(TWO.replace("synonyms = 2", "synonyms = 2\ncandidates = 9"))
    builder.remove("b")
    builder.add(tmp_path / "b.de", tmp_path / "b.en", score=False)
    builder.score(synonyms=4)
    assert not follow("").removed
    assert names(follow.db) == ["a", "b"]
    settings = query(follow.db, "SELECT value FROM about WHERE key = 'settings'")
    assert settings == [('{"synonyms": 4}',)]


def test_recipes_of_one_name_keep_apart_and_may_move_with_the_file(tmp_path):
    project = tmp_path / "project"

    def build(folder, *listed):
        (project / folder).mkdir(parents=True, exist_ok=True)
        for name in listed:
            write_pair(project / folder, name, [(f"Hallo {name}.", f"Hello {name}.")])
        recipe = project / folder / "recipe.toml"
        recipe.write_text("".join(f'[[sources]]\nfiles = "{name}.de"\n' for name in listed))
        Builder(project / "out.db", jobs=1).build(recipe)
        return names(project / "out.db")

    build("one", "a", "both")
    assert build("two", "b", "both") == ["a", "b", "both"]
    project = project.rename(tmp_path / "moved")
    assert build("one") == ["b", "both"]
    assert build("two", "b") == ["b"]


def test_a_recipe_enriches_and_takes_that_back(follow, tmp_path):
    (tmp_path / "general").mkdir()
    (tmp_path / "general" / "deu-fra.index").write_text("anfangen\tA\tT\n")
    (tmp_path / "general" / "deu-fra.dict").write_text("anfangen\ncommencer\n")
    enriching = TWO + '[enrich]\nfrom = "general"\nencoder = false'
    follow(enriching)
    assert query(follow.db, "SELECT kind FROM sources WHERE background") == [("dictionary",)]
    assert not follow(enriching).changed
    assert len(follow(TWO).removed) == 1


def test_experiments_run_without_changing_the_answers(follow, tmp_path):
    follow(TWO)
    before = public_rows(follow.db)
    (tmp_path / "gold.tsv").write_text("word\tsynonym\nanfangen\tbeginnen\naufbauen\terrichten\n")
    experiment = '[[experiments]]\nname = "forms"\ngold = "gold.tsv"\nmethods = "pivot"\n'
    built = follow(TWO + experiment + 'settings = { align_text = "inflected" }')
    assert list(built.experiments) == ["forms"]
    assert '"align_text": "inflected"' in query(follow.db, "SELECT settings FROM run")[0][0]
    assert public_rows(follow.db) == before


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("sauces = 1", "unknown key 'sauces'"),
        ('[[sources]]\nfiles = "a.de"\nlanguage = "de"', "unknown key 'language'"),
        ('[[sources]]\nname = "a"', "needs 'files'"),
        ("[[sources]]\nfiles = 3", "must be a string"),
        ("[settings]\nspeed = 3", "no setting 'speed'"),
        ("[[sources]", "not valid TOML"),
        ('[[sources]]\nfiles = "a.de"\n[[sources]]\nfiles = "b.de"\nname = "a"', "same name"),
        ("", "lists no sources"),
    ],
)
def test_a_mistake_in_a_recipe_is_named(follow, text, hint):
    with pytest.raises(ThesaurusError, match=hint):
        follow(text)
    assert not follow.db.exists()


def test_a_url_is_checked_and_fetched_once(follow, tmp_path, monkeypatch):
    monkeypatch.setattr(fetch, "cache_folder", lambda: tmp_path / "cache")
    with tarfile.open(tmp_path / "de-en.tgz", "w:gz") as archive:
        for name in ("a.de", "a.en"):
            archive.add(tmp_path / name, name)
    sha256 = hashlib.sha256((tmp_path / "de-en.tgz").read_bytes()).hexdigest()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        text = f'[[sources]]\nfiles = "{address}/de-en.tgz"\nmembers = ["a.de", "a.en"]\nsha256 = '
        with pytest.raises(ThesaurusError, match="not the expected file"):
            follow(text + f'"{"0" * 64}"')
        with pytest.raises(ThesaurusError, match="404"):
            follow(f'[[sources]]\nfiles = "{address}/missing.tmx"')
        follow(text + f'"{sha256}"')
        server.shutdown()
    assert not follow(text + f'"{sha256}"').changed
    assert "beginnen" in synonyms(follow.db, "anfangen")


@pytest.mark.parametrize(
    "path", sorted((ROOT / "build").glob("*.toml")), ids=lambda path: path.name
)
def test_the_bundled_recipes_are_valid(path):
    assert recipe.read_recipe(path).sources
