"""What shows only when a text and its translation are seen together: codes, and mere copies."""

import re
import unicodedata
from collections.abc import Sequence

UNCONFIRMED = "unconfirmed (--unconfirmed takes them)"
_VARIABLE = re.compile(r"(?<![\w@:%&#])(?::[a-z_]+:|[@:!%$#][A-Za-z]\w+|\$\d)[#$%]?(?![\w(])")
_TILDE = re.compile(r"(?<![/~(（])~(?=[^\W\d_])")
_ONE_UNDERSCORE = re.compile(r"(?<![\w$%{<(（#@./-])[^\W_]*+_[^\W_]++(?![\w@]|\.\w)")
_LIKE_A_LABEL = re.compile(r"_?[A-ZÀ-Þ][a-zß-ÿ]*(?:_[a-zß-ÿ]+)?|[^\W_]_.*")  # _Open, Op_en, a_bout
_INCLUSIVE_FORM = re.compile(r"[A-ZÄÖÜ]\w{2,}_in(?:nen\w*)?")  # Patient_innen
_SENTENCE = re.compile(r"(?:[^\W\d_]+,? ){2}[^\W\d_]|[^\W\d_] [^\W\d_]+[.!?]$|[\u3040-\u9fff]{6}")


def tidy_translation(texts: Sequence[str], has_accelerators: bool = False) -> Sequence[str] | str:
    """A pair of texts without variables and accelerators, or the reason to skip it.

    `has_accelerators` says that the file is known to mark them with underscores.
    """
    texts = [unicodedata.normalize("NFC", text) for text in texts]
    if len(texts) != 2:
        return texts
    source, target = texts
    if source == target and source != source.title() and _SENTENCE.search(source[:200]):
        return "untranslated copy of the source"
    if variables := {name.lower() for name in _VARIABLE.findall(source)}:
        shared = variables & {name.lower() for name in _VARIABLE.findall(target)}
        source, target = (
            _VARIABLE.sub(lambda name: "{}" if name[0].lower() in shared else name[0], text)
            for text in texts
        )
    if "~" in source or "~" in target:
        source, target = _TILDE.sub("", source), _TILDE.sub("", target)
    if "_" in source or "_" in target:
        return _without_underscores(source, target, has_accelerators)
    return source, target


def _without_underscores(source: str, target: str, has_accelerators: bool) -> tuple[str, str]:
    """A label marks one letter, as in Op_en. An identifier such as user_id is not translated."""

    def marked(text: str, other: str) -> list[str]:
        words = _ONE_UNDERSCORE.findall(text)
        words = [word for word in words if word not in other or _LIKE_A_LABEL.fullmatch(word)]
        return words if len(words) == 1 else []

    def unmarked(text: str, words: list[str], others: list[str]) -> str:
        for word in words:
            is_sure = others and (has_accelerators or any(map(_LIKE_A_LABEL.fullmatch, first)))
            is_likely = _LIKE_A_LABEL.fullmatch(word) or (has_accelerators and not word.islower())
            if _INCLUSIVE_FORM.fullmatch(word) and (not others or "_innen" in word):
                continue
            if is_sure or is_likely or (has_accelerators and word[0] == "_"):
                text = text.replace(word, word.replace("_", ""), 1)
        return text

    first, second = marked(source, target), marked(target, source)
    return unmarked(source, first, second), unmarked(target, second, first)
