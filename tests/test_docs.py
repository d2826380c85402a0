import re
from dataclasses import fields

import click
from conftest import ROOT

from thesaurus.__main__ import main
from thesaurus.settings import Settings

PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
MANUAL = "\n".join(PAGES.values())


def test_every_command_and_option_is_documented():
    context = click.Context(main)
    for name in main.list_commands(context):
        assert re.search(f"(`|thesaurus ){name}\\b", MANUAL), name
        for option in main.get_command(context, name).params:
            if isinstance(option, click.Option):
                assert any(flag in MANUAL for flag in option.opts + option.secondary_opts), option


def test_every_setting_is_documented_with_its_default():
    page = PAGES[ROOT / "docs" / "settings.md"]
    for setting in fields(Settings):
        default = "" if setting.default == () else f"`{str(setting.default).lower()}`"
        assert f"| `{setting.name}` | {default} |" in page


def test_links_lead_to_files():
    for path, text in PAGES.items():
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
            assert (path.parent / target).exists(), (path.name, target)


def test_ci_runs_the_readmes_test_command():
    [command] = [line for line in PAGES[ROOT / "README.md"].splitlines() if "bin/pytest" in line]
    assert command.strip() in (ROOT / ".ci" / "run").read_text("utf-8")
