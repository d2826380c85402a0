"""Translators' formats, and what their tools leave in them. The sample text is model-written."""

import gzip
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
import xlsxwriter
from conftest import require
from reading import in_empty_folder, one, opened, po, texts, tmx, write  # noqa: F401

from thesaurus.errors import ThesaurusError
from thesaurus.query import decision_files
from thesaurus.query.decisions import TermDecision
from thesaurus.readers.translations import UNCONFIRMED
from thesaurus.store.write.decisions import Pair, TermUse, Verdict

LID = [("Open the lid.", "Öffnen Sie den Deckel.")]


def xliff(*units, languages='source-language="en" target-language="de"'):
    unit = "<trans-unit {}><source>{}</source><target>{}</target></trans-unit>".format
    return f"<xliff><file {languages}>{''.join(unit(*parts) for parts in units)}</file></xliff>"


def workbook(name, **sheets):
    with xlsxwriter.Workbook(name) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)


def statuses(source):
    return [(*entry.words, *entry.statuses) for entry in source.records]


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        (("_Close tab", "Reiter s_chließen"), ("Close tab", "Reiter schließen")),
        (("Te_xt", "Te_xt"), ("Text", "Text")),
        (("~Tools", "E~xtras"), ("Tools", "Extras")),
        (("_File", "文件(_F)"), ("File", "文件")),
        (("_Show user_id", "user_id _zeigen"), ("Show user_id", "user_id zeigen")),
        (("Enter user_id", "Kennung eingeben"), ("Enter user_id", "Kennung eingeben")),
        (("_Patients", "Patient_innen"), ("Patients", "Patient_innen")),
        (("Hi @who, :n1 of #total#", "Hallo @who, :n1 von #total#"), ("Hi, of", "Hallo, von")),
        (("Status", "Status"), ("Status", "Status")),
    ],
)
def test_accelerators_and_variables(raw, expected):
    assert texts(one("a.po", po("de", raw))) == [expected]


def test_po_as_msgfmt_takes_it_and_its_mo():
    require(shutil.which("msgfmt"), "gettext")
    forms = "".join(f'msgstr[{n}] "{form}"\n' for n, form in enumerate(["kein", "eins", "viele"]))
    rule = "\\nPlural-Forms: nplurals=3; plural=n==0 ? 0 : n==1 ? 1 : 2;"
    plural = f'\n#note\nmsgctxt "x"\nmsgid "one"\nmsgid_plural "several"\n{forms}'
    catalogue = (po(f"lv{rule}", *LID) + plural).replace("UTF-8", "ISO-8859-1")
    source = one("a.po", catalogue.encode("latin-1"))
    assert texts(source) == [*LID, ("one", "eins"), ("several", "viele")]
    subprocess.run(["msgfmt", "a.po", "-o", "a.mo"], check=True)
    assert texts(*opened("a.mo")) == texts(source)
    with pytest.raises(ThesaurusError, match="cut short"):
        one("b.mo", Path("a.mo").read_bytes()[:-4])


@pytest.mark.parametrize(
    ("status", "reason"),
    [
        ('mq:status="PreTranslated"', UNCONFIRMED),
        ('m:confirmed="0"', UNCONFIRMED),
        ('approved="no"', UNCONFIRMED),
        ('mq:status="Rejected"', "rejected"),
    ],
)
def test_only_confirmed_units_are_taken_unless_asked(status, reason):
    edited = 'Öffnen Sie <mrk mq:tctype="del">die</mrk><mrk mq:tctype="ins">den</mrk> Deckel.'
    units = xliff((status, "Stop.", "Los."), ('mq:status="Proofread"', LID[0][0], edited))
    source = one("a.mqxliff", units)
    assert (texts(source), source.skipped, source.records[0].number) == (LID, {reason: 1}, 2)
    assert len(one("a.mqxliff", units, unconfirmed=True).records) == 1 + (reason == UNCONFIRMED)


def test_copies_of_the_source_and_files_with_no_target_language():
    unlabelled = xliff(("", *LID[0]), languages='source-language="en"').removeprefix("<xliff>")
    first = xliff(("", "Do not touch it.", "Do not touch it.")).removesuffix("</xliff>")
    source = one("a.xlf", first + unlabelled)
    assert (texts(source), source.skipped.total()) == (LID, 1)


def test_keys_are_not_text():
    units = xliff(("", "lid.open_hint", LID[0][1]))
    with pytest.raises(ThesaurusError, match=r"sources are keys.*--lang de"):
        one("a.xlf", units)
    assert texts(one("a.xlf", units, langs=("de",))) == [LID[0][1]]


def test_faulty_escapes_lose_nothing_wherever_a_block_ends():
    unit = {"en": "Salt & a&#xB;O&#x1E;ring &amp; 1 < 2", "fr": "Sel&nbsp;et\x0bcaf&#233;"}
    source = one("m.tmx", tmx(*[unit] * 9000))
    assert texts(source) == [("Salt & a O-ring & 1 < 2", "Sel et café")] * 9000


def test_a_cut_file_is_refused_after_many_undeclared_prefixes():
    with pytest.raises(ThesaurusError, match="not valid XML"):
        one("a.xlf", xliff(*[('x:y="z"', *LID[0])] * 500)[:-30])


def test_language_codes_scripts_and_wrong_labels():
    write({"m.tmx": tmx({"no-NO": "Takk", "kab": "Tanemmirt"})})
    assert opened("m.tmx")[0].langs == ("nb", "kab")
    assert opened("m.tmx", relabel=("no=kab", "kab=nb"))[0].langs == ("kab", "nb")
    both = tmx({"en": "door", "zh-TW": "門", "zh-CN": "门"}, {"en": "book", "zh-CN": "书"})
    assert texts(one("m.tmx", both)) == [("door", "门"), ("book", "书")]
    assert texts(one("m.tmx", both, langs=("en", "zh-Hant"))) == [("door", "門")]


def test_wordfast():
    memory = (
        "%20250101~120000\t%User ID,AB\t%TU=00000002\t%EN-US\t%Wordfast TM v.5\t%DE-DE\t%---1\r\n"
        "20250101~120001\tAB\t0\tEN-US\tOpen the &tA;lid&tB;.\tDE\t&'D6;ffnen Sie den Deckel.\r\n"
    )
    assert texts(one("memory.txt", memory.encode("utf-16"))) == LID


def test_sdltm():
    segment = "<Segment><Elements>{}</Elements></Segment>".format
    text, tag = "<Text><Value>{}</Value></Text>".format, "<Tag><Type>Start</Type></Tag>"
    sides = segment(text("Open the l") + tag + text("id.")), segment(text(LID[0][1]))
    with closing(sqlite3.connect("a #1.sdltm")) as db, db:
        db.executescript("""
            CREATE TABLE translation_memories (id, source_language, target_language);
            INSERT INTO translation_memories VALUES (1, 'en-US', 'de-DE');
            CREATE TABLE translation_units (
                id, translation_memory_id, source_segment, target_segment
            )
        """)
        db.execute("INSERT INTO translation_units VALUES (7, 1, ?, ?)", sides)
    (source,) = opened("a #1.sdltm")
    assert (source.langs, texts(source), source.records[0].unit) == (("en", "de"), LID, 7)
    with pytest.raises(ThesaurusError, match="no readable Trados memory"):
        one("b.sdltm", "text")


@pytest.mark.parametrize(
    "table",
    [
        "deu\tEs regnet.\teng\tIt rains.\ndeu\tEs\teng\tIt\n",
        "deu\teng\tEs regnet.\tIt rains.\neng\tdeu\tIt\tEs\n",
        "Es regnet.\tIt rains.\nEs\tIt\n",
        "Client\tAcme\nde\ten\nEs regnet.\tIt rains.\nEs\tIt\n",
    ],
)
def test_no_row_of_text_is_taken_for_a_header(table):
    assert texts(one("t.de-en.tsv", table)) == [("Es regnet.", "It rains."), ("Es", "It")]


def test_a_quoted_line_break_far_down_a_tsv():
    table = "Ja\tYes\n" * 300 + '"Eins\nzwei"\t"One\ntwo"\nNein\tNo\n'
    source = one("t.de-en.tsv", table)
    assert texts(source)[300:] == [("Eins zwei", "One two"), ("Nein", "No")]
    assert source.records[-1].unit == 304


def test_a_stray_carriage_return_shifts_nothing():
    write({"c.de.bak": "Eins\r und\nZwei\n", "c.en.src": "One\nTwo\r and\n"})
    (source,) = opened("c.de.bak", "c.en.src")
    assert (source.langs, texts(source)) == (
        ("de", "en"),
        [("Eins und", "One"), ("Zwei", "Two and")],
    )


def test_workbook_sheets():
    rows = [["English", "Deutsch"], LID[0]]
    workbook("a.xlsx", Notes=[["Client", "Acme"]], First=rows, Second=[r[::-1] for r in rows])
    (source,) = opened("a.xlsx", langs=("en", "de"))
    assert [(s.unit, s.texts) for s in source.records] == [("First!2", *LID), ("Second!2", *LID)]
    assert list(source.skipped_files) == ["a.xlsx!Notes"]


GLOSSARY = [("lid", "Deckel", "", "preferred"), ("lid", "Kappe", "", "forbidden")]
TBX_2008 = """<martif><termEntry><langSet xml:lang="en"><tig><term>lid</term></tig></langSet>
<langSet xml:lang="de"><ntig><termGrp><term>Deckel</term>
<termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></termGrp></ntig>
<tig><term>Kappe</term><termNote type="normativeAuthorization">deprecatedTerm</termNote></tig>
</langSet></termEntry></martif>"""
TBX_V3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:b="urn:b"><conceptEntry>
<langSec xml:lang="en"><termSec><term>lid</term></termSec></langSec><langSec xml:lang="de">
<termSec><term>Deckel</term><b:administrativeStatus>preferredTerm-admn-sts</b:administrativeStatus>
</termSec><termSec><term>Kappe</term><termNote type="usageStatus">deprecated</termNote></termSec>
</langSec></conceptEntry></tbx>"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.csv", "English;German;Status;Note\nlid;Deckel;Preferred;\nlid;Kappe;do not use;old\n"),
        ("g.csv", "Status,en,de\nbevorzugt,lid,Deckel\nverboten,lid,Kappe\n"),
        ("g.csv", "en,de,Preferred,Forbidden\nlid,Deckel,x,\nlid,Kappe,FALSE,TRUE\n"),
        ("g.en-de.tsv", "lid\tDeckel\tpreferred\nlid\tKappe\tforbidden\n"),
        ("g.tbx", TBX_2008),
        ("g.xml", TBX_V3),
    ],
)
def test_glossaries_give_terms_and_decisions(name, content):
    assert statuses(one(name, content)) == GLOSSARY
    assert decision_files.load(Path(name)) == [
        Verdict(TermUse("de", term, "en", "lid"), status) for _, term, _, status in GLOSSARY
    ]


def test_a_status_is_of_the_side_that_offers_alternatives():
    workbook("g.xlsx", Terms=[["de", "en", "Status"], *[(b, a, s) for a, b, _, s in GLOSSARY]])
    assert statuses(*opened("g.xlsx")) == [(b, a, s, "") for a, b, _, s in GLOSSARY]


def test_a_status_far_down_a_glossary_counts():
    rows = "en,de,status\n" + "lid,Deckel,\n" * 300 + "lid,Kappe,forbidden\n"
    assert statuses(one("g.csv", rows))[-1] == GLOSSARY[1]


def test_a_glossary_may_have_a_comment_in_some_rows():
    rows = "lid\tDeckel\nbolt\tSchraube\tnot Bolzen\nhose\tSchlauch\n"
    source = one("g.txt", rows, format="dictionary", langs=("en", "de"))
    assert [entry.words[1] for entry in source.records] == ["Deckel", "Schraube", "Schlauch"]


def test_the_statuses_of_one_language_load_as_decisions():
    write({"g.csv": "Term,Status\nKappe,forbidden\nDeckel,\n"})
    expected = [Verdict(TermUse("de", "Kappe"), "forbidden")]
    assert decision_files.load(Path("g.csv"), ["de"]) == expected


def test_decisions_are_read_like_any_table():
    write({"d.csv": "Word;Synonym;POS;Lang;Decision\nGrund;Erwa\u0308gung;noun;DE;Rejected\n"})
    expected = Verdict(Pair("de", "NOUN", ["Grund"], ["Erwägung"]), False)
    assert decision_files.load(Path("d.csv")) == [expected]


def test_saving_never_loses_saved_decisions():
    path = Path("keep.tsv")
    first, second = (TermDecision("de", term, "", "", "forbidden") for term in ("Kappe", "Haube"))
    decision_files.save(path, [first])
    decision_files.save(path, [first, second])
    with pytest.raises(ThesaurusError, match=r"would be lost.*--load"):
        decision_files.save(path, [second])
    assert len(decision_files.load(path)) == 2
    decision_files.save(path, [], force=True)
    assert not decision_files.load(path)


@pytest.mark.parametrize("name", ["a.xlsx", "a.docx", "a.zip", "a.txt.gz"])
def test_what_unpacks_beyond_the_limit_is_refused(name):
    if name.endswith(".gz"):
        write({name: gzip.compress(b"\n" * 2**20) * 251})
    else:
        with zipfile.ZipFile(name, "w") as archive:
            archive.writestr("c.de", "")
            archive.getinfo("c.de").file_size = 251 * 2**20
    with pytest.raises(ThesaurusError, match="limit of 250 MB"):
        opened(name, langs=("de",))


def test_a_stray_cell_far_out_is_refused():
    with xlsxwriter.Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "de")
        sheet.write("XFD1048576", "x")
    with pytest.raises(ThesaurusError, match="reaches to XFD1048576"):
        opened("a.xlsx")
