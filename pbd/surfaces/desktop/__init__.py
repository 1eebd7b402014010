"""Desktop programs as a surface. docs/desktop.md says what becomes a step."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from pbd.surfaces.desktop.brake import StopKeys
from pbd.surfaces.desktop.surface import DesktopSurface

__all__ = ["DesktopSurface", "address_of", "hint", "opened"]


def address_of(place: str) -> dict[str, Any]:
    return {"surface": "desktop"}


def opened(address: Mapping[str, Any]) -> DesktopSurface:
    return DesktopSurface()


def hint() -> str:
    return StopKeys().message
