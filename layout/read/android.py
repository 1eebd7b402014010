"""An app's own layout file, as its most ordinary device shows it."""

from __future__ import annotations

from layout.android import files
from layout.android.design import design_of
from layout.android.screen import Screen
from layout.design import Design
from layout.read.frames import Frame, Options
from layout.read.source import Source


def is_layout(source: Source) -> bool:
    return files.is_layout(source.path)


def frames(source: Source) -> list[Frame]:
    def read(_: Options) -> Design:
        screen = Screen.open(source.path)
        design = design_of(screen)
        screen.project.check_values()
        return design

    return [Frame(read)]
