"""The examples in the docs and docstrings do what they say."""

import doctest
import re

import pytest

import layout
import versionspace
from tests.conftest import ROOT

EXAMPLES = {
    f"{page.name}-{number}": code
    for page in sorted([ROOT / "README.md", *ROOT.glob("docs/*.md")])
    for number, code in enumerate(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S))
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_examples_run(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "assert " in EXAMPLES[name]
    exec(EXAMPLES[name], {})


@pytest.mark.parametrize("package", [layout, versionspace])
def test_docstrings(package):
    failed, attempted = doctest.testmod(package)
    assert (failed, attempted > 0) == (0, True)
