"""Real pages whose modules are labelled by their CSS classes, and libraries drawn from them."""

from __future__ import annotations

import json
import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from layout import Design, InputError, View, chromium
from layout.base.files import write_files
from layout.design.scene import Scene
from layout.modules.features import Extractor, Table
from layout.modules.library import Contents, Library
from layout.modules.nodes import nodes_of
from layout.modules.patterns import Patterns
from layout.read import web
from layout.training import templates
from layout.training.templates import TEMPLATES, Template

BOOTSTRAP = (
    *("alert", "breadcrumb", "btn-group", "card", "input-group", "list-group", "media"),
    *("nav-tabs", "navbar", "pagination", "panel", "progress", "table"),
)
CLASSES = (*BOOTSTRAP, "callout", "info-box", "small-box", "tile-stats", "x_panel")
"""Bootstrap's components, and the templates' own kinds of card."""

_MANY_PAGES = {
    *("admin-lte", "gentelella", "tabler-ui", "startbootstrap-sb-admin"),
    *("startbootstrap-sb-admin-2", "startbootstrap-modern-business"),
}

DEVELOPMENT = tuple(each for each in TEMPLATES if each.package in _MANY_PAGES)
"""The features, the defaults and the calibration were made on these."""
HELD_OUT = (
    Template("@creative-tim-official/argon-dashboard", "2.0.4", ("pages/*.html",)),
    Template("@digitallyhappy/backstrap", "0.5.1", ("dist/*.html", "dist/*/*.html")),
)
"""Both are under the MIT licence."""


@dataclass(frozen=True, eq=False)
class Page:
    design: Design
    """With no name, id or kind that a class gave."""
    labels: list[set[str]]
    """By view."""

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.design)

    @cached_property
    def table(self) -> Table:
        return Extractor(Patterns()).table(nodes_of(self.scene))


@dataclass(frozen=True)
class Trial:
    library: Library
    unseen: Sequence[Page]

    @cached_property
    def views(self) -> tuple[Table, NDArray[np.intp]]:
        """The distinct rows of the unseen pages, which share most, and each view's row."""
        every = np.concatenate([page.table for page in self.unseen])
        whole_rows = every.view(np.dtype((np.void, every.strides[0]))).ravel()
        _, first, row_of = np.unique(whole_rows, return_index=True, return_inverse=True)
        return every[first], row_of


def trials(
    template: Template, examples: Sequence[int], *, styled: bool, first_seed: int = 0
) -> Iterator[Trial]:
    """For each number of examples: a library drawn from half of the pages, and the rest."""
    for seed, maximum in enumerate(examples, first_seed):
        chance = random.Random(seed)
        shuffled = chance.sample(pages(template, styled), k=len(pages(template, styled)))
        seen, unseen = shuffled[: len(shuffled) // 2], shuffled[len(shuffled) // 2 :]
        library = Library(Path("unsaved"), Contents())
        for module in CLASSES:
            instances = [
                (page.design, view.id)
                for page in seen
                for view, labels in zip(page.design.views, page.labels, strict=True)
                if module in labels
            ]
            for design, view_id in chance.sample(instances, min(maximum, len(instances))):
                library.add(module, design, view_id)
        yield Trial(library, unseen)


@cache
def pages(template: Template, styled: bool) -> list[Page]:
    """Without `styled`, views have only boxes, kinds, texts and parents."""
    file = templates.folder() / "labelled" / f"{template.package}-{template.version}.json"
    if not file.exists():
        write_files({file: json.dumps(list(_captured(template))).encode()})
    return [
        _page(each["design"], each["classes"], styled) for each in json.loads(file.read_bytes())
    ]


def _captured(template: Template) -> Iterator[dict[str, object]]:
    with chromium.headless_page() as browser:
        for path in template.pages():
            try:
                seen = web.capture(browser, path, embed=False)
            except InputError as error:
                print(f"Left out {path}: {error}", file=sys.stderr)
                continue
            classes = {
                view: [element.classes for element in (*own.wrappers, own)]
                for view, own in seen.elements.items()
            }
            yield {"design": seen.design.to_dict(), "classes": classes}


def _page(data: dict[str, object], classes: dict[str, list[list[str]]], styled: bool) -> Page:
    design = Design.from_dict(data)
    parents = {view.parent for view in design.views}
    views: list[View] = []
    labels = []
    for view in design.views:
        # A lone button in an unseen `btn-group` is just a button.
        elements = classes[view.id] if view.id in parents else classes[view.id][-1:]
        labels.append({name for names in elements for name in names if name in CLASSES})
        kind = view.kind
        if (kind == "button" and view.tag == "a") or kind == "card":
            kind = "container" if view.id in parents else "text" if view.text else "shape"
        parent = view.parent and f"v{design.index[view.parent]}"
        bare = View(f"v{len(views)}", view.box, kind, view.text, parent)
        views.append(replace(bare, style=view.style, tag=view.tag) if styled else bare)
    return Page(Design(design.size, tuple(views)), labels)
