import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus.readers.clean import clean, keep_tokens


@pytest.mark.parametrize(
    "prose",
    [
        "5 % der Stimmen",
        "eine 50%ige, 20 %ige oder 3 %-ige Lösung",
        "up 5%, 6% in all",
        "AT&T, R&D, r&b, Park&Ride and Marks & Spencer",
        "a < b and c > d",
        "if a <b and c> d",
        "I <3 you",
        "the set {1, 2}",
        "http://example.org/?a=x&copy=2",
        "C:\\new\\table",
        "增长了5%的",
        "Kund:innen, Kund*innen und Patient_innen",
        "user_id, @someone, a@name.org, $5 and ~3 km",
        "<<Bonjour>> 和 <星期日>",
    ],
)
def test_prose_is_left_alone(prose):
    assert clean(prose) == prose


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ('<a href="x">Un</a><b>ter</b><br/>wegs', "Unter wegs"),
        ("&lt;i&gt;Tom &amp; Jerry&#39;s&lt;/i&gt;", "Tom & Jerry's"),
        ("Open %s, %1$d of %(total)05.2f files", "Open, of files"),
        ("Invalid name '%s'.", "Invalid name."),
        ("Hello %{name}, {0} or {{ limit }} or ${x} or %count% left", "Hello, or or or left"),
        ("%PRODUCTNAME, $(APP) or $tool$ sent %1$#@files@ to @name at :date", ", or sent to at"),
        (r"{\an8}{\i1}Wait.{\i0}\NGo\ton.\nNow", "Wait. Go on. Now"),
        ("{1>Ne<1}ver {b>open<b} the {2}lid", "Never open the lid"),
        (
            "{n, plural, offset:1 =0 {none} other {# of {g, select, a {his} b {her}}}}",
            "none / of his / her",
        ),
        ("100%% sure", "100% sure"),
        ("共%d个", "共 个"),
        ("&File, E&xit, pro&Mpt, 文件(&F)", "File, Exit, prompt, 文件"),
        ("One item.|Many items.", "One item. Many items."),
        ('<SPEAKER ID=1 NAME="A > B">', ""),
        ("a\u2028b\x85c\x0cd \u00a0 e", "a b c d e"),
        ("Sil\xadbe\x07 \x1b[32mgru\u0308n\x1b[0m", "Silbe grün"),
    ],
)
def test_what_is_not_language_goes(raw, expected):
    assert clean(raw) == expected


@given(st.text(st.characters() | st.sampled_from("<>%&{}#;s1 \n\0")))
def test_any_text_becomes_one_tidy_line(raw):
    text = clean(raw)
    assert text == " ".join(text.split())
    assert "Cc" not in map(unicodedata.category, text)


@given(st.text(st.characters() | st.sampled_from("<b> \x07\u200b")))
def test_linked_tokens_keep_their_places(raw):
    assert len(keep_tokens(raw).split()) == len(raw.split())
