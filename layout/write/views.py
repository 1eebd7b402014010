"""What every writer asks of a view."""

from __future__ import annotations

from layout.design import View


def is_empty(view: View) -> bool:
    return view.box[0] == view.box[2] or view.box[1] == view.box[3]


def said(view: View) -> str:
    """Its text, after any bullet or number, for the formats that can't hang one before it."""
    marker = view.style and view.style.marker
    return f"{marker} {view.text}" if marker and view.text else view.text or ""


def shown_kind(view: View) -> str | None:
    return view.kind or ("text" if view.text else None)
