"""Someone who looks before they click, and whose hands are xdotool."""

import json
import time
from contextlib import contextmanager

import numpy as np

from tests.desktop.rig import until


class Person:
    def __init__(self, rig):
        from pbd.surfaces.desktop.x11 import X11

        self.rig, self._eyes = rig, X11()
        self._surface = None

    @staticmethod
    def read(log):
        lines = log.read_text("utf-8").splitlines() if log.exists() else []
        return list(map(json.loads, lines))

    @contextmanager
    def showing(self, macro, surface, inputs=None):
        self._surface = surface
        with macro.record(surface, inputs) as recording:
            yield recording
        self._surface = None

    def do(self, *words):
        """One movement. On a busy machine, xdotool would outrun any person's pauses."""
        if self._surface:
            self._surface.state()
            time.sleep(0.06)
            self._surface.state()
        self.rig.do(*words)

    def type(self, text):
        self.do("type", "--delay", 12 if text.isascii() else 80, text)

    def key(self, *names):
        self.do("key", *names)

    def front(self):
        return until(lambda: next((w for w in self._eyes.windows() if w.focused), None))

    def screenshot(self):
        return np.asarray(self._eyes.screenshot(self.front().box))

    def sees_popup(self):
        return any(window.kind == "popup" for window in self._eyes.windows())

    def view(self):
        from pbd.surfaces.desktop.controls import View

        window = self.front()
        self._eyes.collect_echoes(window)
        self._eyes.echoes.clear()
        return View(window, self._eyes.nodes(window))

    def sees(self, label):
        return next((c.value for c in self.view().controls.values() if c.label == label), None)

    def find(self, name):
        """The middle of the control with this name or caption, once it is in view."""

        def box():
            view = self.view()
            named = [n for n in view.nodes.values() if n.name == name and n.parent]
            named += [view.node_of(k) for k, c in view.controls.items() if c.label == name]
            return next((node.box for node in named if node and node.box), None)

        left, top, right, bottom = until(box, f"“{name}” coming into view")
        return (left + right) // 2, (top + bottom) // 2

    def place(self, x, y):
        """A point of the window in front, on screen."""
        left, top, _, _ = self.front().box
        return left + x, top + y

    def click(self, where, button=1, times=1):
        self.do("mousemove", *(self.find(where) if isinstance(where, str) else where))
        self.do("click", "--repeat", times, "--delay", 40, button)

    def drag(self, start, end):
        middle = [(a + b) // 2 for a, b in zip(start, end, strict=True)]
        self.do("mousemove", *start, "mousedown", 1, "mousemove", *middle)
        self.do("mousemove", *end)
        self.do("mouseup", 1)

    def move_window(self, x, y, size=None):
        before = self.front()
        self.rig.do("windowmove", "--sync", before.id, x, y)
        if size:
            self.rig.do("windowsize", "--sync", before.id, *size)
        assert self.front().box != before.box

    def close(self):
        self._eyes.close()
