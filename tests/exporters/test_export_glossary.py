"""Glossaries as TBX and XLSX, and the statuses of terms in them and in SKOS."""

import pytest
from exporting import decide_term, graph, query, set_synonyms, tbx_units
from lxml import etree
from python_calamine import CalamineWorkbook

from thesaurus.exporters import export
from thesaurus.query import decision_files


def translate(db, word, *translations, lang="en", pos="NOUN", frequency=40):
    """Add a word without synonyms. A translation is its text, links, and their two shares."""
    set_synonyms(db, word, {}, lang=lang, pos=pos, frequencies={word: frequency})
    for text, links, forward, back in translations:
        query(
            db,
            """REPLACE INTO translation SELECT id, iif(lang = 'en', 'de', 'en'), ?, ?, ?, ?
            FROM word WHERE (word, lang, pos) = (?, ?, ?)""",
            text, round(links * 100), round(forward * 1e6), round(back * 1e6), word, lang, pos,
        )  # fmt: skip


def sheet(path, name):
    book = CalamineWorkbook.from_path(path)
    header, *rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python()
    return [dict(zip(header, row, strict=True)) for row in rows]


def targets(path, term):
    units = (unit for unit in tbx_units(path) if unit.source == term)
    return [target.text for unit in units for target in unit.get_target_terms()]


@pytest.fixture
def decided(db):
    translate(db, "password", ("Passwort", 30, 0.75, 1), ("Kennwort", 1, 0.02, 1))
    translate(db, "Passwort", ("password", 30, 1, 0.75), lang="de")
    decide_term(db, "preferred", ("de", "Passwort", "en", "password"))
    decide_term(db, "forbidden", ("de", "Kennwort", "en", "password"))
    decide_term(db, "preferred", ("de", "=Anmeldung", "en", "log-on"))
    return db


def test_only_sure_translations_of_the_whole_term_are_listed(db, tmp_path):
    translate(db, "user", ("Benutzer", 30, 0.6, 0.9), ("Benutzername", 9, 0.2, 0.5))
    translate(db, "tenant", ("Mandant", 1.2, 1, 1))  # once
    translate(db, "vendor", ("Firma", 4, 1, 0.01))  # it means something else
    translate(db, "unreadable", ("lesbar", 8, 1, 0.4), pos="ADJ")  # of "nicht lesbar"
    translate(db, "lesbar", ("readable", 12, 0.6, 1), lang="de", pos="ADJ")
    translate(db, "SSH", ("SSH-Schlüssel", 8, 1, 1))
    translate(db, "draft", ("Entwurf", 8, 1, 1), pos="VERB")
    translate(db, "Entwurf", ("draft", 8, 1, 1), lang="de")
    translate(db, "host", ("Rechner", 8, 0.5, 1), ("Wirt", 8, 0.5, 1))
    decide_term(db, "preferred", ("de", "Wirt", "en", "host"))
    decide_term(db, "rejected", ("en", "host", "de", "Wirt"))
    done = export(db, tmp_path / "out.tbx", lang="en")
    assert targets(tmp_path / "out.tbx", "user") == ["Benutzer"]
    assert targets(tmp_path / "out.tbx", "host") == ["Rechner"]
    sources = [unit.source for unit in tbx_units(tmp_path / "out.tbx")]
    assert not {"tenant", "vendor", "unreadable", "SSH", "draft"} & set(sources)
    assert f"Wrote {len(sources)} entries" in str(done)


def test_translation_that_loses_a_negation_is_left_out(db, tmp_path):
    ((source,),) = query(db, "SELECT id FROM source")
    for number, (english, german, before) in enumerate(
        [("volatile", "nichtflüchtig", "non-"), ("unsaved", "nicht gespeichert", "")], 900_000
    ):
        translate(db, english, (german, 8, 1, 1), pos="ADJ")
        sentence = source << 32 | number, f"Es ist {german}.", f"It is {before}{english}."
        query(db, "INSERT INTO sentence (id, first, second) VALUES (?, ?, ?)", *sentence)
        query(db, "INSERT INTO usage VALUES (?, 'en', ?, 'ADJ', 8, ?)", source, english, number)
    export(db, tmp_path / "out.tbx", lang="en")
    assert targets(tmp_path / "out.tbx", "volatile") == []
    assert targets(tmp_path / "out.tbx", "unsaved") == ["nicht gespeichert"]


def test_tbx_has_statuses_and_frequencies(decided, tmp_path):
    export(decided, tmp_path / "out.tbx", lang="en")
    assert targets(tmp_path / "out.tbx", "log-on") == ["=Anmeldung"]
    (entry,) = etree.parse(tmp_path / "out.tbx").xpath("//termEntry[langSet/tig/term = 'password']")
    assert [[part.text for part in term] for term in entry.iter("tig")] == [
        ["password", "noun", "frequency: 40"],
        ["Passwort", "preferredTerm-admn-sts", "frequency: 30"],
        ["Kennwort", "deprecatedTerm-admn-sts"],
    ]


def test_workbook_has_a_row_for_each_translation(decided, tmp_path):
    export(decided, tmp_path / "out.xlsx")
    rows = [[*row.values()] for row in sheet(tmp_path / "out.xlsx", "en-de")]
    assert [row for row in rows if row[0] in ("password", "log-on")] == [
        ["log-on", "=Anmeldung", "preferred", "", "word", "", "", 0],
        ["password", "Passwort", "preferred", 30, "noun", "", "", 40],
        ["password", "Kennwort", "forbidden", "", "noun", "", "", 40],
    ]
    (row,) = (row for row in sheet(tmp_path / "out.xlsx", "de-en") if row["de"] == "Passwort")
    assert (row["note"], row["synonyms"]) == ("Passwort is preferred", "Kennwort (forbidden)")


@pytest.mark.parametrize("name", ["out.tbx", "out.xlsx"])
def test_statuses_load_again_as_the_same_decisions(decided, tmp_path, name):
    export(decided, tmp_path / name, lang="en")
    loaded = {(*use, status) for use, status in decision_files.load(tmp_path / name)}
    assert loaded == set(
        query(decided, "SELECT lang, term, of_lang, of_term, status FROM term_decision")
    )


def test_examples_come_only_on_request_and_show_the_translation(demo_db, tmp_path):
    sentences = set(query(demo_db, "SELECT first, second FROM sentence"))
    export(demo_db, tmp_path / "out.tbx")
    assert not etree.parse(tmp_path / "out.tbx").xpath("//descrip")
    for name in ("out.tbx", "out.xlsx"):
        export(demo_db, tmp_path / name, lang="de", examples=1)
    (row,) = (
        r for r in sheet(tmp_path / "out.xlsx", "de-en") if (r["de"], r["en"]) == ("Auto", "car")
    )
    assert (row["example (de)"], row["example (en)"]) in sentences
    assert "Auto" in row["example (de)"]
    assert "car" in row["example (en)"]
    contexts = etree.parse(tmp_path / "out.tbx").xpath("//termEntry[*/*/term[1] = 'Auto']//descrip")
    assert {row["example (de)"], row["example (en)"]} <= {context.text for context in contexts}


def labels(db, path, **options):
    """By each concept's URI, its labels as "pref:term"."""
    export(db, path, **options)
    found = {}
    for concept, relation, label in graph(path):
        if relation.fragment.endswith("Label") and "core#" in relation and "-" in concept:
            found.setdefault(concept, set()).add(f"{relation.fragment[:-5]}:{label}")
    return found


def test_skos_labels_follow_statuses_and_uris_stay(db, tmp_path):
    set_synonyms(db, "sofa", {"couch": 0.9, "settee": 0.8, "divan": 0.1, "bench": 0.1})
    before = labels(db, tmp_path / "out.ttl")
    (uri,) = (uri for uri in before if before[uri] == {"pref:sofa", "alt:couch", "alt:settee"})
    decide_term(db, "forbidden", ("en", "sofa"))
    decide_term(db, "preferred", ("en", "divan"))
    after = labels(db, tmp_path / "out.ttl")
    assert after[uri] == {"hidden:sofa", "pref:divan", "alt:couch", "alt:settee"}
    assert before.keys() <= after.keys()


def test_skos_has_decided_translations_as_labels(decided, tmp_path):
    decide_term(decided, "forbidden", ("de", "Unwort"))
    german = {"pref:Passwort", "hidden:Kennwort"}
    assert german | {"pref:password"} in labels(decided, tmp_path / "out.ttl", lang="en").values()
    found = labels(decided, tmp_path / "out.ttl", lang="de").values()
    assert german in found
    assert not any("pref:Unwort" in concept or "pref:Kennwort" in concept for concept in found)
