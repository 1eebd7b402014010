"""A form whose action is a real command, which can kill the process that runs it."""

from pbd import Macro
from pbd.surfaces.base import PRESS, READ, SET, Action
from pbd.surfaces.form import FormSurface

LEDGER = """
controls = [
  { type = "text", label = "Name" },
  { type = "text", label = "Number" },
  { type = "choice", label = "Post", options = ["None", "Fast"], default = "None" },
  { type = "list", label = "Lines", controls = [{ type = "text", label = "Product" }] },
  { type = "output", label = "Receipt" },
  { type = "action", label = "Save", command = ["{python}", "-S", "{here}/save.py"] },
]
"""
SAVE = """
import json, os, signal, sys
form = json.load(sys.stdin)
with open("ledger.jsonl", "a") as ledger:
    print(json.dumps(form), file=ledger)
if form["name"] == os.environ.get("CRASH_AT"):
    os.kill(os.getppid(), signal.Signals[os.environ.get("CRASH_WITH", "SIGKILL")])
print(json.dumps({"receipt": "=" + form["name"]}))
"""


def teach(*rows):
    form, macro = FormSurface("form.toml"), Macro("ledger")
    for name, number in rows:
        form.reset()
        with macro.record(form, {"name": name}):
            for action in [
                (SET, "name", name),
                (SET, "number", number),
                (PRESS, "save"),
                (READ, "receipt"),
            ]:
                form.perform(Action(*action))
    return macro
