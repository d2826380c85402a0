import re
from dataclasses import fields

import click
import pytest
from conftest import ROOT

from thesaurus.__main__ import main
from thesaurus.settings import Settings

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
MANUAL = "\n".join(PAGES.values())
CONTEXT = click.Context(main)
FLAG = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")


def options_of(name):
    params = main.get_command(CONTEXT, name).params
    return [{*p.opts, *p.secondary_opts} for p in params if isinstance(p, click.Option)]


@pytest.mark.parametrize("name", main.list_commands(CONTEXT))
def test_the_pages_that_show_a_command_name_all_its_options(name):
    shows = re.compile(rf"(thesaurus |`){name}( |`)")
    pages = [
        text for path, text in PAGES.items() if path.name != "README.md" and shows.search(text)
    ]
    assert pages
    documented = set(FLAG.findall("\n".join(pages)))
    assert [flags for flags in options_of(name) if not flags & documented] == []


@pytest.mark.parametrize("name", main.list_commands(CONTEXT))
def test_a_command_has_the_options_that_it_is_shown_with(name):
    shown = re.findall(
        rf"(?:^thesaurus|`thesaurus|[|&] thesaurus) {name} ([^`|#\n]*)", MANUAL, re.M
    )
    assert set(FLAG.findall(" ".join(shown))) <= {"--help"}.union(*options_of(name))


def test_every_setting_is_documented_with_its_default():
    page = PAGES[ROOT / "docs" / "settings.md"]
    for setting in fields(Settings):
        default = "" if setting.default == () else f"`{str(setting.default).lower()}`"
        assert f"| `{setting.name}` | {default} |" in page


def test_links_lead_to_files_and_headings():
    for path, text in PAGES.items():
        for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", text):
            target = (path.parent / name).resolve() if name else path
            assert target.exists(), (path.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.*)", PAGES[target], re.M)
                assert anchor in [h.lower().replace(" ", "-") for h in headings], path.name


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in PAGES[ROOT / "README.md"].splitlines() if "bin/pytest" in line]
    assert command.strip() in (ROOT / ".ci" / "run").read_text("utf-8")
