"""The composable for each view, by what it is to its user."""

from __future__ import annotations

from layout.design import View
from layout.design.style import Style
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import Fill, Fixed, Hug, Node, Props
from layout.write.compose import material
from layout.write.compose.functions import Function
from layout.write.compose.kotlin import Call, listed, measure, named, slot, string
from layout.write.compose.lengths import NOTHING, Lengths, side_arguments
from layout.write.compose.looks import SCALES, Looks
from layout.write.meaning import PRESSED, TOGGLES, Meanings, Role
from layout.write.nouns import given_name, noun
from layout.write.views import shown_kind

_TOGGLES = {Role.CHECKBOX: "Checkbox", Role.SWITCH: "Switch", Role.RADIO: "RadioButton"}
_KEYBOARDS = {
    "email": "Email",
    "password": "Password",
    "tel": "Phone",
    "url": "Uri",
    "number": "Number",
}
_ROLES = {Role.BUTTON: "Button", Role.SELECT: "DropdownList"}
_CONTROL_DP = 64
_INK = "MaterialTheme.colorScheme.onSurface"
"""What a Text has by itself, as the written theme also makes it the colour on the background."""
_LABEL = {
    "style": "MaterialTheme.typography.labelLarge",
    "color": "MaterialTheme.colorScheme.onPrimary",
}
"""What a Text has by itself in a filled Button."""


class Widgets:
    def __init__(
        self, meanings: Meanings, lengths: Lengths, looks: Looks, screen: Function
    ) -> None:
        self._meanings, self._survey = meanings, meanings.survey
        self._lengths, self._looks, self._screen = lengths, looks, screen
        self._parameters: dict[tuple[Node, str], str] = {}
        self._fields = {
            m.words or node: node for node, m in meanings.items() if m.role is Role.FIELD
        }
        """Each field, by the node in which one types."""

    def is_whole(self, node: Node) -> bool:
        if node.view is None:
            return False
        is_toggle = self._meanings[node].role in TOGGLES and len(self._survey.wordy(node)) < 2
        return node.is_leaf or is_toggle or node in self._fields

    def whole(self, node: Node, props: Props) -> Call:
        view, role = self._view(node), self._meanings[node].role
        style = view.style or Style()
        if node in self._fields:
            return self._field(node, self._fields[node])
        if role in TOGGLES:
            return self._toggle(node, props)
        if shown_kind(view) == "image" and (painter := self._looks.painter(node)):
            arguments = {
                "painter": painter,
                "contentDescription": self._description(node) or "null",
            }
            arguments |= {
                "modifier": "",
                "contentScale": SCALES[style.picture_fit],
            }
            return Call("Image", arguments, own=self._own(node, draws_picture=True))
        if role is Role.BUTTON and self._is_plain_button(node) and (view.text or not view.style):
            sides = Length(style.padding[0]), ZERO, Length(style.padding[2]), ZERO
            return self._button(node, props, sides, [self._text(node, props)])
        if not view.text or (
            shown_kind(view) not in ("text", "button") and role is not Role.SELECT
        ):
            return Call("Box", own=self._own(node), needs_modifier=True)
        call = self._text(node, props)
        call.own = [
            *self._own(node),
            *self._lengths.around([Length(side) for side in style.padding]),
        ]
        is_centred = not style.font_size or view.kind == "button"
        down = style.vertical_align or ("center" if is_centred else "start")
        if down != "start" and props.height != Hug():
            call.own.append(f"wrapContentHeight({'Alignment.Bottom' * (down == 'end')})")
        across = style.text_align or ("center" if view.kind == "button" else "start")
        across = "center" if props.centres_text else across
        call.arguments["textAlign"] = f"TextAlign.{across.title()}" * (across != "start")
        return call

    def around(self, node: Node, call: Call) -> Call:
        (_, props), *others = node.props
        is_steady = all((p.arrange, p.padding) == (props.arrange, props.padding) for _, p in others)
        is_line = call.name == "Row" or (call.name == "Column" and len(call.children) == 1)
        is_labelled = self._meanings[node].role is Role.BUTTON and self._meanings[node].words
        if is_labelled and is_steady and is_line and self._is_plain_button(node):
            for child in call.children if call.name == "Column" else ():
                child.placing = [
                    m for m in child.placing if "align(" not in m and "weight(" not in m
                ]
            content = call.children
            if call.arguments.get("horizontalArrangement") and len(content) > 1:
                spaced = {"horizontalArrangement": call.arguments["horizontalArrangement"]}
                centred = {"verticalAlignment": "Alignment.CenterVertically"}
                content = [Call("Row", spaced | centred, children=content)]
            left, _, right, _ = props.padding
            return self._button(node, props, (left, ZERO, right, ZERO), content)
        call.own[:0] = self._own(node)
        return call

    def part_name(self, node: Node) -> str:
        words = given_name(self._meanings, node) or noun(self._meanings, node)
        return self._screen.new_name(f"{words} part")

    def _view(self, node: Node) -> View:
        view = self._survey.view(node)
        assert view
        return view

    def _words(self, node: Node) -> str:
        """What its parameters are named after."""
        meaning = self._meanings[node]
        said = next((self._survey.text(n) for n in (meaning.label, meaning.words) if n), "")
        said = " ".join((said or meaning.name or "").split()[:3])
        is_telling = said.isascii() and said[:1].isalpha()
        return said * is_telling or given_name(self._meanings, node) or noun(self._meanings, node)

    def _callback(self, node: Node, event: str, value: str = "") -> str:
        if (node, event) not in self._parameters:
            optional = {} if value else {"default": "{}"}  # A field with no callback is a fault.
            self._parameters[node, event] = self._screen.callback(
                f"{self._words(node)} {event}", value, **optional
            )
        return self._parameters[node, event]

    def _state(self, node: Node, words: str, type: str, **more: str) -> str:
        if (node, type) not in self._parameters:
            self._parameters[node, type] = self._screen.parameter(words, type, **more)
        return self._parameters[node, type]

    def _description(self, node: Node) -> str:
        meaning = self._meanings[node]
        text = meaning.name or self._view(node).description
        return self._looks.string(text, f"{noun(self._meanings, node)} description") if text else ""

    def _own(self, node: Node, *, draws_picture: bool = False) -> list[str]:
        """The modifiers that any view has, inside its margins."""
        view, role = self._view(node), self._meanings[node].role
        found = [_tag(view), *self._looks.box(node, draws_picture=draws_picture)]
        if role in (*PRESSED, Role.SELECT):
            stated = {
                "role": f"Role.{_ROLES[role]}" if role in _ROLES else "",
                "onClick": self._callback(node, "click"),
            }
            found.append(f"clickable({', '.join(named(stated))})")
        if not draws_picture and (description := self._description(node)):
            found.append(f"described({description})")
        return found + ["semantics { heading() }"] * (role is Role.HEADING)

    def _text(self, node: Node, props: Props) -> Call:
        arguments = {"text": self._looks.words(node), "modifier": "", **self._looks.type(node)}
        style, text = arguments.pop("style"), self._survey.texts.get(node.view or 0)
        if props.type_size and text:
            arguments["fontSize"] = self._lengths.type_size(props.type_size)
            arguments["lineHeight"] = measure(text.line_height / text.font_size, "em", 3)
        if maximum := 1 if props.lines == "cut" else self._survey.style(node).max_lines:
            arguments |= {"overflow": "TextOverflow.Ellipsis", "maxLines": str(maximum)}
        elif props.lines == "single" and isinstance(props.width, Fixed):
            arguments["softWrap"] = "false"
        roles = {self._meanings[each].role for each in (node, *self._survey.around(node))}
        if arguments["color"] == _INK and Role.BUTTON not in roles:
            arguments["color"] = ""
        return Call("Text", arguments | {"style": style})

    # Material's controls.

    def _is_plain_button(self, node: Node) -> bool:
        style = self._survey.style(node)
        is_fancy = style.gradient or style.picture or len(set(style.border_width)) > 1
        is_large = self._survey.size(node)[1] > _CONTROL_DP or len(self._survey.wordy(node)) > 1
        return not (is_fancy or is_large or node.overlays or style.opacity < 1)

    def _button(
        self, node: Node, props: Props, padding: tuple[Length, ...], content: list[Call]
    ) -> Call:
        style, view = self._survey.style(node), self._view(node)
        border = self._looks.border(node)
        name = (
            "Button"
            if style.background or not view.style
            else "OutlinedButton"
            if border
            else "TextButton"
        )
        arguments = {"onClick": self._callback(node, "click"), "modifier": ""}
        if view.style:
            arguments["shape"] = self._looks.shape(style) or "RectangleShape" * style.paints
            if (
                style.background
                and (ink := self._looks.colour(style.background, "background", node))
                != "MaterialTheme.colorScheme.primary"
            ):
                arguments["colors"] = f"ButtonDefaults.buttonColors(containerColor = {ink})"
            arguments["border"] = border
        sides = list(map(self._lengths.of, padding))
        if not view.style:
            sides = ["8.dp", NOTHING] * 2
        elif abs(padding[0].px - padding[2].px) <= self._lengths.density and padding[0].is_fixed:
            sides[0] = sides[2] = self._lengths.dp((padding[0].px + padding[2].px) / 2)
        arguments["contentPadding"] = f"PaddingValues({side_arguments(sides)})"
        # Left to itself, a button is 48 dp high. Its taps reach that far whatever its height.
        height, own = self._survey.size(node)[1], [_tag(view)]
        if isinstance(props.height, Hug | Fill) and height < material.TOUCH_TARGET_DP:
            own.append(f"height({measure(height, 'dp')})")
        elif height > material.TOUCH_TARGET_DP and props.height == Hug():
            own.append(f"heightIn(min = {measure(height, 'dp')})")
        if description := self._description(node):
            own.append(f"described({description})")
        for label in content:
            usual = [
                k
                for k, v in _LABEL.items()
                if label.arguments.get(k) == v and (k == "style" or name == "Button")
            ]
            label.arguments |= dict.fromkeys(usual, "")
        return Call(name, arguments, own=own, children=content)

    def _field(self, node: Node, field: Node) -> Call:
        """`node` is the field itself, or the text inside its frame."""
        view, meaning = self._view(node), self._meanings[field]
        value = self._state(field, self._words(field), "String", sample='""')
        arguments = {
            "value": value,
            "onValueChange": self._callback(field, "change", "String"),
            "modifier": "",
        }
        hint = self._looks.string(view.text, f"{value} hint") if view.text else ""
        label = meaning.label and self._survey.text(meaning.label)
        keys = _KEYBOARDS.get(meaning.input, "")
        typing = {
            "keyboardOptions": keys and f"KeyboardOptions(keyboardType = KeyboardType.{keys})",
            "visualTransformation": "PasswordVisualTransformation()"
            * (meaning.input == "password"),
            "singleLine": "true" * (meaning.input != "multiline"),
        }
        own = self._own(node) + [
            f"described({self._looks.string(label)})" for label in [label] if label
        ]
        if (
            node is field
            and not view.style
            and self._survey.size(node)[1] >= material.FIELD_HEIGHT_DP
        ):
            arguments["placeholder"] = hint and slot(Call("Text", {"text": hint}))
            own = [each for each in own if not each.startswith("border")]
            return Call("OutlinedTextField", arguments | typing, own=own)
        type = self._looks.type(node)
        style, changes = type.pop("style"), named(type | {"color": ""})
        arguments |= {
            "placeholder": hint,
            "textStyle": listed(f"{style}.copy", changes) if changes else style,
        }
        if view.style:
            own += self._lengths.around([Length(side) for side in view.style.padding])
        elif node is field:
            own.append("padding(horizontal = 8.dp)")
        return Call("PlainTextField", arguments | typing, own=own)

    def _toggle_state(self, node: Node) -> tuple[str, str]:
        meaning = self._meanings[node]
        is_radio = meaning.role is Role.RADIO
        words = f"is {self._words(node)} {'selected' if is_radio else 'checked'}"
        state = self._state(node, words, "Boolean", default=str(meaning.checked).lower())
        return state, self._callback(node, *(("click", "") if is_radio else ("change", "Boolean")))

    def _toggle(self, node: Node, props: Props) -> Call:
        view, meaning = self._view(node), self._meanings[node]
        label = None
        for words in self._survey.wordy(node):
            label = self._text(words, props if words is node else Props())
            if words is not node:
                label.own, label.view = [_tag(self._view(words))], words.view
        call = material.toggle(_TOGGLES[meaning.role], *self._toggle_state(node), label)
        if label:
            call.arguments["horizontalArrangement"] = "Arrangement.spacedBy(8.dp)"
        else:  # Material draws it at its own size, around the middle of the room that it has here.
            call.children[0].own.append("wrapContentSize(unbounded = true)")
            sizes = (measure(side, "dp") for side in self._survey.size(node))
            call.children[0].placing += [f"size({', '.join(dict.fromkeys(sizes))})"]
        said = meaning.label and self._survey.text(meaning.label)
        named_as = self._looks.string(said) if said else self._description(node)
        call.own = [_tag(view), *call.own, *[f"described({named_as})"] * bool(named_as)]
        return call


def _tag(view: View) -> str:
    return f"testTag({string(view.id)})"
