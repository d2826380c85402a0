"""What may come next on a line: a command, an option or a word."""

from collections.abc import Iterator

import click
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document

from thesaurus.data.cells import printable
from thesaurus.data.folding import fold
from thesaurus.errors import ThesaurusError
from thesaurus.shell import lines
from thesaurus.shell.session import Session

_LEAST_LETTERS = 2  # one letter starts too many words to choose from, unless it is Chinese


class LineCompleter(Completer):
    def __init__(self, session: Session) -> None:
        self._session = session

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        try:
            yield from self._completions(document.text_before_cursor.lstrip(), event)
        except ThesaurusError:
            return  # the line itself will report it

    def _completions(self, line: str, event: CompleteEvent) -> Iterator[Completion]:
        first, space, rest = line.partition(" ")
        name = self._session.command_named(first) if space else None
        last = line.rpartition(" ")[2]
        if not space:
            yield from self._commands(first.removeprefix("."))
        if name == "help":
            yield from self._commands(rest)
        elif name == "sql":
            return
        elif last.startswith("-"):
            yield from self._options(name or "lookup", last)
        elif name is None:
            yield from self._words(line.lstrip('"'))
        else:
            yield from self._arguments(name, rest, last, event)

    def _commands(self, prefix: str) -> Iterator[Completion]:
        for name in self._session.names:
            if name.startswith(prefix):
                yield Completion(name, -len(prefix), display_meta="command")

    def _options(self, name: str, prefix: str) -> Iterator[Completion]:
        for param in self._session.action(name).parser.params:
            if isinstance(param, click.Option) and (flag := max(param.opts, key=len)).startswith(
                prefix
            ):
                yield Completion(flag, -len(prefix), display_meta=param.help or "")

    def _arguments(
        self, name: str, text: str, last: str, event: CompleteEvent
    ) -> Iterator[Completion]:
        params = self._session.action(name).parser.params
        takes = {param.name for param in params}
        paths = [param for param in params if isinstance(param.type, click.Path)]
        before = text.removesuffix(last).split()[-1:]
        if paths and ("term" not in takes or any(before == param.opts for param in paths)):
            yield from PathCompleter(expanduser=True).get_completions(Document(last), event)
        elif "pair" in takes:
            yield from self._second_term(text, last)
        elif takes & {"term", "terms"}:
            yield from self._words(text.lstrip(' "'))

    def _second_term(self, text: str, last: str) -> Iterator[Completion]:
        """The first term's synonyms, then any word."""
        first, comma, prefix = text.partition(",")
        if not comma:
            arguments = lines.split(text.removesuffix(last))
            first, prefix = (arguments[0].text, last) if len(arguments) == 1 else ("", text)
        prefix = prefix.lstrip()
        synonyms = self._session.thesaurus.lookup(first, limit=None).synonyms if first else ()
        fitting = [printable(s.word) for s in synonyms if fold(s.word).startswith(fold(prefix))]
        for word in fitting:
            typed = f'"{word}"' if " " in word and not comma else word
            yield Completion(typed, -len(prefix), display=word, display_meta="synonym")
        yield from (word for word in self._words(prefix) if word.text not in fitting)

    def _words(self, prefix: str) -> Iterator[Completion]:
        if len(prefix) >= _LEAST_LETTERS or not prefix.isascii():
            lang = self._session.defaults.get("lang")
            for word in self._session.thesaurus.complete(prefix, lang):
                yield Completion(printable(word), -len(prefix))
