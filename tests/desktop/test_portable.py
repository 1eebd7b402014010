"""The platform for Windows and macOS, as far as X11 can run it."""

import subprocess
import sys

from tests.desktop.rig import until

# In a process of its own, as pynput and xa11y connect to a desktop once and for all.
SCRIPT = """
import sys
from pbd import Macro
from pbd.surfaces.desktop import DesktopSurface
from pbd.surfaces.desktop.portable import Portable

from pbd.surfaces.desktop import portable

# As on Windows, where a password field tells nothing of its text.
class Mute:
    def __init__(self, element):
        self.element = element

    def __getattr__(self, name):
        is_hidden = name == "value" and portable._is_password(self.element)
        return None if is_hidden else getattr(self.element, name)

node = portable._node
portable._node = lambda *about: node(*about[:3], Mute(about[3]))

with DesktopSurface(Portable()) as surface:
    macro = Macro("order")
    with macro.record(surface, {"who": "Ada", "word": "hunter2"}):
        print("ready", flush=True)
        while sys.stdin.readline().strip() != "done":
            surface.state()
            print("ready", flush=True)
    print(*macro.program.sentences(), flush=True)
    macro.run(surface, {"who": "Grace", "word": "swordfish"})
"""


def test_pynput_and_xa11y_record_and_run_a_form(launch, person, home):
    saved = launch("orders")
    person.find("Name")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-c", SCRIPT], **pipes) as recorder:

        def after(line):
            print(line, file=recorder.stdin, flush=True)
            return recorder.stdout.readline().strip()

        try:
            assert recorder.stdout.readline() == "ready\n"
            for field, text in (("Name", "Ada"), ("Password", "hunter2"), ("Gift", "")):
                person.click(field)
                after("look")
                if text:
                    person.type(text)
                    after("look")
            person.click("Save")
            until(lambda: saved() and person.sees("Name") == "")
            assert after("done") == (
                "1. Set “Name” to the input “who”. 2. Set “Password” to the input “word”. "
                "3. Set “Gift” to yes. 4. Press “Save”."
            )
            assert recorder.wait(120) == 0
        finally:
            recorder.kill()
    order = saved()[1]
    assert (order["name"], order["password"], order["gift"]) == ("Grace", "swordfish", True)
    assert b"hunter2" not in (home / "macros" / "order.trace").read_bytes()
