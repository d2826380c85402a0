import pytest
from annotating import tokens_of, words_of


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("Specifies the width of the column.", "specify/VERB"),
        ("Opens a dialog for the page.", "open/VERB"),
        ("Returns the last value.", "return/VERB"),
        ("Right-click the picture.", "right-click/VERB"),
        ("Change the font size.", "font/NOUN"),
        ("These data are old.", "data/NOUN"),
        ("Enter the URL of the page.", "URL/NOUN"),
        ("She likes politics.", "politics/NOUN"),
        ("It is a typical English village.", "English/ADJ"),
        ("Polish the shoes.", "polish/VERB"),
        ("All unsaved changes are lost.", "unsaved/ADJ"),
        ("The file remains unsaved.", "unsaved/ADJ"),
        ("The so-called experts were wrong.", "so-called/ADJ"),
        ("She is a well-known writer.", "well-known/ADJ"),
        ("He sent three e-mails.", "e-mail/NOUN"),
    ],
)
def test_headwords(text, word):
    assert word in words_of("en", text)


def test_given_tokens_stay_as_they_are():
    text = "A well - known , so-called fact"
    assert tokens_of("en", text, tokenised=True).forms.tolist() == text.split()
