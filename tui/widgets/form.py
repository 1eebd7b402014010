"""A form's controls as Textual widgets, in the arrangement that Z3 chose."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.widget import Widget
from textual.widgets import (
    Button,
    Checkbox,
    Collapsible,
    Input,
    Label,
    RadioButton,
    RadioSet,
    Select,
    SelectionList,
    Static,
)

from pbd.controls.values import as_text, typed
from pbd.forms.arrange import Arrangement, Placed, widgets
from pbd.forms.spec import ControlSpec
from pbd.surfaces.base import PRESS, SET, Action, Control, State, Value


class Output(Static, can_focus=True):
    DEFAULT_CSS = "Output:focus { background: $primary 30%; }"


class Field(Vertical):
    """One control, with its label, and room beside that for a suggestion or an error."""

    DEFAULT_CSS = """
    Field { height: auto; padding: 0 1; border-left: blank; }
    Field.sure { border-left: thick $success; }
    Field.unsure { border-left: thick $warning; }
    Field.doubtful, Field.wrong { border-left: thick $error; }
    Field Label { width: 1fr; height: 1; text-overflow: ellipsis; text-wrap: nowrap; }
    Field Input, Field Output { background: $boost; min-height: 1; }
    Field RadioSet, Field SelectionList { width: 1fr; background: transparent; }
    Field.inline { width: 1fr; padding: 0; }
    Field HorizontalGroup Input { width: 1fr; }
    Field.button { width: auto; }
    Field Button { min-width: 3; padding: 0 1; }
    """

    class Acted(Message):
        def __init__(self, action: Action) -> None:
            super().__init__()
            self.action = action

    class Browsing(Message):
        """The screen is to open a file picker, and give the field its choice."""

        def __init__(self, field: Field) -> None:
            super().__init__()
            self.field, self.typed = field, getattr(field.input, "value", "")

    def __init__(self, control: Control, widget: str, *, inline: bool = False) -> None:
        super().__init__(classes=" ".join(["inline"] * inline + ["button"] * (widget == "button")))
        self.control, self._kind = control, widget
        self._value: Value = control.value
        self._heading = None if inline or widget in ("checkbox", "button") else Label()
        self.input = self._build(inline)

    def compose(self) -> ComposeResult:
        yield from filter(None, [self._heading])
        if self.control.type == "file" and self._heading:
            browse = Button("Browse", compact=True, classes="browse")
            browse.can_focus = False
            yield HorizontalGroup(self.input, browse)
        else:
            yield self.input

    def on_mount(self) -> None:
        self.remark()

    def _build(self, inline: bool) -> Widget:
        control, value = self.control, self.control.value
        match self._kind:
            case "checkbox":
                return Checkbox(Content("" if inline else control.label), bool(value), compact=True)
            case "button":
                label = "✕" if control.key.endswith("#remove") else control.label
                return Button(Content(label), "default" if inline else "primary", compact=True)
            case "radio":
                return RadioSet(
                    *(RadioButton(Content(o), o == value, compact=True) for o in control.options),
                    compact=True,
                )
            case "dropdown":
                options = [(Content(option), option) for option in control.options]
                return Select(
                    options, value=value if value in control.options else Select.NULL, compact=True
                )
            case "checklist" | "short checklist":
                chosen = value if isinstance(value, tuple) else ()
                checklist = SelectionList(
                    *((Content(o), o, o in chosen) for o in control.options), compact=True
                )
                checklist.styles.max_height = 3 if inline or self._kind != "checklist" else 12
                return checklist
            case "text":
                return Output(as_text(value), markup=False)
        hint = {"date": "YYYY-MM-DD", "file": "a path"}.get(control.type, "")
        return Input(as_text(value), hint, password=control.type == "secret", compact=True)

    def remark(self, note: Content | str = "", style: str = "") -> None:
        for name in ("sure", "unsure", "doubtful", "wrong"):
            self.set_class(name == style, name)
        label = Content.assemble(self.control.label, "  " * bool(note), note)
        if self._heading:
            self._heading.update(label)
        elif isinstance(self.input, Checkbox | Button) and not self.has_class("inline"):
            self.input.label = label
            self.input.refresh(layout=True)

    def show(self, value: Value) -> None:
        """Display a value that did not come from this widget."""
        if value == self._value:
            return
        self._value, widget = value, self.input
        if isinstance(widget, Input):
            widget.value = as_text(value)
        elif isinstance(widget, Output):
            widget.update(as_text(value))
        elif isinstance(widget, Checkbox):
            widget.value = bool(value)
        elif isinstance(widget, Select):
            widget.value = Select.NULL if value is None else value
        elif isinstance(widget, SelectionList):
            with widget.prevent(SelectionList.SelectedChanged):
                for option in self.control.options:
                    if isinstance(value, tuple) and option in value:
                        widget.select(option)
                    else:
                        widget.deselect(option)
        else:
            buttons = widget.query(RadioButton)
            for option, button in zip(self.control.options, buttons, strict=False):
                button.value = button.value or option == value

    def typed_action(self) -> Action | None:
        """What has been typed but not yet reported. Raises ValueError if it can't be used."""
        if not isinstance(self.input, Input):
            return None
        try:
            value = typed(self.control, self.input.value)
        except ValueError as error:
            self.remark(Content.styled(str(error), "$text-error"), "wrong")
            raise
        if self.has_class("wrong"):
            self.remark()
        return self._changed_to(value)

    def _changed_to(self, value: Value) -> Action | None:
        if as_text(value) == as_text(self._value):
            return None
        self._value = value
        return Action(SET, self.control.key, value)

    def _report(self, action: Action | None) -> None:
        if action:
            self.post_message(self.Acted(action))

    def on_input_blurred(self) -> None:
        with suppress(ValueError):
            self._report(self.typed_action())

    def on_input_submitted(self) -> None:
        self.on_input_blurred()
        self.screen.focus_next()

    def on_checkbox_changed(self, event: Checkbox.Changed) -> None:
        self._report(self._changed_to(event.value))

    def on_radio_set_changed(self, event: RadioSet.Changed) -> None:
        self._report(self._changed_to(self.control.options[event.index]))

    def on_select_changed(self, event: Select.Changed) -> None:
        self._report(self._changed_to(event.value if isinstance(event.value, str) else None))

    def on_selection_list_selected_changed(self, event: SelectionList.SelectedChanged[str]) -> None:
        self._report(self._changed_to(typed(self.control, event.selection_list.selected)))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button is self.input:
            self._report(Action(PRESS, self.control.key))
        else:
            self.post_message(self.Browsing(self))

    def choose(self, path: Path | None) -> None:
        if path and isinstance(self.input, Input):
            self.input.value = str(path)
            self.on_input_blurred()


class Rows(Vertical):
    """A list control: a line for each item, and a button that adds one."""

    DEFAULT_CSS = """
    Rows, Rows > Horizontal { height: auto; }
    Rows > Label { padding: 0 2; }
    Rows .columns Label { width: 1fr; padding-left: 1; color: $text-muted; }
    Rows .columns { padding-right: 6; }
    """

    def __init__(self, node: ControlSpec, state: State) -> None:
        super().__init__()
        self.node, self.controls = node, self.own(node, state)

    @staticmethod
    def own(node: ControlSpec, state: State) -> list[Control]:
        return [control for control in state if control.key.startswith(f"{node.id}#")]

    def compose(self) -> ComposeResult:
        *cells, add = self.controls
        kinds = [widgets(column)[-1].name for column in self.node.controls] + ["button"]
        yield Label(Content(self.node.label))
        yield Horizontal(*(Label(Content(c.label)) for c in self.node.controls), classes="columns")
        for start in range(0, len(cells), len(kinds)):
            row = zip(cells[start:], kinds, strict=False)
            yield Horizontal(*(Field(control, kind, inline=True) for control, kind in row))
        yield Field(add, "button")


class FormView(Vertical):
    DEFAULT_CSS = """
    FormView { height: 1fr; }
    FormView > VerticalScroll { height: 1fr; }
    FormView .columns-of-fields, FormView .column { height: auto; }
    FormView .column { width: 1fr; max-width: 60; }
    FormView .group { padding: 0 2; text-style: bold; color: $text-primary; }
    FormView .actions { height: 1; margin-top: 1; }
    FormView Collapsible { padding: 0; border: none; background: transparent; }
    """

    def __init__(self, arrangement: Arrangement, state: State) -> None:
        super().__init__()
        self.arrangement, self._state = arrangement, state

    def compose(self) -> ComposeResult:
        columns, more, actions = self.arrangement
        with VerticalScroll(can_focus=False):
            stacks = (Vertical(*self._stack(column), classes="column") for column in columns)
            yield Horizontal(*stacks, classes="columns-of-fields")
            if more:
                yield Collapsible(*self._stack(more), title=f"{len(more)} more")
        buttons = (Field(self._state.by_key[node.id], "button") for node in actions)
        yield Horizontal(*buttons, classes="actions")

    def on_mount(self) -> None:
        self.query(Field).first().input.focus()

    def _stack(self, placed: Sequence[Placed]) -> Iterator[Widget]:
        heading = ""
        for place, (node, widget, group) in enumerate(placed):
            if place and group != heading:
                yield Label(" ")
            if group and group != heading:
                yield Label(Content(group), classes="group")
            heading = group
            if widget == "table":
                yield Rows(node, self._state)
            else:
                yield Field(self._state.by_key[node.id], widget)

    @property
    def fields(self) -> dict[str, Field]:
        return {field.control.key: field for field in self.query(Field)}

    def typed_actions(self) -> list[Action]:
        """All that has been typed but not yet reported. Raises ValueError at a bad value."""
        actions: list[Action] = []
        for field in self.query(Field):
            try:
                actions += filter(None, [field.typed_action()])
            except ValueError as error:
                for action in actions:
                    self.post_message(Field.Acted(action))
                field.input.focus()
                raise ValueError(f"“{field.control.label}” {error}.") from None
        return actions

    async def show(self, state: State) -> None:
        for rows in self.query(Rows):
            controls = Rows.own(rows.node, state)
            if [c.key for c in controls] != [c.key for c in rows.controls]:
                rows.controls = controls
                await rows.recompose()
                for last in [*rows.query(Button), *rows.query(Input)][-1:]:
                    last.focus()
        for key, field in self.fields.items():
            if field.control.type != "secret":
                field.show(state.by_key[key].value)

    def point_at(self, key: str | None, note: Content, style: str) -> None:
        for own, field in self.fields.items():
            if own == key:
                field.remark(note, style)
                for section in field.ancestors:
                    if isinstance(section, Collapsible):
                        section.collapsed = False
                field.scroll_visible(animate=False)
            elif not field.has_class("wrong"):
                field.remark()
