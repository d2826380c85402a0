"""Files as real tools wrote them."""

import re

import pytest

from thesaurus.data.sources import DictionaryEntry, SourceSpec, Synset
from thesaurus.errors import ThesaurusError
from thesaurus.readers import open_sources


def read(shared, *names, langs=()):
    paths = tuple(shared / "data" / name for name in names)
    return next(open_sources(SourceSpec(paths, langs=langs)))


@pytest.mark.parametrize(
    ("name", "target", "count", "source_text", "target_text"),
    [
        ("matecat/sample-20.xlf", "fr", 2, "Hello World!", "Bonjour le Monde !"),
        ("matecat/sample-20-segmented.xlf", "fr", 4, "Sentence 2.", "Phrase 2."),
        ("omegat/ImportTest1L.tmx", "fr", 1, "Text of the segment.", "Texte du segment."),
        ("omegat/ImportTest2A.tmx", "fr", 7, "First sentence.", "Première phrase."),
        ("omegat/test-level2.tmx", "be", 4, "First part end.", "First tr."),
        ("omegat/test-match-stat-en-ca11.tmx", "ca", 257, "is not a number", "no és una xifra"),
        ("omegat/file-POFilter-be.po", "be", 878, "Error", "Памылка"),
        ("symfony/validators.de.xlf", "de", 116, "Error", "Fehler"),
        ("wtforms/wtforms.zh.po", "zh", 35, "Invalid input.", "无效的输入。"),
    ],
)
def test_bilingual_files(shared, name, target, count, source_text, target_text):
    reading = read(shared, f"formats/{name}")
    rows = [segment.texts for segment in reading.records]
    assert (reading.kind, reading.langs, len(rows)) == ("parallel", ("en", target), count)
    assert (source_text, target_text) in rows
    assert not [row for row in rows if re.search(r"%[sd({]|\{\{|</|&\w", " ".join(row))]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("matecat/piazza.sdlxliff", "nothing is translated"),
        ("omegat/ImportTest1G.tmx", "two different languages"),
        ("omegat/file-POFilter-multilines.po", "--lang"),
        ("translate-toolkit/states.xlf", "--lang"),
    ],
)
def test_the_others_say_why_not(shared, name, message):
    with pytest.raises(ThesaurusError, match=message):
        list(read(shared, f"formats/{name}").records)


def test_xliff_states(shared):
    reading = read(shared, "formats/translate-toolkit/states.xlf", langs=("en", "fr"))
    assert [s.texts[1] for s in reading.records] == ["Un", "Cinq", "Six", "Sept", "Huit"]


def test_parallel_treebanks(shared):
    reading = read(shared, *(f"treebanks/{lang}_pud-ud-test.conllu.gz" for lang in ("de", "en")))
    assert (reading.name, reading.langs) == ("de_pud-ud-test", ("de", "en"))
    assert len(list(reading.records)) == 1000


def test_lexicons_need_no_options(shared):
    assert DictionaryEntry(("吊销", "revoke")) in read(shared, "lexicons/cedict.txt.gz").records
    synset = Synset("VERB", ("guggle", "gurgle"), related=("drink", "imbibe"))
    assert synset in read(shared, "lexicons/oewn.xml.gz").records
