"""Takes out of a segment what is not language: markup, placeholders and control characters."""

import html
import re
import unicodedata
from html.entities import html5

from thesaurus.readers.icu import spell_out_choices

# Terminal colours, controls that are not white space, lone surrogates, soft hyphen, zero-width
# space, direction marks and stray byte-order marks. The joiners are part of some spellings.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|"
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    r"\ud800-\udfff\ufeff]"
)
_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z]\w{1,31};)")
_TAG = re.compile(
    r"""
      ^\s*<(?:SPEAKER|CHAPTER)\b.*>\s*$           # Europarl, whose quoting is not always sound
    | <!--[^<]*?--> | <![A-Z][^<>]*> | <\?[a-z][^<>]*\?>
    | (?<!<)</?(?P<name>[A-Za-zÀ-ɏ][\w:-]*+|\d(?=/?>))
      (?:\s[^<>=]*+=[^<>]*+|\s*/?)>               # "a <b and c> d" has no attribute, so is prose
    """,
    re.VERBOSE,
)
# These may sit inside a word; any other tag parts words. OmegaT writes <f0>, react-i18next <0>.
_INLINE_TAG = re.compile(r"(?i)a|abbr|b|code|em|font|i|mark|s|small|span|strong|su[bp]|u|[a-z]?\d+")
_PLACEHOLDER = r"""
      \{\{[^{}]*\}\} | \{%[^{}]*%\}
    | [%$#]?\{[\w.$]*(?:[,:!][^{}\s]*)?\} | \{\ ?\$\w+\ ?\}
    | \{\s*\w+\s*,\s*(?:number|date|time)\b[^{}]*\}
    | \$\([A-Za-z_][\w:]*\) | \$[A-Za-z]\w+\$(?!\w) | (?<!\w)&[a-z][A-Za-z.-]{2,};
    | (?<![^\s(„“"'])[@:]                           # other names may be someone's handle
      (?:(?:user|file)?name|count|attribute|value|date|min|max|size|url|email|title|type)
      (?![\w@:]|\.\w)
    | (?<!\d)%(?:
          (?:\d\$)?\#@\w+@ | (?<!\d\ %)[A-Z][A-Z_]{2,}+\d*+s?(?![a-z%]) |
          \(\w+\)[-+\#0]?\d*(?:\.\d+)?[a-z] | <\w+>[a-z] | [A-Za-z_]\w+%(?![A-Za-z0-9(])
        | (?:\d\$)?(?:[-+\#0]?(?:\d+|\*))?(?:\.(?:\d+|\*))?(?:ll?|(?<!\d\ %)z)?
          [sdiufxXocgprn@](?![A-Za-zÀ-ɏ])            # "5 %ige" goes on, so is a word
        | (?<!\d\ %)[sd]
        | [1-9](?![A-Za-z0-9])
      )
"""
_PLACEHOLDERS = re.compile(_PLACEHOLDER, re.VERBOSE)
_GAP = "\0"  # where a placeholder was
_QUOTED_GAP = re.compile(rf"""["'`„“‚‘«»(\[（]\s?{_GAP}\s?["'“”‘’«»)\]）]""")
_GAP_BEFORE_PUNCTUATION = re.compile(rf"\s?{_GAP}(?=[.,:;!?](?:\s|$))")
_APPENDED_ACCELERATOR = re.compile(r"[(（][&_~][A-Za-z0-9][)）]")  # 文件(&F)
# Subtitles' {\i1}, and Phrase's {b>bold<b}.
_FORMATTING = re.compile(r"\{\\[^{}]*\}|\{[\w^]{1,4}>|<[\w^]{1,4}\}")
_PATH_OR_ESCAPE = re.compile(
    r"((?<!\w)(?:[A-Za-z]:|\\|\.\.?(?<![^\s]\.))\\\S*)|\\[nrtNh](?![,)\"”])"
)
_AMPERSAND = re.compile(r"(?<![\w&])(\w*+)&([^\W\d_]\w*+)(?![=&])")
_COLON = re.compile(":[a-z]")
_PLURAL_BAR = re.compile(r"(?<=[.!?。])\|(?=\S)")  # Symfony: "One item.|Many items."


def clean(text: str) -> str:
    # These substring searches cost a fraction of one regular expression.
    if (
        "<" in text or "%" in text or "{" in text or "&" in text or "|" in text or "\\" in text
        or "$" in text or "@" in text or "_" in text or "~" in text
        or (":" in text and _COLON.search(text))
    ):  # fmt: skip
        text = _strip_markup(text)
    return flatten(text)


def flatten(text: str) -> str:
    """One line with single spaces and nothing invisible."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))


def keep_tokens(text: str) -> str:
    """Like `flatten`, but every token keeps its place, because word links count them."""
    return " ".join(flatten(token) or "\ufffd" for token in text.split())


def _strip_markup(text: str) -> str:
    text = _ENTITY.sub(_unescape, flatten(text)).replace('\\"', '"').removeprefix("\\ ")
    text = _FORMATTING.sub("", spell_out_choices(text))
    if "\\" in text:
        text = _PATH_OR_ESCAPE.sub(lambda match: match[1] or " ", text)
    text = _TAG.sub(lambda tag: "" if _INLINE_TAG.fullmatch(tag["name"] or "") else " ", text)
    text = "%".join(_PLACEHOLDERS.sub(_GAP, part) for part in text.split("%%"))
    if _GAP in text:
        text = _GAP_BEFORE_PUNCTUATION.sub("", _QUOTED_GAP.sub(_GAP, text)).replace(_GAP, " ")
    text = _APPENDED_ACCELERATOR.sub("", text)
    if "&" in text:
        text = _AMPERSAND.sub(_drop_accelerator, text)
    return unicodedata.normalize("NFC", _PLURAL_BAR.sub(" ", text))


def _unescape(entity: re.Match[str]) -> str:
    known = entity[1].startswith("#") or entity[1] in html5
    return html.unescape(entity[0]) if known else entity[0]


def _drop_accelerator(word: re.Match[str]) -> str:
    """&File, E&xit and pro&Mpt have an accelerator; AT&T, Park&Ride and r&b do not."""
    before, after = word.groups()
    if not before:
        return after
    if not before.isalpha() or len(before + after) == 2:
        return word[0]
    if after[0].islower() or before.islower():
        return before + after[0].lower() + after[1:]
    return word[0]
