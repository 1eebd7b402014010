"""A layout file as a design, which is what demonstrations are made on."""

from __future__ import annotations

from layout.android.config import Config
from layout.android.nodes import ViewNode
from layout.android.read.library import Kind
from layout.android.screen import Screen
from layout.design import Design, View
from layout.design.widgets import kind_of

_KINDS = {Kind.TEXT: "text", Kind.IMAGE: "image", Kind.LIST: "list"}


def design_of(screen: Screen, device: Config | None = None) -> Design:
    """What the device shows, without gone views, helpers, or a root that only fills the screen."""
    device = device or screen.home
    views: dict[str, View] = {}
    for node, box, baseline, parent in screen.show(device):
        is_page = not parent and node.children and box == (0, 0, device.width, device.height)
        if node.is_helper or is_page:
            continue
        holder = parent.node.name if parent and parent.node.name in views else None
        views[node.name] = View(
            node.name,
            (box[0], box[1], max(box[0], box[2]), max(box[1], box[3])),
            kind=_kind(node),
            text=node.text.words if node.text else None,
            parent=holder,
            name=node.id,
            widget=node.element.attributes.get("class", node.element.tag),
            baseline=baseline,
        )
    size = device.width, device.height
    return Design(size, tuple(views.values()), notes=tuple(screen.warnings(device)))


def _kind(node: ViewNode) -> str | None:
    return kind_of(node.tag) or ("container" if node.children else _KINDS.get(node.kind))
