"""The project's own JSON format."""

from __future__ import annotations

from dataclasses import replace

from layout.design import Design
from layout.read.frames import Frame, Options
from layout.read.source import Source


def frames(source: Source) -> list[Frame]:
    def read(options: Options) -> Design:
        design = Design.from_dict(source.json)
        return replace(design, density=options.density) if options.density else design

    return [Frame(read)]
