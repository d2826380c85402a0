import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import wn
from helpers import public_rows, query, run, synonyms, write_pair
from knowledge import write_bert, write_dictd, write_wordnet

from thesaurus import Builder
from thesaurus.encoder import install
from thesaurus.encoder.model import Encoder
from thesaurus.errors import ThesaurusError
from thesaurus.pipeline import fetch

GERMAN = ["anfangen <v>\ncommencer, débuter", "beginnen <v>\ncommencer, débuter"]
SYNSETS = {"v1": ["begin", "start", "commence"], "v2": ["end", "finish"]}
ANTONYMS = [("v1-begin", "v2-end")]
PARTS = "SELECT name FROM sources WHERE background ORDER BY name"
VECTORS = "SELECT lang, word, data FROM vector ORDER BY lang, word"


@pytest.fixture(autouse=True)
def private_encoders(tmp_path, monkeypatch):
    """Encoders and downloads go to the test's own folder. spaCy's models stay where they are."""
    for module in install, fetch:
        monkeypatch.setattr(module, "cache_folder", lambda: tmp_path / "cache")


@pytest.fixture
def folder(tmp_path):
    write_dictd(tmp_path / "free", "freedict-deu-fra", GERMAN)
    write_dictd(tmp_path / "free" / "more", "fra-ita", ["maison <n>\ncasa"])
    write_wordnet(tmp_path / "free" / "words.xml", SYNSETS, antonyms=ANTONYMS)
    write_wordnet(tmp_path / "free" / "mots.xml", {"n1": ["auto", "voiture"]}, lang="fr")
    return tmp_path / "free"


@pytest.fixture
def model(tmp_path):
    write_bert(tmp_path / "model")
    return tmp_path / "model"


@pytest.fixture
def encoded(monkeypatch):
    """Every word that reaches the encoder."""
    words, batches = [], Encoder.batches
    monkeypatch.setattr(
        Encoder, "batches", lambda e, texts: words.extend(texts) or batches(e, texts)
    )
    return words


@pytest.fixture
def site(tmp_path, folder, monkeypatch):
    """FreeDict and a wordnet on loopback. Yields the site's folder and the requests made."""
    asked, root = [], tmp_path / "site"

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(f"{self.command} {self.path}")

    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=root))
    url, listed = f"http://127.0.0.1:{server.server_port}", [{"software": {}}]
    for name in "deu-fra", "deu-ita", "fra-ita":
        write_dictd(root / name, name, [*GERMAN, f"Haus <n>\n{name[4:]}"])
        with tarfile.open(root / f"{name}.dictd.tar.xz", "w:xz") as tar:
            tar.add(root / name, name)
        data = (root / f"{name}.dictd.tar.xz").read_bytes()
        release = {"platform": "dictd", "URL": f"{url}/{name}.dictd.tar.xz", "date": "2024-01-01"}
        release |= {"size": "2500000", "checksum": hashlib.sha512(data).hexdigest()}
        others = [release | {"URL": url, "date": "2020-01-01"}, release | {"platform": "slob"}]
        source = "http://www.wikdict.com/"
        listed.append({"name": name, "sourceURL": source, "releases": [*others, release]})
    (root / "list.json").write_text(json.dumps(listed))
    with tarfile.open(root / "net.tar.xz", "w:xz") as tar:
        tar.add(folder / "words.xml", "net/words.xml")
    version = {"resource_urls": [f"{url}/net.tar.xz"], "license": None}
    project = {"language": "en", "license": "MIT", "error": None, "versions": {"1": version}}
    monkeypatch.setattr(type(wn.config), "index", {"testnet": project})
    monkeypatch.setenv("THESAURUS_FREEDICT", f"{url}/list.json")
    threading.Thread(target=partial(server.serve_forever, 0.01), daemon=True).start()
    yield root, asked
    server.shutdown()
    server.server_close()


def test_a_folder_gives_the_parts_for_the_files_languages_and_remove_takes_them_back(
    db, folder, model
):
    before = public_rows(db)
    result = run("enrich", db, "--from", folder, "--encoder", model, "--jobs", 1)
    assert result.exit_code == 0 and "fetch" not in result.output
    parts = [name for (name,) in query(db, PARTS)]
    assert parts == ["encoder", "freedict-deu-fra", "words"]
    assert all(name in run("info", db).output for name in parts)
    assert "commence" in synonyms(db, "begin")
    assert query(db, "SELECT DISTINCT lang FROM word ORDER BY 1") == [("de",), ("en",)]
    assert query(db, VECTORS)
    for name in parts:
        Builder(db, jobs=1).remove(name)
    assert public_rows(db) == before and not query(db, VECTORS)


def test_each_word_is_encoded_once(db, folder, model, encoded, tmp_path):
    builder = Builder(db, jobs=1)
    builder.enrich(folder, model)
    assert len(encoded) == len(query(db, VECTORS)) > 0
    rows = public_rows(db)
    encoded.clear()
    again = builder.enrich(folder)
    assert (again.added, len(again.present), encoded, public_rows(db)) == ([], 3, [], rows)
    pairs = [(f"Der Wombat frisst {n} Äpfel.", f"The wombat eats {n} apples.") for n in range(2, 9)]
    builder.add(*write_pair(tmp_path, "zoo", pairs))
    assert "a wombat" in encoded and len(encoded) < 10
    builder.remove("zoo")
    assert b"wombat" not in db.read_bytes()


KILLED = """
import os, sys
from thesaurus import Builder
from thesaurus.store.write import vectors
save, saved = vectors.save, []
def save_and_die(*arguments):
    saved.append(save(*arguments))
    if len(saved) == 5:
        os._exit(9)
vectors.save = save_and_die
Builder(sys.argv[1], jobs=1).enrich(*sys.argv[2:])
"""


def test_a_kill_loses_nothing_and_encodes_nothing_twice(
    db, folder, model, encoded, tmp_path, monkeypatch
):
    whole, before = shutil.copy(db, tmp_path / "whole.db"), public_rows(db)
    monkeypatch.setenv("THESAURUS_CACHE", str(tmp_path / "cache"))
    assert subprocess.run([sys.executable, "-c", KILLED, db, folder, model]).returncode == 9
    kept = len(query(db, VECTORS))
    assert kept and public_rows(db) == before
    Builder(db, jobs=1).enrich(folder, model)
    assert kept + len(encoded) == len(query(db, VECTORS))
    Builder(whole, jobs=1).enrich(folder, model)
    assert (public_rows(db), query(db, VECTORS)) == (public_rows(whole), query(whole, VECTORS))


def test_vectors_of_two_versions_never_mix(db, folder, model, encoded, monkeypatch):
    builder = Builder(db, jobs=1)
    builder.enrich(folder, model)
    first = query(db, VECTORS)
    write_bert(model, seed=1)
    builder.enrich(folder, model)
    second = query(db, VECTORS)
    assert len(first) == len(second) and not set(first) & set(second)
    monkeypatch.setattr(install, "RULES", install.RULES + 1)
    assert "--encoder" in run("score", db).output  # the folder is needed for the new rules
    assert query(db, VECTORS) == second
    encoded.clear()
    builder.enrich(folder, model)
    assert len(encoded) == len(second)


def test_downloads_are_announced_first_and_made_once(db, site):
    _, asked = site
    output = run("enrich", db, "--no-encoder", "--jobs", 1).output
    assert output.index("deu-fra, deu-ita (5.0 MB, CC BY-SA)") < output.index("Added")
    assert "testnet (0.1 MB, MIT)" in output and "LaBSE" not in output
    assert query(db, PARTS) == [("freedict-deu-fra",), ("freedict-deu-ita",), ("testnet",)]
    asked.clear()
    assert "Already there: " in run("enrich", db, "--no-encoder", "--jobs", 1).output
    assert asked == ["GET /list.json"]


def test_parts_that_fail_are_named_and_the_rest_goes_on(db, site, monkeypatch):
    def offline(*_, **__):
        raise OSError("no network")

    root, _ = site
    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    (root / "deu-ita.dictd.tar.xz").write_bytes(b"not what the checksum says")
    (root / "net.tar.xz").unlink()
    result = run("enrich", db, "--jobs", 1)
    assert result.exit_code == 0 and "LaBSE (1,893 MB, Apache 2.0)" in result.output
    assert "BERT (441 MB, Apache 2.0)" in result.output
    assert "Left out: freedict-deu-ita, testnet, encoder." in result.output
    assert "checksum" in result.output
    assert query(db, PARTS) == [("freedict-deu-fra",)]


def test_a_source_of_the_users_is_never_replaced(db, folder, tmp_path):
    (tmp_path / "mine.de-fr.tsv").write_text("Haus\tmaison\n")
    builder = Builder(db, jobs=1)
    builder.add(
        tmp_path / "mine.de-fr.tsv", format="dictionary", name="freedict-deu-fra", score=False
    )
    assert "freedict-deu-fra.index" in builder.enrich(folder, False).failed
    assert query(db, "SELECT background FROM sources WHERE name = 'freedict-deu-fra'") == [(0,)]


def test_a_command_that_can_add_nothing_changes_nothing(db, tmp_path):
    before = db.read_bytes()
    (empty := tmp_path / "empty").mkdir()
    for folder, encoder, message in (
        (tmp_path / "missing", False, "no such folder"),
        (empty, False, "Nothing could be added for de, en"),
        (empty, empty, "has no config.json"),
    ):
        with pytest.raises(ThesaurusError, match=message):
            Builder(db).enrich(folder, encoder)
    assert db.read_bytes() == before
