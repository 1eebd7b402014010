"""The words beside and below the canvas."""

from __future__ import annotations

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.style import Style
from textual.widgets import Static

from layout import Layout, Size, explain
from layout.base.geometry import dp
from layout.base.words import counted
from pbd.layouts.asking import asked
from pbd.layouts.narration import describe_fix
from pbd.surfaces.canvas import Draft
from tui.widgets.layout_state import State

_MAX_LINES = 12
_KEY_NAMES = {"Esc": "escape", "[": "left_square_bracket", "]": "right_square_bracket"}


def confidence(probability: float) -> Content:
    colour = "success" if probability >= 0.7 else "warning" if probability >= 0.4 else "error"
    return Content.styled(f"{min(probability, 0.99):.0%}", f"bold $text-{colour}")


def keys(*pairs: tuple[str, str]) -> Content:
    """Each can be clicked, which presses its key."""

    def hint(key: str, what: str) -> Content:
        name = _KEY_NAMES.get(key, key if len(key) == 1 else key.lower())
        click = Style.from_meta({"@click": f"app.simulate_key({name!r})"})
        return Content.assemble((key, "bold $text-accent"), " ", (what, click))

    return Content("  ").join(hint(*pair) for pair in pairs)


def advice(state: State, draft: Draft | None, hint: str, selected: str | None) -> Content:
    """The one thing that most deserves the person's attention, and the keys that answer it."""
    if draft and draft.axes:
        left, top, right, bottom = draft.box
        x, y, w, h = (
            dp(px, draft.layout.design.density) for px in (left, top, right - left, bottom - top)
        )
        snapped = "; ".join(filter(None, draft.snapped.values()))
        return Content.assemble(
            (draft.view, "bold"),
            f" at {x}, {y}, size {w}x{h} dp  ",
            (snapped, "$text-success"),
            "\n",
            keys(("Enter", "fix it here"), ("Esc", "cancel"), ("v", "exact values")),
        )
    if state.conflicts:
        problem = Content.styled(f"{state.conflicts[0]}.", "bold $text-error")
        return Content.assemble(problem, "\n", keys(("r", "repair"), ("u", "undo")))
    if suggestion := state.suggestion:
        layout = state.layout
        place = f" ({state.rank + 1} of {len(state.suggestions)})" * (len(state.suggestions) > 1)
        return Content.assemble(
            confidence(suggestion.confidence),
            f" {asked(suggestion, layout.design)}\n",
            (f"Changes {counted(len(suggestion.views), 'view')}{place}.  ", "$text-muted"),
            keys(("y", "accept"), ("n", "reject"), *[("o", "other")] * bool(place)),
        )
    lines = [Content(hint)]
    if state.lost:
        words = f"The design has changed, and {counted(len(state.lost), 'fix')} lost a view.  "
        lines.append(Content.assemble((words, "$text-warning"), keys(("l", "place again"))))
    elif state.question and selected not in (None, state.question.view):
        lines.append(keys(("a", f"choose from pictures what {selected} does")))
    elif state.question:
        lines.append(
            Content.assemble(
                "Least certain: ",
                (state.question.view, "$text-warning"),
                ".  ",
                keys(("a", "choose from pictures")),
            )
        )
    return Content("\n").join(lines)


class Details(VerticalScroll, can_focus=False):
    DEFAULT_CSS = """
    Details { width: 42; max-width: 60%; scrollbar-size-vertical: 1; }
    Details Static { border: round $panel-lighten-2; border-title-color: $text; padding: 0 1; }
    """

    def compose(self) -> ComposeResult:
        for name in ("hypotheses", "view", "problems", "fixes", "notes"):
            panel = Static(id=name)
            panel.border_title = name.capitalize()
            yield panel

    def show(self, state: State, selected: str | None, size: Size) -> None:
        layout = state.layout
        hypotheses = [
            Content.assemble("▶ " * (rank == state.rank), confidence(each.confidence), f" {each}")
            for rank, each in enumerate(state.suggestions)
        ]
        learned = [Content.assemble(("✓ ", "$text-success"), str(rule)) for rule in state.rules]
        self._set("hypotheses", hypotheses or learned, "None yet. They appear after a fix.")
        self._set("view", _about(layout, selected, size) if selected else [], "None selected.")
        problems = [*layout.problem_lines(), *layout.clashes]
        problems += [
            "Z3's budget ran out; this may not be the best layout."
        ] * layout.budget_exhausted
        self._set(
            "problems", [Content.assemble(("! ", "$text-error"), p) for p in problems], "None."
        )
        fixes = [f"{n}. {describe_fix(fix, layout.design)}" for n, fix in state.fixes.items()]
        self._set("fixes", list(map(Content, reversed(fixes))), "None yet.")
        self._set("notes", list(map(Content, state.notes)), "")
        self.query_one("#notes").display = bool(state.notes)

    def _set(self, panel: str, lines: list[Content], empty: str) -> None:
        if len(lines) > _MAX_LINES:
            lines[_MAX_LINES:] = [Content(f"and {len(lines) - _MAX_LINES} more")]
        content = Content("\n").join(lines) if lines else Content.styled(empty, "$text-muted")
        self.query_one(f"#{panel}", Static).update(content)


def _about(layout: Layout, view: str, size: Size) -> list[Content]:
    heading = Content.assemble(
        (view, "bold"), (f"  {layout.design.view(view).kind or ''}", "$text-muted")
    )
    return [heading, *(Content(str(each)) for each in explain(layout, view, size))]
