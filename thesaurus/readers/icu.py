"""ICU messages, which choose among texts: {count, plural, one {a file} other {# files}}."""

import re

_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_TOKEN = re.compile(rf"{_CHOICE.pattern}|[{{}}#]|[^{{}}#]+")


def spell_out_choices(text: str) -> str:
    """The message with every branch's words in place of each choice, and no keywords."""
    if not _CHOICE.search(text):
        return text
    parts: list[str] = []
    inside = ["text"]  # what each open brace began: a choice, a branch or a placeholder
    previous = ""
    for token in _TOKEN.findall(text):
        if token == "}" and len(inside) > 1:
            previous = inside.pop()
            parts.append("}" * (previous == "placeholder"))
        elif token == "{" and inside[-1] == "choice":
            inside.append("branch")
            parts.append(" / " * (previous == "branch"))
        elif token == "{":
            inside.append("placeholder")
            parts.append(token)
        elif token.startswith("{"):
            inside.append(previous := "choice")
        elif inside[-1] != "choice":
            parts.append("{}" if token == "#" and inside[-1] == "branch" else token)
    return "".join(parts)
