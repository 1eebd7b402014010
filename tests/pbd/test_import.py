import json
from importlib.resources import files

import pytest

from pbd import Macro
from pbd.exchange.embedding import EmbeddedModules
from pbd.exchange.importing import read_flows
from versionspace.text import language


def test_every_real_recording_is_read_and_its_foreign_steps_are_named(data, pbd):
    paths = sorted((data / "recordings").glob("*/*"))
    assert len(paths) == 19
    results = {path.stem: pbd("import", path) for path in paths}
    assert {result.exit_code for result in results.values()} == {0, 1}
    assert all(Macro(name).program.steps for name in results)
    assert "step 2 (startTimespan) was left out" in results["order-coffee-foreign-steps"].stderr
    assert "command 6 of “login” (click) was left out" in results["test-case-reuse"].stderr
    assert results["order-coffee-partial-typing"].stdout.splitlines()[4:6] == [
        "4. Set the field “name” to “Sam”.",
        "5. Set the field “email” to “user@example.com”.",
    ]
    assert results["test-case-reuse"].stdout.splitlines()[3:] == [
        "3. Set the field “username” to the input “username”.",
        "4. Set the field “password” to the input “password”.",
    ]
    assert b"placeholder-password" not in Macro("single-suite").path.read_bytes()


def test_no_selenium_command_is_dropped_silently(data):
    for path in (data / "recordings" / "side").iterdir():
        for test in json.loads(path.read_bytes())["tests"]:
            commands = [each["command"] for each in test["commands"] if each["command"]]
            if "open" in commands and "run" not in commands:
                flow = read_flows(path, [test["name"]])[0]
                bookkeeping = sum(c.startswith(("store", "selectWindow")) for c in commands)
                assert len(flow.actions) + len(flow.omissions) + bookkeeping >= len(commands)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "it is not JSON"),
        ("[" * 100_000, "it is not JSON"),
        ('{"views": []}', "neither a Chrome Recorder flow nor"),
        ('{"steps": [{"type": "click", "selectors": [[]]}]}', "steps[0].selectors[0]"),
        ('{"steps": [{"type": "navigate", "url": "javascript:1"}]}', "none of its steps"),
        ('{"tests": [{"name": "a", "commands": [{"command": "run", "target": "a"}]}]}', "none of"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_named_and_the_rest_are_imported(pbd, tmp_path, text, cause):
    (tmp_path / "bad.json").write_text(text)
    good = {"steps": [{"type": "navigate", "url": "https://example.invalid/"}]}
    (tmp_path / "good.json").write_text(json.dumps(good), encoding="utf-8-sig")
    result = pbd("import", "job", tmp_path / "bad.json", tmp_path / "good.json")
    assert (result.exit_code, len(Macro("job").history.finished)) == (2, 1)
    assert "bad.json: " in result.stderr
    assert cause in result.stderr


def test_the_whole_text_language_can_be_copied_into_a_script():
    sources = [path for path in files(language).iterdir() if path.is_file()]
    runtime = [path for path in files("pbd.exchange.runtime").iterdir() if path.is_file()]
    library = EmbeddedModules({"runtime": runtime, "text": sources})
    helpers = library.take("runtime", ", ".join(library.names("runtime")))
    steps = library.take("text", ", ".join(language.__all__))
    script = {}
    exec("\n".join(["from __future__ import annotations", *library.import_lines()]), script)
    before = set(script)
    exec(f"from __future__ import annotations\n{helpers}", script)
    own = {name: script[name] for name in script.keys() - before}
    exec(f"from __future__ import annotations\n{steps}", script)
    assert all(script[name] is value for name, value in own.items())
    program = "WriteDate('{weekday} {ordinal day}')(Shift(1440)(ReadDate('dmy')('31 Jan 2027')))"
    assert eval(program, script) == eval(program, vars(language).copy()) == "Monday 1st"


def test_a_selenium_command_marked_skip_is_not_run(tmp_path, pbd):
    commands = [
        {"command": "open", "target": "https://a.invalid/"},
        {"command": "click", "target": "id=delete", "skip": True},
        {"command": "select", "target": "id=size", "value": "label=mostly-equals:Big box"},
    ]
    (tmp_path / "a.side").write_text(json.dumps({"tests": [{"name": "a", "commands": commands}]}))
    result = pbd("import", tmp_path / "a.side")
    assert (result.exit_code, "delete" in result.stdout) == (0, False)
    assert "to “Big box”" in result.stdout
