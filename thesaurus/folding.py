"""The spelling under which words are looked up: no case, and umlauts as ae, oe and ue."""

import unicodedata


def fold(text: str) -> str:
    folded = unicodedata.normalize("NFC", text).casefold()
    return folded.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue").replace("’", "'")
