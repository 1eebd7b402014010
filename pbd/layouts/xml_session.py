"""Fixes on an app's own layout file, which are saved as the smallest edit of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import product
from os import PathLike
from pathlib import Path
from typing import Any

from layout import Axis, Design, InputError, Layout, Size
from layout.android.config import Config
from layout.android.design import design_of
from layout.android.edit.diff import diff
from layout.android.edit.retarget import Edited, Wish, retarget
from layout.android.screen import Screen
from layout.base.devices import DEFAULTS, Device, device, named
from layout.base.errors import blaming
from layout.base.files import read_bytes, write_files
from layout.base.geometry import length, span_of
from layout.check.problems import Problem
from layout.design.scene import Scene
from layout.model import anchored_tree
from layout.synthesis.anchored.scrolling import paged
from layout.synthesis.prior.attention import Belief
from layout.synthesis.synthesize import from_beliefs
from layout.tree.anchored import Anchored, Spans
from layout.tree.nodes import Node
from pbd.layouts import store
from pbd.layouts.session import LayoutSession
from pbd.layouts.steps import Suggestion

_GROWTH = 240
"""In dp. How the views answer a screen that grows by this much is taken for their behaviour."""


@dataclass(frozen=True)
class XmlLayout(Layout):
    """Its boxes are those of the edited file. Its constraints are only the learner's model."""

    edited: Edited | None = None
    learned: Node | None = None
    """The tree, with reasons only for what the person has decided."""

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        # Any reason would excuse a lost margin, and that the file has it is no excuse.
        return super(XmlLayout, replace(self, tree=self.learned or self.tree)).problems

    def spans(self, size: Size) -> Spans:
        assert self.edited
        boxes = self.edited.on(size).boxes(Config(*size))
        shown = [boxes.get(view.id, (0, 0, 0, 0)) for view in self.design.views]
        page = 0, 0, size[0], max([size[1], *(box[3] for box in shown if self._scrolls)])
        return [[span_of(box, axis) for box in (*shown, page)] for axis in Axis]

    def page(self, width: int, height: int) -> Size:
        return width, length(self.spans((width, height))[Axis.Y][-1])

    @property
    def _scrolls(self) -> bool:
        return any(view.box[3] > self.design.size[1] for view in self.design.views)


class XmlSession(LayoutSession):
    """All that it shows is what Android would make of the file with the edit so far."""

    def __init__(
        self,
        path: str | PathLike[str],
        devices: Iterable[str] | None = None,
        *,
        resumable: bool = False,
    ) -> None:
        """A `resumable` session keeps its steps until the file is changed."""
        self.screen = screen = Screen.open(path)
        design = design_of(screen)
        if screen.project.errors:
            raise screen.project.errors[0]
        tried = [device(spec) for spec in devices or DEFAULTS]
        self._devices = [each for each in tried if screen.used_on(Config(*each.size))]
        self._on_disk = {screen.path: screen.document.data}
        self._shown: dict[tuple[Wish, ...], Edited] = {}
        elsewhere = [design_of(screen, Config(*each.size)) for each in self._devices]
        trace_path = store.trace_for(screen.path.stem, [design, *elsewhere]) if resumable else None
        super().__init__(design, trace_path=trace_path)

    def _synthesized(self, design: Design, devices: Iterable[Size | str] | None) -> Layout:
        """Constraints that respond as the file does."""
        beliefs = []
        for axis in Axis:
            width, height = (side + _GROWTH * (a == axis) for a, side in enumerate(design.size))
            grown, row = self.screen.boxes(Config(width, height)), []
            for view in design.views:
                spans = span_of(view.box, axis), span_of(grown.get(view.id, view.box), axis)
                start, end = (round((b - a) / _GROWTH, 2) for a, b in zip(*spans, strict=True))
                row.append(Belief([((min(1, max(0, start)), min(1, max(0, start, end))), 1)]))
            beliefs.append(row)
        return from_beliefs(design, Scene(paged(design)), beliefs, self._devices)

    @property
    def layout(self) -> XmlLayout:
        return self._as_xml(super().layout)

    @property
    def settled(self) -> XmlLayout:
        return self._as_xml(super().settled)

    def preview(self, suggestion: Suggestion) -> XmlLayout:
        return self._as_xml(super().preview(suggestion))

    def fix(self, view: str, **where: Any) -> None:
        nodes = {node.name: node for node in self.screen.tree(self.screen.home).root.walk()}
        if (home := nodes[self.design.view(view).id].site.document) is not self.screen.document:
            raise InputError(f"{view} is part of {home.path}. Open that file to fix it.")
        super().fix(view, **where)

    def diff(self) -> str:
        """What `save` would change."""
        changed = self._changed().items()
        return "".join(
            diff(
                path,
                *(data.decode(errors="replace") for data in (self._on_disk.get(path, b""), new)),
            )
            for path, new in changed
        )

    def save(self) -> list[Path]:
        """Write the fixes and the accepted suggestions. Returns the files that changed."""
        changed = self._changed()
        for path in changed:
            with blaming(path):
                if (read_bytes(path) if path.exists() else None) != self._on_disk.get(path):
                    raise InputError("it has changed since it was opened. Open it again.")
        write_files({path: data for path, data in changed.items() if data})
        for path, data in changed.items():
            self._on_disk[path] = data
            if not data:
                path.unlink()
                del self._on_disk[path]
        return list(changed)

    def _changed(self) -> dict[Path, bytes]:
        """Empty contents stand for a copy of ours that is no longer needed."""
        edited = self.settled.edited
        assert edited
        files = dict.fromkeys(self._on_disk, b"")
        files |= {each.path: each.document.data for each in edited.screens.values()}
        return {path: data for path, data in files.items() if data != self._on_disk.get(path)}

    def _as_xml(self, model: Layout) -> XmlLayout:
        wishes = tuple(self._wishes(model))
        if wishes not in self._shown:
            self._shown[wishes] = retarget(self.screen, wishes)
        edited = self._shown[wishes]
        clashes = [
            f"From {width} dp wide it takes {each.path}."
            for width, each in edited.screens.items()
            if width
        ]
        clashes += [
            f"No edit of the file gives {wish.view} that place on {named(wish.size, 1).name}."
            for wish in edited.unmet
        ]
        own = {field.name: getattr(model, field.name) for field in fields(Layout)}
        own["clashes"] = tuple(dict.fromkeys(clashes))
        as_written = dict.fromkeys(product(range(len(model.scene)), Axis), "the file")
        if len(anchors := _anchors(model)) == len(model.bands):
            excused = {
                b: replace(a, reasons={**as_written, **a.reasons}) for b, a in anchors.items()
            }
            own["tree"] = anchored_tree(excused)
        return XmlLayout(**own, edited=edited, learned=model.tree)

    def _wishes(self, model: Layout) -> Iterator[Wish]:
        """Fixes are firm, and so is the design. Elsewhere a view should move as in the model."""
        design, base = model.design, self._original
        firm = {
            (example.fix.view, example.axis, example.fix.size): example.span
            for example in self._learner.evidence.examples
        }
        subjects = dict.fromkeys(key[:2] for key in firm)
        for anchored in _anchors(model).values():
            subjects |= {(design.views[view].id, axis): None for view, axis in anchored.reasons}
        devices: Sequence[Device] = model.devices
        sizes = dict.fromkeys([design.size, *(d.size for d in devices), *(key[2] for key in firm)])
        for size in sizes if subjects else ():
            real, was, now = self.screen.boxes(Config(*size)), base.boxes(*size), model.boxes(*size)
            for view, axis in subjects:
                if (view, axis, size) in firm:
                    yield Wish(view, axis, size, firm[view, axis, size], firm=True)
                    continue
                ends = zip(*(span_of(each[view], axis) for each in (real, was, now)), strict=True)
                start, end = (true + new - old for true, old, new in ends)
                yield Wish(view, axis, size, (start, end), firm=size == design.size)


def _anchors(model: Layout) -> dict[Size, Anchored]:
    return {band: anchored for band in model.bands if (anchored := model.anchored(band))}
