"""The examples in the docs and docstrings do what they say."""

import doctest
import re
import shlex

import click
import pytest

import layout
import pbd
import versionspace
from tests.conftest import ROOT
from tui.commands import main

PAGES = sorted([ROOT / "README.md", *ROOT.glob("docs/**/*.md")])
EXAMPLES = {
    f"{page.name}-{number}": code
    for page in PAGES
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "assert " in EXAMPLES[name]
    exec(EXAMPLES[name], {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_parse_and_links_lead_somewhere(page):
    text = page.read_text("utf-8")
    for line in re.findall(
        r"^pbd (.*)", "".join(re.findall(r"```sh\n(.*?)```", text, re.S)).replace("\\\n", ""), re.M
    ):
        command, words = main, shlex.split(re.split(r" [>|] ", line)[0], comments=True)
        while isinstance(command, click.Group) and words != ["--help"]:
            command = command.commands[words.pop(0)]
        if words != ["--help"]:
            command.make_context("pbd", words)
    for target in re.findall(r"\]\((?!http)([^)#]+)", text):
        assert (page.parent / target).exists()


def test_the_reference_has_every_command():
    text = (ROOT / "docs/commands.md").read_text("utf-8")
    names = [*main.commands, *(f"layout {name}" for name in main.commands["layout"].commands)]
    assert [name for name in names if f"`pbd {name}" not in text] == []


def test_the_library_reference_has_every_public_name():
    named = re.findall(r"`(\w+)[`(]", (ROOT / "docs/library.md").read_text("utf-8"))
    assert {*layout.__all__, *pbd.__all__} - set(named) == set()


@pytest.mark.parametrize("package", [layout, versionspace])
def test_docstrings(package):
    failed, attempted = doctest.testmod(package)
    assert (failed, attempted > 0) == (0, True)
