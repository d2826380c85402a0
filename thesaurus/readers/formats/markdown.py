"""Markdown, without its code and front matter."""

import re

from markdown_it import MarkdownIt

from thesaurus.data.sources import OpenedSource, SourceSpec
from thesaurus.readers.formats import html
from thesaurus.readers.languages import document_language
from thesaurus.readers.segments import document_reading
from thesaurus.readers.text import read_text

_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_FRONT_MATTER = re.compile(r"(?s)\A\s*(---|\+\+\+) *\n[\w#\"'-].*?\n(?:\1|\.\.\.) *(?=\n|\Z)")
# What site generators add: ::: note, !!! tip, > [!NOTE], {#anchor}, [^1] and MDX's imports.
_EXTENSION = re.compile(
    r"(?m)^ *(?::::|!!! |import .* from ['\"]).*|\[![A-Z]+\]|\{#[\w-]+\}|\[\^\w+\]:?"
)


def read(spec: SourceSpec) -> OpenedSource:
    lang = document_language(spec)
    text = re.sub("\r\n?", "\n", read_text(spec.paths[0], spec.encoding)).replace("\0", "")
    text = _FRONT_MATTER.sub(lambda matter: "\n" * matter[0].count("\n"), text)
    tokens = _PARSER.parse(_EXTENSION.sub("", text))
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        if token.nesting == 1:
            token.attrSet("data-line", line)
    page = html.parse(_PARSER.renderer.render(tokens, _PARSER.options, {}), spec.paths[0])
    return document_reading(spec, lang, html.paragraphs(page))
