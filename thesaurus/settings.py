"""The settings that a file keeps. docs/settings.md is checked against this."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import Field, dataclass, field, fields, replace
from typing import Any

from thesaurus.errors import ThesaurusError

METHODS = ("learned", "pivot", "cosine", "lm")
COLLOCATION_METHODS = ("combined", "translation", "context", "components", "bilingual")
# These shape the links and counts, so only a rebuild can change them.
REBUILD_SETTINGS = frozenset({"align_text", "reorder", "window"})


def _setting(default: Any, help: str, **limits: Any) -> Any:
    return field(default=default, metadata={"help": help, **limits})


@dataclass(frozen=True)
class Settings:
    method: str = _setting("learned", "How word synonyms are ranked.", choices=METHODS)
    min_frequency: int = _setting(
        3, "How often a word must occur to get synonyms without background.", least=1
    )
    synonyms: int = _setting(30, "The most synonyms kept for a word.", least=1, most=200)
    candidates: int = _setting(40, "Pivot candidates that are re-ranked.", least=1, most=200)
    min_score: float = _setting(0.03, "`learned` drops synonyms below this score.", most=1)
    pivots: tuple[str, ...] = _setting((), "Languages that serve as pivots; empty for all.")
    contexts: tuple[str, ...] = _setting((), "Sources that give word contexts; empty for all.")
    compound_frequency: int = _setting(
        3, "How often a term or expression must occur to be a word.", least=1
    )
    dictionary_weight: float = _setting(0.5, "The links that one dictionary entry counts as.")
    background_words: int = _setting(
        30_000, "The commonest words that background knowledge may add."
    )
    sense_similarity: float = _setting(0.25, "Synonyms this alike are one sense.", most=1)
    cosine_power: float = _setting(0.5, "The power of the cosine in `cosine`; 1 in the paper.")
    lm_models: tuple[str, ...] = _setting(
        (), "ARPA or binary models for `lm`, as `de:PATH`; others are estimated from the text."
    )
    lm_order: int = _setting(3, "The order of an estimated model.", least=2, most=6)
    lm_alpha: float = _setting(1.0, "The weight of 1 / perplexity in `lm`.")
    lm_sentences: int = _setting(10, "Sentences in which `lm` tries a candidate.", least=1)

    collocation_method: str = _setting(
        "combined", "How synonymous collocations are chosen.", choices=COLLOCATION_METHODS
    )
    collocation_count: int = _setting(3, "How often a collocation must occur.", least=1)
    collocation_wmi: float = _setting(4.0, "Its least weighted mutual information.")
    collocation_threshold: float = _setting(
        0.0, "The least score of an accepted pair; 0 for the method's own.", most=1
    )
    collocation_lambda: float = _setting(
        0.8, "The weight of a pivot collocation's own count against its words'.", most=1
    )

    align_text: str = _setting(
        "lemma",
        "What is aligned: lemmas, lemmas of nouns, verbs and adjectives only, or forms.",
        choices=("lemma", "partial", "inflected"),
    )
    reorder: bool = _setting(True, "Move German verbs to their English places before aligning.")
    window: int = _setting(10, "Tokens on either side that are a word's context.", least=1, most=50)

    @staticmethod
    def stored(values: Mapping[str, Any]) -> "Settings":
        """From a file, which another version may have written: what is unknown here is ignored."""
        settings = Settings()
        for key in sorted(values):  # a method comes before its threshold
            with suppress(ThesaurusError):
                settings = settings.changed({key: values[key]})
        return settings

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """With new values, given as typed values or as the text after `--set key=`."""
        known = {setting.name: setting for setting in fields(self)}
        for key in changes.keys() - known.keys():
            raise ThesaurusError(f"There is no setting '{key}'. There are: {', '.join(known)}.")
        values = {key: _parse(known[key], value) for key, value in changes.items()}
        if values.get("collocation_method", self.collocation_method) != self.collocation_method:
            values.setdefault("collocation_threshold", 0.0)  # each method has its own scale
        return replace(self, **values)

    def differences(self, other: "Settings") -> dict[str, Any]:
        """Our values that are not the other's."""
        return {key: value for key, value in vars(self).items() if value != getattr(other, key)}


def setting_text(value: object) -> str:
    """A setting's value as it is written after `--set key=`."""
    if isinstance(value, list | tuple):
        return ",".join(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _parse(setting: Field[Any], value: Any) -> Any:
    kind: type = type(setting.default)
    limits, text = setting.metadata, str(value).strip()
    if kind is tuple:
        items = value if isinstance(value, list | tuple) else text.split(",")
        return tuple(str(item).strip() for item in items if str(item).strip())
    if kind in (str, bool):
        choices = limits.get("choices", ("true", "false"))
        if text.lower() in choices:
            return text.lower() if kind is str else text.lower() == "true"
        expected = f"one of {', '.join(choices)}"
    else:
        least, most = limits.get("least", 0), limits.get("most", 1_000_000)
        try:
            if least <= kind(text) <= most:
                return kind(text)
        except ValueError:
            pass
        expected = f"a {'whole ' if kind is int else ''}number from {least} to {most:,}"
    raise ThesaurusError(f"The setting {setting.name} must be {expected}, not '{text}'.")
