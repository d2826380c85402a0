"""Other people's text, made safe for terminals and spreadsheets."""

import re

# Control characters, line separators, marks that reorder a line, and halves of characters.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """The text with a space for each unprintable character, so that highlights stay in place."""
    return UNPRINTABLE.sub(" ", text)


def printable_lines(text: str) -> str:
    """As `printable`, but line ends stay."""
    return "\n".join(map(printable, text.split("\n")))


def tidy(term: str) -> str:
    """The term in printable characters, with single spaces between its words."""
    return " ".join(printable(term).split())


def _looks_like_formula(text: str) -> bool:
    return text.lstrip("'\" ").startswith(("=", "+", "-", "@"))


def guarded(text: str) -> str:
    """A leading apostrophe tells a spreadsheet that the cell is text."""
    return f"'{text}" if _looks_like_formula(text) else text


def unguarded(cell: str) -> str:
    """The text that `guarded` made this cell from."""
    return cell.removeprefix("'") if _looks_like_formula(cell) else cell
