"""The spelling under which words are looked up: no case, and umlauts as ae, oe and ue."""

import unicodedata
from collections.abc import Sequence


def fold(text: str) -> str:
    folded = unicodedata.normalize("NFC", text).casefold()
    return folded.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue").replace("’", "'")


def fold_all(texts: Sequence[str]) -> list[str]:
    """For texts without line ends; many times as fast as one by one."""
    return fold("\n".join(texts)).split("\n") if texts else []
