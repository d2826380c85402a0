"""Downloads from a server on this machine, and archives."""

import hashlib
import io
import shutil
import signal
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from thesaurus import Builder, Progress, ThesaurusError
from thesaurus.pipeline import fetch

TEXT = b"Hallo.\tHello.\n" * 50


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Gives the address of a name, for which the server has these answers in turn."""
    monkeypatch.setattr(fetch, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(fetch, "RETRY_PAUSES", (0, 0))
    answers, done = [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            answer = answers.pop(0)
            if isinstance(answer, int):
                return self.send_error(answer)
            self.send_response(200)
            self.send_header("Content-Length", len(TEXT if isinstance(answer, str) else answer))
            self.end_headers()
            self.wfile.write(TEXT[:99] if isinstance(answer, str) else answer)
            if answer == "stall":
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
                done.wait()

    def serve(name, *replies):
        answers.extend(replies)
        return f"http://127.0.0.1:{server.server_port}/{name}"

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield serve
        done.set()
        server.shutdown()
    assert not answers


def tar_of(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            if isinstance(content, bytes):
                info.size = len(content)
                archive.addfile(info, io.BytesIO(content))
            else:
                info.type, info.linkname = tarfile.SYMTYPE, str(content)
                archive.addfile(info)
    return buffer.getvalue()


def test_a_failed_or_cut_download_is_tried_again_and_then_cached(serve):
    url = serve("a.tsv", 503, "cut", TEXT)
    for _ in range(2):
        assert (
            fetch.download(url, Progress(), hashlib.sha512(TEXT).hexdigest()).read_bytes() == TEXT
        )


@pytest.mark.parametrize(
    ("replies", "raised", "hint"),
    [
        ([404], ThesaurusError, "404"),
        ([500] * 3, ThesaurusError, "500"),
        ([b"\n<!DOCTYPE html><p>Back soon"], ThesaurusError, "web page"),
        (["stall"], KeyboardInterrupt, None),
    ],
)
def test_a_failure_is_not_cached(serve, replies, raised, hint):
    url = serve("a.tsv", *replies, TEXT)
    with pytest.raises(raised, match=hint):
        fetch.download(url, Progress())
    assert fetch.download(url, Progress()).read_bytes() == TEXT


def test_a_recipe_fetches_again_what_it_could_not_read(serve, tmp_path):
    url = serve("memory.tmx", *[b'{"error": "too many requests"}'] * 2)
    (tmp_path / "r.toml").write_text(f'[[sources]]\nfiles = "{url}"')
    for _ in range(2):
        with pytest.raises(ThesaurusError, match=r"memory\.tmx"):
            Builder(tmp_path / "r.db").build(tmp_path / "r.toml")


def test_only_regular_members_inside_the_archive_are_unpacked(serve, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "notes.en").write_text("Private.")
    members = {"./a.de": TEXT, "a.en": outside / "notes.en", "d": outside, "d/b": TEXT}
    members |= {"../../../../outside/c": TEXT, str(outside / "e"): TEXT}
    archive = fetch.download(serve("a.tgz", tar_of(members)), Progress())
    assert [path.name for path in fetch.unpack(archive, ["*"])] == ["a.de", "b"]
    assert [path.name for path in outside.iterdir()] == ["notes.en"]
    with pytest.raises(ThesaurusError, match=r"holds no file 'a\.en'"):
        fetch.unpack(archive, ["a.de", "a.en"])


def test_interrupted_unpacking_leaves_no_short_file(serve, monkeypatch):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("a.tsv", TEXT)
    path = fetch.download(serve("a.zip", buffer.getvalue()), Progress())

    def copy_some(member, target):
        target.write(member.read(10))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(shutil, "copyfileobj", copy_some)
        fetch.unpack(path, ["a.tsv"])
    assert fetch.unpack(path, ["a.tsv"])[0].read_bytes() == TEXT


def test_a_broken_archive_is_fetched_again(serve):
    whole = tar_of({"a.tsv": TEXT})
    url = serve("a.tgz", whole[:-40], whole)
    with pytest.raises(ThesaurusError, match="not a whole tar or zip"):
        fetch.unpack(fetch.download(url, Progress()), ["a.tsv"])
    assert fetch.unpack(fetch.download(url, Progress()), ["a.tsv"])[0].read_bytes() == TEXT
