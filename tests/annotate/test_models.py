import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tarfile
import threading
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
import spacy

from thesaurus.annotate import download, models
from thesaurus.annotate.annotator import annotate
from thesaurus.errors import ThesaurusError


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """A conda channel on this machine with the medium and large Greek models."""
    folder = tmp_path / "channel" / "noarch"
    folder.mkdir(parents=True)
    packages = {}
    for size in ("md", "lg"):
        name, model = f"spacy-model-el_core_news_{size}", tmp_path / size
        model.mkdir()
        (model / "config.cfg").touch()
        (model / "meta.json").write_text(
            json.dumps({"lang": "el", "name": f"core_news_{size}", "version": "3.8.0"})
        )
        archive = folder / f"{name}-3.8.0-0.tar.bz2"
        with tarfile.open(archive, "w:bz2") as tar:
            tar.add(model, "site-packages/package/model")
        packages[archive.name] = {
            "name": name, "version": "3.8.0", "build": "0", "build_number": 0, "depends": [],
            "subdir": "noarch", "sha256": sha256(archive.read_bytes()).hexdigest(),
        }  # fmt: skip
    (folder / "repodata.json").write_text(json.dumps({"packages": packages}))
    handler = partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setattr(download, "CHANNEL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("THESAURUS_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("RATTLER_CACHE_DIR", str(tmp_path / "rattler"))
        yield folder
        server.shutdown()


def test_the_smallest_model_on_offer_is_fetched_and_its_licence_named(channel):
    notices = []
    assert models.describe(models.find_model("el", notices.append)) == "el_core_news_md-3.8.0"
    assert "non-commercial" in notices[0]
    shutil.rmtree(channel)
    assert models.find_model("el").is_dir()


def test_a_failed_download_is_an_error(channel):
    for archive in channel.glob("*.tar.bz2"):
        archive.unlink()
    with pytest.raises(ThesaurusError, match="THESAURUS_MODEL_EL to a model's folder"):
        models.choose_annotator("el", print)


def test_advice_names_only_models_that_exist(channel):
    assert models.choose_annotator("nl", print) == models.PLAIN
    assert "spacy download nl_core_news_sm" in models.how_to_supply("nl")
    shutil.rmtree(channel)
    assert models.choose_annotator("cs", print) == models.PLAIN
    assert "download" not in models.how_to_supply("cs")


@pytest.mark.skipif(os.name == "nt", reason="sends SIGINT")
def test_ctrl_c_ends_a_stalled_download(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        script = (
            "from thesaurus.annotate import download, models;"
            f"download.CHANNEL = 'http://127.0.0.1:{server.getsockname()[1]}';"
            "models.find_model('el')"
        )
        env = os.environ | {"THESAURUS_CACHE": str(tmp_path), "RATTLER_CACHE_DIR": str(tmp_path)}
        with subprocess.Popen([sys.executable, "-c", script], env=env) as process:
            server.settimeout(60)
            with server.accept()[0]:
                process.send_signal(signal.SIGINT)
                assert process.wait(30) == -signal.SIGINT


@pytest.mark.parametrize("lang", ["de", "en"])
def test_the_listed_licence_is_the_models_own(lang):
    model = models.find_model(lang)
    stated = json.loads((model / "meta.json").read_text("utf-8"))["license"]
    assert models.licence_of(models.describe(model)) == stated
    assert models.licence_of(f"{lang}_of_our_own-1.0") is None


@pytest.mark.parametrize("extra", [None, "sentencizer"])
def test_the_configuration_and_not_the_name_decides_on_the_fast_path(tmp_path, monkeypatch, extra):
    nlp = spacy.load(models.find_model("en"), exclude=["ner"])
    nlp.meta["name"] = f"with_{extra}"
    if extra:
        nlp.add_pipe(extra)
    nlp.to_disk(tmp_path)
    monkeypatch.setenv("THESAURUS_MODEL_EN", str(tmp_path))
    notices = []
    annotator = models.choose_annotator("en", notices.append)
    assert ["unusual 'sentencizer'" in notice for notice in notices] == [True] * bool(extra)
    assert "turn on" in annotate("en", annotator, ["She turned the light on."]).lemmas.tolist()
