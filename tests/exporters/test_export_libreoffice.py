"""The extension is installed in the real LibreOffice, and keeps its thesaurus on request."""

import json
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pytest
from conftest import require
from exporting import CONSUMERS, decide, decide_term, run, set_synonyms, synonyms

from thesaurus import ThesaurusError
from thesaurus.exporters import export, installed

OTHER = """\
ISO8859-1
auto|2
-|Karre (ugs.)|Wagen|Kraftfahrzeug
-|Kiste
Öl|1
(n)|Erdöl
zug|1
-|Bahn
"""


@pytest.fixture
def other(tmp_path):
    (tmp_path / "th_de_DE_v2.dat").write_text(OTHER, "latin-1")
    return tmp_path / "th_de_DE_v2.dat"


def ask_libreoffice(extension, *questions):
    """Install it in a new profile, as an ordinary user: root has no extensions of its own."""
    has_uno = Path("/usr/lib/python3/dist-packages/uno.py").exists()
    require(shutil.which("unopkg") and has_uno, "LibreOffice and UNO (.ci/install-consumers)")
    with TemporaryDirectory() as home:
        user = "nobody" if os.geteuid() == 0 else None
        if user:
            shutil.chown(home, user)
        options = {"user": user, "cwd": home, "env": {"HOME": home, "PATH": os.defpath}}
        profile = Path(home, "profile").as_uri()
        copy = shutil.copyfile(extension, Path(home, extension.name))
        run("unopkg", "add", f"-env:UserInstallation={profile}", copy, **options)
        script = (CONSUMERS / "libreoffice_lookup.py").read_text("utf-8")
        answers = run("/usr/bin/python3", "-", profile, *questions, stdin=script, **options)
    return json.loads(answers)


def test_extension_answers_in_libreoffice(db, tmp_path, other):
    decide(db, True, ("anfangen", "losschlagen"))
    decide(db, True, ("begin", "commence"), lang="en")
    export(db, tmp_path / "words.oxt", merge=other, title="Our <words> & more")

    asked = "de-DE:anfangen", "de-AT:anfangen", "en-GB:begin", "de-DE:Zug", "en-US:anfangen"
    answers = ask_libreoffice(tmp_path / "words.oxt", *asked)
    germany, austria, english, merged, foreign = answers.values()
    assert germany[0] == austria[0] == "losschlagen"
    assert english[0] == "commence"
    assert merged == ["Bahn"]
    assert foreign == []


def test_merged_thesaurus_comes_second_and_obeys_decisions(db, tmp_path, other):
    set_synonyms(db, "Auto", {"Mobil": 0.9, "Kutsche": 0.85, "Pkw": 0.8}, lang="de")
    decide(db, False, ("Auto", "Karre"), pos="NOUN")
    decide_term(db, "forbidden", ("de", "Kiste"), ("de", "Kutsche"))
    decide_term(db, "preferred", ("de", "Pkw"))
    out = tmp_path / "out.dat"
    done = export(db, out, lang="de", merge=other)
    assert "auto|2\n(noun)|Pkw|Mobil\n-|Wagen|Kraftfahrzeug\n" in out.read_text("utf-8")
    assert synonyms(out)["öl"] == {"Erdöl"}
    assert done.left_out["the synonym is forbidden"] == 1


def test_installed_thesaurus_is_found_for_its_main_country(demo_db, tmp_path, other, monkeypatch):
    monkeypatch.setattr(installed, "FOLDERS", [tmp_path])
    (tmp_path / "th_de_CH_v2.dat").write_text("UTF-8\nzug|1\n-|Zügli\n", "utf-8")
    out = tmp_path / "words.oxt"
    assert "--merge installed" in str(export(demo_db, out))
    assert "no installed thesaurus for en" in str(export(demo_db, out, merge="installed"))
    with ZipFile(out) as extension:
        assert b"-|Bahn\n" in extension.read("th_de.dat")
        assert b"-|Bahn\n" not in extension.read("th_en.dat")
        assert other.name.encode() in extension.read("README.txt")


def test_unusable_thesaurus_is_refused(demo_db, tmp_path, other, monkeypatch):
    monkeypatch.setattr(installed, "FOLDERS", [tmp_path])
    (tmp_path / "notes.dat").write_text("UTF-8\nsome notes\n")
    for lang, merge, message in [
        ("en", "installed", "no installed thesaurus for en"),
        ("en", other, "one of this export's languages"),
        ("de", tmp_path / "notes.dat", "not a MyThes data file"),
        ("de", tmp_path / "missing.dat", "No such file"),
    ]:
        with pytest.raises(ThesaurusError, match=message):
            export(demo_db, tmp_path / "words.oxt", lang=lang, merge=merge)
    assert not (tmp_path / "words.oxt").exists()
