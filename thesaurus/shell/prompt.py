"""The shell on a terminal."""

from contextlib import suppress
from pathlib import Path

import click
from platformdirs import user_state_path
from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.output import ColorDepth

from thesaurus.commands import output
from thesaurus.commands.screen import wants_colour
from thesaurus.data.cells import printable
from thesaurus.shell.completion import LineCompleter
from thesaurus.shell.session import Session

_MENU_LINES = 6


def _history() -> History:
    """Private, as it holds words from the user's texts; kept in memory if it cannot be stored."""
    with suppress(OSError):
        path: Path = user_state_path("thesaurus", ensure_exists=True) / "history"
        path.touch(mode=0o600)
        path.open("a").close()
        return FileHistory(path)
    return InMemoryHistory()


def _status(session: Session) -> str:
    last = session.last
    parts = [
        session.thesaurus.path.name,
        " ".join(f"--{name} {value}" for name, value in session.defaults.items()),
        f"numbers: {last.word} ({last.lang} {last.pos})" if last else "",
        "help",
        "Ctrl-D leaves",
    ]
    return printable(f" {' · '.join(filter(None, parts))}")


def _greeting(session: Session) -> str:
    info = session.thesaurus.info()
    counts = ", ".join(f"{k.words_with_synonyms:,} {k.lang}" for k in info.languages)
    title = info.title or session.thesaurus.path.name
    return f"{title}: {counts or 'no'} words with synonyms. Type a word, a phrase, or help."


def converse(session: Session) -> None:
    output.show([_greeting(session)])
    prompt: PromptSession[str] = PromptSession(
        [("bold", "thesaurus> ")],
        history=_history(),
        completer=LineCompleter(session),
        bottom_toolbar=lambda: _status(session),
        reserve_space_for_menu=_MENU_LINES,
        color_depth=None if wants_colour() else ColorDepth.MONOCHROME,
    )
    while not session.finished:
        line = ""
        try:
            line = prompt.prompt(handle_sigint=False)
            for part in line.splitlines():  # a paste can hold several
                session.answer(part)
        except EOFError:
            return
        except (KeyboardInterrupt, click.Abort):
            if line:
                output.notify("\nCancelled.")
        if line.strip():
            print()
