"""Answering typed lines, each a command or a term to look up."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import cache, partial
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

import click

from thesaurus import commands
from thesaurus.commands import output
from thesaurus.commands.command import LANG, POS, Command
from thesaurus.commands.synonyms import input_lines
from thesaurus.data.entries import Reading
from thesaurus.errors import ThesaurusError
from thesaurus.query.find import part_of_speech
from thesaurus.query.thesaurus import Thesaurus
from thesaurus.shell import lines, manual

ALIASES = {"add": "accept", "exit": "quit", "eval": "evaluate", "?": "help"}
_ARTICLES = ("a", "an", "the")
_NUMBERS = re.compile(r"[\d,]+")
# These take a list of numbers, and run for each: on the synonym, or on it and the list's word.
_ON_EACH_TERM = ("prefer", "forbid")
_ON_EACH_PAIR = ("accept", "reject", "forget")


class Action(NamedTuple):
    parser: click.Command
    run: Callable[[click.Context], None]


class Session:
    """`borrowed` loads each of the program's commands that take the file as first argument."""

    def __init__(
        self, thesaurus: Thesaurus, borrowed: Mapping[str, Callable[[], click.Command]]
    ) -> None:
        self.thesaurus = thesaurus
        self.defaults: dict[str, Any] = {}
        self.last: Reading | None = None  # the list that numbers refer to
        self.finished = False
        self._borrowed = borrowed
        self._own = self._own_actions()
        self._commands = {command.name: command for command in commands.every()}
        self.names = [*self._commands, *borrowed, *self._own]
        self.action = cache(self._action)

    def answer_input(self) -> bool:
        """Answer each line of stdin. False if one failed."""
        succeeded = True
        for line in input_lines():
            succeeded &= self.answer(line)
            if self.finished:
                break
        return succeeded

    def answer(self, line: str) -> bool:
        """Answer a line. False after a mistake, which has been reported, or a check's findings."""
        try:
            self._dispatch(line.strip())
        except click.exceptions.Exit as stop:
            return not stop.exit_code
        except click.UsageError as error:
            name = error.ctx.info_name if error.ctx else None
            output.show([f"{error.format_message()}{f' (see: help {name})' if name else ''}"])
        except (ThesaurusError, click.ClickException) as error:
            output.show([str(error)])
        else:
            return True
        return False

    def command_named(self, word: str) -> str | None:
        name = word.removeprefix(".")
        name = ALIASES.get(name, name)
        return name if name in self.names else None

    def _dispatch(self, line: str) -> None:
        if not line:
            return
        first, *rest = arguments = lines.split(line)
        name = None if first.is_quoted else self.command_named(first.text)
        if name not in ("sql", "examples") and (sentence := lines.sentence_arguments(line)):
            self._run("lookup", sentence)
        elif name is None:
            self._run("lookup", [argument.text for argument in arguments])
        elif name == "sql":
            self._run(name, lines.sql_arguments(line[len(first.text) :].lstrip()))
        elif self._is_term(line, name, [argument.text for argument in rest]):
            self._run("lookup", ["--", line])
            advice = f"To run it, start with a dot: .{line}" if rest else f"See: help {name}"
            output.show([f"{first.text} is also a command. {advice}"])
        else:
            self._run(name, [argument.text for argument in rest])

    def _is_term(self, line: str, name: str, arguments: Sequence[str]) -> bool:
        """Whether a line that starts like a command is rather a term, as "accept the offer" is."""
        if line.startswith(".") or name == "lookup" or set(line) & set(",\"'"):
            return False
        takes = {param.name: param.required for param in self.action(name).parser.params}
        if not arguments:
            incomplete = "pair" in takes or any(takes.values())
            return incomplete and bool(self.thesaurus.find(line))
        if name == "help" and self.command_named(arguments[0]):
            return False
        if not all(argument.isalpha() for argument in arguments):
            return False
        if arguments[0] in _ARTICLES and len(arguments) > 1:
            return "term" not in takes  # "reject the plan" names no pair
        verb = line.split()[0]
        found = self.thesaurus.find(line)
        return any(" " in entry.word and entry.lemmas[0].split()[0] == verb for entry in found)

    def _run(self, name: str, arguments: list[str]) -> None:
        if "--help" in arguments:
            self._help(name)
            return
        parser, run = self.action(name)
        calls, defaults = [arguments], None
        if name in self._borrowed:
            calls = [[str(self.thesaurus.path.absolute()), *arguments]]
        elif name in self._commands:
            calls, defaults = self._with_numbers(name, arguments)
        takes_paths = any(isinstance(param.type, click.Path) for param in parser.params)
        with self.thesaurus.as_one_change() if len(calls) > 1 else nullcontext():
            for call in calls:
                call = [
                    str(Path(a).expanduser()) if takes_paths and a.startswith("~/") else a
                    for a in call
                ]
                with parser.make_context(name, call, default_map=defaults) as context:
                    run(context)

    def _with_numbers(
        self, name: str, arguments: list[str]
    ) -> tuple[list[list[str]], dict[str, Any]]:
        """The calls that a line stands for, with synonyms of the last list in place of numbers."""
        takes = {param.name for param in self.action(name).parser.params}
        given = list(takewhile(_NUMBERS.fullmatch, arguments))
        numbers, options = re.findall(r"\d+", " ".join(given)), arguments[len(given) :]
        refers = numbers and all(option.startswith("-") for option in options[:1])
        if not (refers and self.last and takes & {"term", "terms", "pair"}):
            return [arguments], self.defaults
        by_rank = {str(synonym.rank): synonym.word for synonym in self.last.synonyms}
        for number in set(numbers) - by_rank.keys():
            raise ThesaurusError(
                f"The list for '{self.last.word}' has no number {number}: "
                f"it ends at {len(by_rank)}."
            )
        terms = [by_rank[number] for number in dict.fromkeys(numbers)]
        calls = [terms]
        if name in _ON_EACH_TERM:
            calls = [[term] for term in terms]
        elif name in _ON_EACH_PAIR or ("pair" in takes and len(terms) == 1):
            calls = [[self.last.word, term] for term in terms]
        defaults = self.defaults | {"lang": self.last.lang, "pos": self.last.pos}
        return [[*options, "--", *call] for call in calls], defaults

    def _action(self, name: str) -> Action:
        if name in self._own:
            return self._own[name]
        if name in self._borrowed:
            parser = self._borrowed[name]()
            return Action(parser, parser.invoke)
        command = self._commands[name]
        run = partial(self._look_up, command) if name == "lookup" else partial(self._ask, command)
        return Action(command.as_click(), run)

    def _ask(self, command: Command, context: click.Context) -> None:
        command.run(self.thesaurus, **context.params)

    def _look_up(self, command: Command, context: click.Context) -> None:
        """Here all the words are one term, and its list is kept for numbers to refer to."""
        options = dict(context.params)
        term, as_json = " ".join(options.pop("terms")), options.pop("as_json")
        answer = self.thesaurus.lookup(term, suggest=True, **options)
        self.last = answer.readings[0] if answer.synonyms else self.last
        command.show([answer], as_json)

    def _own_actions(self) -> dict[str, Action]:
        def action(run: Callable[..., None], help: str, *params: click.Parameter) -> Action:
            parser = click.Command(None, params=list(params), callback=run, help=help)
            return Action(parser, parser.invoke)

        length = click.Option(["--limit", "-n"], type=int, metavar="N", help="The length of lists.")
        topic = click.Argument(["command"], required=False)
        return {
            "defaults": action(
                self.set_defaults,
                "Keep options for later lines; alone, drop them.",
                *(LANG, POS, length),
            ),
            "help": action(self._help, "List the commands, or explain one.", topic),
            "quit": action(self._quit, "Leave, as Ctrl-D does."),
        }

    def set_defaults(
        self, lang: str | None = None, pos: str | None = None, limit: int | None = None
    ) -> None:
        self.thesaurus.lookup("", lang, pos, limit)  # refuses values that no lookup could use
        given = {"lang": lang and lang.lower(), "pos": part_of_speech(pos), "limit": limit}
        given = {name: value for name, value in given.items() if value is not None}
        self.defaults = self.defaults | given if given else {}

    def _quit(self) -> None:
        self.finished = True

    def _help(self, command: str | None) -> None:
        if command is None:
            output.show(manual.contents({name: self.action(name).parser for name in self.names}))
        elif name := self.command_named(command):
            output.show(manual.page(name, self.action(name).parser))
        else:
            raise ThesaurusError(f"There is no command '{command}'. To list them: help")
