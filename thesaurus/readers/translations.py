"""What shows only when a text and its translation are seen together: codes, and mere copies."""

import re
from collections.abc import Collection, Sequence

UNCONFIRMED = "unconfirmed (--unconfirmed takes them)"
_SIGIL = re.compile(r"[@:!%$#]\w")  # a quick test for the next
_VARIABLE = re.compile(r"(?<![\w@:%&#])(?::[a-z_]+:|[@:!%$#][A-Za-z]\w+|\$\d)[#$%]?(?![\w(])")
_TILDE = re.compile(r"(?<![/~(（])~(?=\d?[^\W\d_])")
_ONE_UNDERSCORE = re.compile(r"(?<![\w$%{<(（#@.])[^\W_]*+_(?:[^\W_]++|(?=-\w))(?![\w@]|\.[a-z])")
_LIKE_A_LABEL = re.compile(r"_?[A-ZÀ-Þ][a-zß-ÿ]*(?:_[a-zß-ÿ]+)?|[^\W_]_.*")  # _Open, Op_en, a_bout
_INCLUSIVE_FORM = re.compile(r"[A-ZÄÖÜ]\w{2,}_in(?:nen\w*)?")  # Patient_innen
_SENTENCE = re.compile(r"(?:[^\W\d_]+,? ){2}[^\W\d_]|[^\W\d_] [^\W\d_]+[.!?]$|[\u3040-\u9fff]{6}")


def tidy_translation(texts: Sequence[str], words: Collection[str] = ()) -> Sequence[str] | str:
    """A pair of texts without variables and accelerators, or the reason to skip it.

    `words` are those of a file that is known to mark accelerators with underscores, in lower case.
    """
    if len(texts) != 2:
        return texts
    source, target = texts
    if source == target and source != source.title() and _SENTENCE.search(source[:200]):
        return "untranslated copy of the source"
    if _SIGIL.search(source):
        first, second = ({name.lower() for name in _VARIABLE.findall(text)} for text in texts)
        shared = first & second
        source, target = (
            _VARIABLE.sub(lambda name: "{}" if name[0].lower() in shared else name[0], text)
            for text in texts
        )
    if "~" in source or "~" in target:
        source, target = _TILDE.sub("", source), _TILDE.sub("", target)
    if "_" in source or "_" in target:
        return _without_underscores(source, target, words)
    return source, target


def _without_underscores(source: str, target: str, words: Collection[str]) -> tuple[str, str]:
    """A label marks one letter, as in Op_en. An identifier such as user_id is not translated."""

    def is_label(word: str) -> bool:
        is_known = word[0] == "_" or word.replace("_", "").lower() in words
        return bool(_LIKE_A_LABEL.fullmatch(word) or (words and is_known))

    def marked(text: str, other: str) -> str:
        found = [w for w in _ONE_UNDERSCORE.findall(text) if w not in other or is_label(w)]
        return found[0] if len(found) == 1 else ""

    def unmarked(text: str, word: str, other: str) -> str:
        is_inclusive = _INCLUSIVE_FORM.fullmatch(word) and (not other or "_innen" in word)
        if word and not is_inclusive and (is_label(word) or (other and (words or is_label(other)))):
            return text.replace(word, word.replace("_", ""), 1)
        return text

    first, second = marked(source, target), marked(target, source)
    return unmarked(source, first, second), unmarked(target, second, first)
