"""A desktop of the tests' own, with xdotool as the person."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

PROGRAMS = Path(__file__).parent / "programs"
DEBIAN_PYTHON = "/usr/bin/python3"  # The one that has GTK and Tk.
NEEDED = ("Xvfb", "openbox", "dbus-daemon", "xdotool", "setxkbmap", "xterm")
NEEDED += ("galculator", "mousepad", "zenity")
FOREIGN = ("WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "NO_AT_BRIDGE", "WINDOWID", "TMUX")
"""These would lead to the developer's own desktop."""


def until(condition, what="it", patience=60):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{what} never happened"
        time.sleep(0.1)
    return result


def steady(read):
    """What is read, if it is still the same a moment later."""
    first = read()
    time.sleep(0.5)
    return first if read() == first else None


class Rig:
    def __init__(self, folder):
        self.processes = []
        (folder / "run").mkdir(mode=0o700)
        self.variables = {
            "XDG_RUNTIME_DIR": str(folder / "run"),
            "XDG_CONFIG_HOME": str(folder / "config"),
            "XDG_DATA_HOME": str(folder / "data"),
            "XDG_CACHE_HOME": str(folder / "cache"),
            "XDG_SESSION_TYPE": "x11",
            "GSETTINGS_BACKEND": "memory",
            "GIO_USE_VFS": "local",
            "GTK_USE_PORTAL": "0",
            "LC_ALL": "C.UTF-8",
            "QT_LINUX_ACCESSIBILITY_ALWAYS_ON": "1",
        }
        screen = ["-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"]
        self.variables["DISPLAY"] = ":" + self._first_line("Xvfb", "-displayfd", "1", *screen)
        bus = ["--session", "--print-address", f"--address=unix:path={folder}/run/bus"]
        self.variables["DBUS_SESSION_BUS_ADDRESS"] = self._first_line("dbus-daemon", *bus)
        self._first_line("openbox", "--startup", "echo ready")
        self._own = len(self.processes)

    @property
    def environment(self):
        return {k: v for k, v in os.environ.items() if k not in FOREIGN} | self.variables

    def _first_line(self, *command):
        return self.start(*command).stdout.readline().strip()

    def start(self, *command, **variables):
        process = subprocess.Popen(
            list(map(str, command)),
            env=self.environment | variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
            start_new_session=True,
        )
        self.processes.append(process)
        return process

    def run(self, *command):
        done = subprocess.run(list(map(str, command)), env=self.environment, capture_output=True)
        return done.stdout.decode().strip()

    def do(self, *words):
        return self.run("xdotool", *words)

    def window(self, title):
        """Waits until it is there and has the focus."""

        def is_there():
            assert not self.processes[-1].poll(), f"the program of {title} has failed"
            return self.do("getactivewindow", "getwindowname") == title

        until(is_there, f"the window {title}")
        return self.do("getactivewindow")

    def close_programs(self):
        self._end(self._own)

    def close(self):
        self._end(0)

    def _end(self, keep):
        while len(self.processes) > keep:
            process = self.processes.pop()
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
            process.wait()
            process.stdout.close()
