import gzip

import pytest

from thesaurus import ThesaurusError
from thesaurus.data.gold import CollocationPair, Query, Word, WordPair
from thesaurus.readers.gold import read_gold

COLLOCATION_HEADER = "lang,relation,head,dependent,synonym_head,synonym_dependent,synonymous\n"


@pytest.fixture
def read(tmp_path):
    def read(text, name="gold.txt", **options):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return read_gold(tmp_path / name, **options)

    return read


def by_word(gold):
    return {query.word.word: synonyms for query, synonyms in gold.synonyms.items()}


def test_grouped_words_and_picking_a_language(read):
    text = (
        "group\tlang\tword\tpos\tsynonym\n"
        "verbs\tde\tanfangen\tVERB\tbeginnen\nnouns\ten\tcar\tnoun\tvehicle\n"
        "verbs\tde\tanfangen\tVERB\tans Werk gehen\n"
    )
    car = {Query("nouns", Word("en", "car", "NOUN")): ["vehicle"]}
    assert read(text).synonyms == {
        Query("verbs", Word("de", "anfangen", "VERB")): ["beginnen", "ans Werk gehen"],
        **car,
    }
    assert read(text, lang="en").synonyms == car


@pytest.mark.parametrize(
    "saved",
    [
        "groß\triesig\ngroß\tenorm\n",
        "groß;riesig\r\ngroß;enorm\r\n",
        "My list\n\ngroß,riesig\ngroß,enorm\n",
        "# model-written\nSynonym,Word,Remark\nriesig,groß,\nenorm,groß,sure\n",
        "Wort;Synonym\ngroß;riesig\n;\ngroß;enorm\n".encode("utf-16"),
        'word,synonyms\ngroß,"riesig, enorm"\n',
        "word,synonym,synonymous\ngroß,riesig,1\ngroß,klein,0\ngroß,enorm,yes\n",
        gzip.compress("groß\triesig\ngroß\tenorm\n".encode(), mtime=0),
    ],
)
def test_two_columns_however_they_were_saved(read, saved):
    assert by_word(read(saved)) == {"groß": ["riesig", "enorm"]}


def test_openthesaurus_drops_remarks(read):
    gold = read("# licence; text\nAuto;Karre (ugs. (derb));Wagen\n(sich) freuen;froh sein\nA;B\n")
    assert gold.is_whole_thesaurus
    assert by_word(gold)["Auto"] == ["Karre", "Wagen"]
    assert by_word(gold)["freuen"] == ["froh sein"]


def test_wordnet(read):
    entries = "".join(
        f'<LexicalEntry><Lemma writtenForm="{word}" partOfSpeech="n"/><Sense synset="s"/>'
        "</LexicalEntry>"
        for word in ("car", "auto")
    )
    gold = read(f'<LexicalResource><Lexicon language="en">{entries}</Lexicon></LexicalResource>')
    assert gold.is_whole_thesaurus
    assert gold.synonyms[Query("", Word("en", "car", "NOUN"))] == ["auto"]


def test_collocations(read):
    gold = read(COLLOCATION_HEADER + "en,verb-object,make,decision,take,decision,TRUE\n")
    pair = CollocationPair("en", "verb-object", "make", "decision", "take", "decision")
    assert (gold.pairs, gold.synonymous) == ([pair], [True])


@pytest.mark.parametrize(
    "text",
    [
        "Word 1\tWord 2\tScore\nbig\thuge\t4.5\nbig\tred\t1\n",
        "big;huge;4,5\nbig;red;1\n",
        "left,right,mark\nbig,huge,4.5\nbig,red,1\n",
        "4.5\t[JJ]\tbig\thuge\t4.0,5.0\n1.0\t[JJ]\tbig\tred\t1.0,1.0\n",
    ],
)
def test_rated_words(read, text):
    gold = read(text, lang="en")
    assert gold.pairs == [WordPair("en", "big", "huge"), WordPair("en", "big", "red")]
    assert gold.ratings == [4.5, 1]


def test_rated_phrases_are_averaged_over_participants(read):
    gold = read(
        "participant type ver s1lemma1 s1lemma2 s2lemma1 s2lemma2 rating\n"
        "p1 verbobjects 2 problem fix problem solve 7\n"
        "p2 verbobjects 2 problem solve problem fix 4\n"
        "p1 compoundnouns 0 bus stop tax rate 1\n"
    )
    assert gold.pairs == [CollocationPair("", "verb-object", "fix", "problem", "solve", "problem")]
    assert gold.ratings == [5.5]
    assert "compoundnouns" in gold.notes[0]


def test_a_line_that_is_left_out_is_named(read):
    assert "line 3" in read("word1\tword2\tscore\nbig\thuge\t4\nbig red 1\nold\tnew\t0\n").notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("word\tsynonym\n", "no gold entries"),
        ("one\nword\neach\n", "line 1: cannot tell what the columns are"),
        ("word\tsynonym\nbig\thuge\nsmall\t\n", "line 3: the synonym is missing"),
        ("word\tpos\tsynonym\nbig\tJJ\thuge\n", "line 2: pos is 'JJ'"),
        ("lang\tword\tsynonym\nelvish\tbig\thuge\n", "line 2: unknown language"),
        ("word1\tword2\tscore\nbig\thuge\tNaN\n", "line 2: the rating 'NaN'"),
        (COLLOCATION_HEADER + "en,subject,a,b,c,d,1\n", "line 2: relation is 'subject'"),
        (COLLOCATION_HEADER + "en,verb-object,a,b,c,d,2\n", "line 2: synonymous is '2'"),
        ("groß\triesig\n".encode("cp1252"), "line 1: .*--encoding"),
    ],
)
def test_mistakes_name_the_file_and_the_line(read, text, message):
    with pytest.raises(ThesaurusError, match=f"gold.txt.*{message}"):
        read(text)
