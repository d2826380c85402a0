"""Folders, many files and standard input. The sample text is model-written."""

import gzip
import io
import sys
from pathlib import Path

import pytest
from reading import in_empty_folder, one, opened, po, texts, tmx, write  # noqa: F401

from thesaurus.errors import ThesaurusError

LOCALE = {
    "app/locale/de/LC_MESSAGES/a.po": po("de", ("Lid", "Deckel")),
    "app/locale/de/LC_MESSAGES/a.mo": "compiled",
    "app/locale/de/LC_MESSAGES/b.po": po("de_AT", ("Hose", "Schlauch")),
    "app/locale/fr/LC_MESSAGES/a.po": po("", ("Lid", "Couvercle")),
    "app/locale/it/LC_MESSAGES/a.po": po("it", ("Lid", "")),
    "app/locale/logo.png": b"\x89PNG",
    "app/locale/.git/c.po": po("de", ("Old", "Alt")),
}


def test_a_folder_gives_each_pair_and_says_what_it_skipped():
    write(LOCALE)
    german, french = opened("app/locale")
    assert (german.name, french.name) == ("app-locale.de-en", "app-locale.en-fr")
    assert [(s.file, s.unit, s.texts[1]) for s in german.records] == [
        ("de/LC_MESSAGES/a.po", 4, "Deckel"),
        ("de/LC_MESSAGES/b.po", 4, "Schlauch"),
    ]
    assert (german.files, french.langs) == (3, ("en", "fr"))
    assert german.skipped_files == {
        "de/LC_MESSAGES/a.mo": "read from its .po file",
        "it/LC_MESSAGES/a.po": "nothing is translated",
        "logo.png": "not a format that is read",
    }


@pytest.mark.parametrize(
    ("langs", "targets"),
    [(("fr",), ["fr"]), (("en", "de"), ["de"]), (("de", "fr"), ["de", "fr"])],
)
def test_lang_picks_from_a_folder_and_relabels_nothing(langs, targets):
    write(LOCALE)
    assert [s.langs for s in opened("app/locale", langs=langs)] == [("en", t) for t in targets]


def test_a_pattern_is_one_source():
    write(LOCALE)
    (source,) = opened("app/locale/de/**/*.po")
    assert (source.name, len(source.records)) == ("locale-de", 2)
    with pytest.raises(ThesaurusError, match="no file matches"):
        opened("app/*.tmx")


def test_a_file_that_breaks_off_gives_nothing_and_stops_nothing():
    broken = gzip.compress("".join(f"Satz {n}.\n" for n in range(30_000)).encode())[:-99]
    write({"c/a.de.gz": broken, "c/b.de": "Ganz."})
    (source,) = opened("c")
    assert texts(source) == ["Ganz."]
    assert "cut short" in source.skipped_files["a.de.gz"]


def test_pairs_in_a_folder_and_either_direction_make_one_source():
    write({"c/a.de": "Haus", "c/a.en": "house", "c/b.de-en.tsv": "Hund\tdog", "c/main.pl": "use x"})
    (source,) = opened("c")
    assert (source.langs, texts(source)) == (("en", "de"), [("house", "Haus"), ("dog", "Hund")])


@pytest.mark.parametrize("names", [("a.md", "b.md"), ("a.txt", "b.txt"), ("hr.txt", "it.txt")])
def test_two_documents_are_no_pair(names):
    write(dict(zip(names, ("One.", "Two."), strict=True)))
    (source,) = opened(*names, langs=("en",))
    assert [(s.file, s.texts) for s in source.records] == [
        (names[0], ("One.",)),
        (names[1], ("Two.",)),
    ]


def test_folders_name_languages_only_where_that_is_the_layout():
    write({"site/de/a.md": "Eins.", "site/en/a.md": "One.", "wiki/hr/a.md": "Leave."})
    assert [source.langs for source in opened("site")] == [("de",), ("en",)]
    assert texts(*opened("site", langs=("en",))) == ["One."]
    assert texts(*opened("wiki", langs=("en",))) == ["Leave."]


def test_a_memory_gives_each_pair_with_its_source_language():
    units = {"fr": "eau", "en": "water", "de": "Wasser"}, {"de": "Eis", "fr": "glace"}
    write({"m.tmx": tmx(*units, header='<header srclang="en-US"/>')})
    assert {source.name: texts(source) for source in opened("m.tmx")} == {
        "m.en-fr": [("water", "eau")],
        "m.de-en": [("water", "Wasser")],
        "m.de-fr": [("glace", "Eis")],
    }
    assert texts(*opened("m.tmx", langs=("de", "fr"))) == [("Wasser", "eau"), ("Eis", "glace")]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("2.10.0.txt", "2.10.0"),
        ("news.2019.en", "news.2019"),
        ("Europarl.de-en.en", "Europarl"),
        ("shop/cart/locale/de/LC_MESSAGES/messages.txt", "shop-cart-messages"),
    ],
)
def test_default_names(path, name):
    assert one(path, "Text.", langs=("en",)).name == name


def test_some_of_a_folders_files_are_not_named_after_it():
    write({f"notes/{name}.md": "Text." for name in "abcd"})
    names = [
        opened(f"notes/{a}.md", f"notes/{b}.md", langs=("en",))[0].name for a, b in ("ab", "cd")
    ]
    assert names == ["a..b", "c..d"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_standard_input(monkeypatch, pack):
    memory = pack(tmx({"de": "Haus", "en": "house"}).encode())
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(memory)))
    (source,) = opened("-")
    assert (source.name, texts(source)) == ("stdin", [("Haus", "house")])
    assert not list(Path().iterdir())
