"""The accessibility bus: calls in batches, and the programs' reports of changes."""

from __future__ import annotations

import os
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from jeepney import DBusAddress, HeaderFields, Message, MessageType, new_method_call
from jeepney.auth import AuthenticationError
from jeepney.bus_messages import message_bus
from jeepney.io.blocking import open_dbus_connection

from pbd.surfaces.desktop.platform import Echo

REGISTRY = "org.a11y.atspi.Registry"
DESKTOP = f"{REGISTRY}/org/a11y/atspi/accessible/root"
"""An object's id is its program's name on the bus, followed by its path."""

_PATIENCE = 3.0
_MAX_ECHOES = 10_000
_EVENTS = ("object:text-changed", "object:state-changed:focused")


class Reply(NamedTuple):
    value: Any
    """None for an error, as when the object has gone or lacks the interface."""
    echoes: int
    """How many were waiting when it came."""


def request(target: str, method: str, signature: str | None = None, *arguments: Any) -> bytes:
    """`method` is written as `Component.GetExtents`."""
    interface, _, name = method.rpartition(".")
    prefix = "org.freedesktop.DBus" if interface == "Properties" else "org.a11y.atspi"
    address = DBusAddress(target[target.index("/") :], owner(target), f"{prefix}.{interface}")
    return _packed(new_method_call(address, name, signature, arguments))


call = lru_cache(maxsize=1 << 15)(request)
"""For questions. The same are asked at each reading, and packing them would be half its cost."""


def _packed(message: Message) -> bytes:
    return bytes(message.serialise(serial=1))


def get(target: str, name: str) -> bytes:
    interface, _, name = name.rpartition(".")
    return call(target, "Properties.Get", "ss", f"org.a11y.atspi.{interface}", name)


def owner(target: str) -> str:
    return target.partition("/")[0]


class Bus:
    def __init__(self, address: str, echoes: deque[Echo]) -> None:
        self._connection, self.echoes = open_dbus_connection(address), echoes

    @classmethod
    def of_session(cls, echoes: deque[Echo]) -> Bus | None:
        """None if this desktop has no accessibility."""
        try:
            return cls(os.environ.get("AT_SPI_BUS_ADDRESS") or _address(), echoes)
        except (OSError, KeyError, ValueError, RuntimeError, AuthenticationError):
            return None

    def ask_all(self, messages: Sequence[bytes]) -> list[Reply]:
        """Raises TimeoutError if a program is too busy to answer."""
        waiting, numbered = {}, bytearray()
        for place, message in enumerate(messages):
            serial = next(self._connection.outgoing_serial)
            numbered += message[:8] + serial.to_bytes(4, "little") + message[12:]
            waiting[serial] = place
        self._connection.sock.sendall(numbered)
        replies = [Reply(None, 0)] * len(messages)
        deadline = time.monotonic() + _PATIENCE
        while waiting:
            message = self._connection.receive(timeout=max(0, deadline - time.monotonic()))
            serial = message.header.fields.get(HeaderFields.reply_serial)
            if serial in waiting:
                replies[waiting.pop(serial)] = Reply(_value(message), len(self.echoes))
                deadline = time.monotonic() + _PATIENCE
            elif message.header.message_type == MessageType.signal:
                self._note(message)
        return replies

    def ask(self, message: bytes) -> Any:
        return self.ask_all([message])[0].value

    def pid(self, target: str) -> int | None:
        pid: int | None = self.ask(_packed(message_bus.GetConnectionUnixProcessID(owner(target))))
        return pid

    def hear_echoes(self) -> None:
        """From all programs, as a person may type into one before it has ever been read."""
        registry, changes = f"{REGISTRY}/org/a11y/atspi/registry", "org.a11y.atspi.Event.Object"
        rules = ("member=TextChanged", "member=StateChanged,arg0=focused")
        with suppress(TimeoutError):
            for rule in rules:
                self.ask(_packed(message_bus.AddMatch(f"interface={changes},{rule}")))
            self.ask_all([call(registry, "Registry.RegisterEvent", "s", e) for e in _EVENTS])

    def _note(self, message: Message) -> None:
        fields = message.header.fields
        source = fields[HeaderFields.sender] + fields[HeaderFields.path]
        match fields[HeaderFields.member], message.body:
            case "TextChanged", (str(kind), int(offset), _, (_, str(text)), *_):
                deleted = kind.startswith("delete")
                self.echoes.append(Echo(source, "delete" if deleted else "insert", offset, text))
            case "StateChanged", ("focused", 1, *_):
                self.echoes.append(Echo(source, "focus"))
        if len(self.echoes) > _MAX_ECHOES:
            self.echoes.clear()

    def close(self) -> None:
        self._connection.close()


def _address() -> str:
    with open_dbus_connection("SESSION") as session:
        launcher = DBusAddress("/org/a11y/bus", "org.a11y.Bus", "org.a11y.Bus")
        reply = session.send_and_get_reply(new_method_call(launcher, "GetAddress"), timeout=20)
    return str(_value(reply) or "")


def _value(message: Message) -> Any:
    if message.header.message_type == MessageType.error or not message.body:
        return None
    is_variant = message.header.fields[HeaderFields.signature] == "v"
    return message.body[0][1] if is_variant else message.body[0]
