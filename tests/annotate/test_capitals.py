import pytest
from annotating import tokens_of, words_of
from conftest import SAMPLE
from hypothesis import given
from hypothesis import strategies as st

from thesaurus.annotate.capitals import truecase
from thesaurus.arrays.tokens import CONTENT
from thesaurus.data.folding import fold


@pytest.mark.parametrize(("lang", "column"), [("de", 0), ("en", 1)])
def test_text_in_capitals_gives_nearly_the_same_words(lang, column):
    texts = [line.split("\t")[column] for line in SAMPLE.read_text("utf-8").splitlines()[1:]]

    def content(texts):
        tokens = tokens_of(lang, *texts)
        kept = tokens.pos.isin(CONTENT)
        return set(zip(tokens.sentences[kept].tolist(), tokens.words[kept].tolist(), strict=True))

    ordinary = content(texts)
    assert len(ordinary & content([text.upper() for text in texts])) >= 0.95 * len(ordinary)


def test_acronyms_and_the_sharp_s():
    assert truecase("I DIDN'T SEE TOM'S DVI. DID YOU?", "en") == "I didn't see Tom's DVI. Did you?"
    assert [truecase(text, "en") for text in ("PDF", "打开 HTML 文件")] == ["PDF", "打开 HTML 文件"]
    assert {"groß/ADJ", "Straße/NOUN"} <= set(words_of("de", "DAS IST EINE GROSSE STRASSE."))


@given(st.text("ABÄÉZ az'.-1\u0301"), st.sampled_from(["en", "xx"]))
def test_only_case_changes(text, lang):
    assert fold(truecase(text, lang)) == fold(text)
