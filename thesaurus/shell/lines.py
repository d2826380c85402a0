"""Cutting a typed line into arguments."""

import re
from typing import NamedTuple

# A quote counts only where an argument starts, so that "don't" needs no escape.
_ARGUMENT = re.compile(r""""([^"]*)"(?![^\s,])|'([^']*)'(?![^\s,])|(\S+)""")


class Argument(NamedTuple):
    text: str
    start: int
    is_quoted: bool


def split(line: str) -> list[Argument]:
    return [
        Argument(match[match.lastindex or 0], match.start(), match[3] is None)
        for match in _ARGUMENT.finditer(line)
    ]


def sentence_arguments(line: str) -> list[str] | None:
    """For a line with a [bracketed] word: the options at its end, then the sentence as typed."""
    match = re.fullmatch(
        r"(?:\.?lookup\s+)?(.*\[.+\].*?)((?:\s+--?[a-z][\w=.-]*(?: [\w.-]+)?)*)", line
    )
    return [*match[2].split(), "--", _unquoted(match[1])] if match else None


def _unquoted(text: str) -> str:
    arguments = split(text)
    return arguments[0].text if len(arguments) == 1 else text


def sql_arguments(text: str) -> list[str]:
    """Options come first; the rest is the query, with its quotes as they are."""
    match = re.fullmatch(
        r"((?:(?:--json|--help|(?:-n|--limit)[ =]?\d+)(?:\s+|$))*)(.*)", text, re.S
    )
    assert match
    query = _unquoted(match[2].strip())
    return [*match[1].split(), *(["--", query] if query else [])]
