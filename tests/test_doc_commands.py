"""The commands in the docs run as typed, page by page, in a copy of a clone's examples."""

import re
import shlex
import shutil

import pytest

from tests.conftest import ROOT
from tests.stand_ins import stand_in_for
from tests.test_docs import PAGES

TRAINING = re.compile(r"pbd (vision|layout (train|harvest))")
"""These fetch templates, or take many minutes. test_docs parses them."""


def commands(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.S)
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    return [line for line in lines if line.startswith("pbd ") and not TRAINING.match(line)]


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_commands_run_as_typed(page, pbd, tmp_path, monkeypatch, request):
    shutil.copytree(ROOT / "traces", tmp_path / "traces")
    monkeypatch.chdir(tmp_path)
    for line in commands(page):
        words = shlex.split(line.split(" > ")[0], comments=True)[1:]
        done = pbd(*words)
        if re.search("needs a (terminal|display|browser with a window)", done.stderr):
            stand_in_for(words, request)
        else:
            reports = "check" in words or "doctor" in words
            reports |= done.stderr.count(": rejected (") == 1 and "failed" not in done.stderr
            assert done.exit_code in ({0, 1} if reports else {0}), f"{line}\n{done.output}"
