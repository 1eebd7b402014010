"""The composable for each view that holds no others."""

from __future__ import annotations

from layout.base.names import unique
from layout.design import View
from layout.design.style import Style
from layout.model import Layout
from layout.tree.lengths import Length
from layout.tree.nodes import Props
from layout.write.compose.kotlin import INDENT, Call, measure, pascal, string
from layout.write.compose.lengths import Lengths
from layout.write.compose.looks import SCALES, Looks
from layout.write.views import shown_kind

_TO_DO = "{ /* TODO */ }"
_MATERIAL_FIELD_DP = 56
"""A Material text field cuts off its text at any height below this."""


class Widgets:
    def __init__(self, layout: Layout, lengths: Lengths, looks: Looks) -> None:
        self._texts, self._lengths, self._looks = layout.texts, lengths, looks
        self._views = layout.design.views
        stateful = [i for i, view in enumerate(self._views) if view.kind in ("input", "toggle")]
        self._variables = dict(
            zip(stateful, unique(_variable(self._views[i]) for i in stateful), strict=True)
        )
        self.state: dict[int, str] = {}
        """The declaration of each variable that has been used, by its view."""

    def own(self, view: View, *, draws_picture: bool = False) -> list[str]:
        """The modifiers that any view has, inside its margins."""
        found = [f"testTag({string(view.id)})", *self._looks.box(view, draws_picture=draws_picture)]
        if view.kind == "button" or view.link:
            found.append(f"clickable(role = Role.Button) {_TO_DO}")
        if view.description and not draws_picture:
            found.append(f"semantics {{ contentDescription = {string(view.description)} }}")
        return found

    def leaf(self, index: int, props: Props) -> Call:
        view = self._views[index]
        kind, style = shown_kind(view), view.style or Style()
        if kind == "input":
            return self._field(index)
        if kind == "toggle":
            return self._toggle(index, props)
        if kind == "image" and style.picture and (painter := self._looks.painters(style.picture)):
            arguments = {
                "painter": painter,
                "contentDescription": string(view.description) if view.description else "null",
                "modifier": "",
                "contentScale": f"ContentScale.{SCALES[style.picture_fit]}",
            }
            return Call("Image", arguments, own=self.own(view, draws_picture=True))
        if kind == "button" and not view.style:
            arguments = {"onClick": _TO_DO, "modifier": "", "contentPadding": "PaddingValues(0.dp)"}
            own = [each for each in self.own(view) if not each.startswith("clickable")]
            return Call("Button", arguments, own=own, children=[self._text(index, props)])
        if not view.text or kind not in ("text", "button"):
            return Call("Box", own=self.own(view))
        call = self._text(index, props)
        call.own = [*self.own(view), *self._padding(style)]
        guessed = not style.font_size
        down = style.vertical_align or ("center" if guessed or kind == "button" else "start")
        if down != "start":
            call.own.append(f"wrapContentHeight({'Alignment.Bottom' * (down == 'end')})")
        across = style.text_align or ("center" if kind == "button" else "start")
        across = "center" if props.centres_text else across
        if across != "start":
            call.arguments["textAlign"] = f"TextAlign.{across.title()}"
        return call

    def _padding(self, style: Style) -> list[str]:
        return self._lengths.around([Length(side) for side in style.padding])

    def _type(self, index: int) -> dict[str, str]:
        found = self._looks.type(self._views[index].style or Style())
        if found.get("fontWeight") == "FontWeight.Normal":
            del found["fontWeight"]
        # The theme's line height is for its own size of type, so each size brings one along.
        if text := self._texts.get(index):
            found["fontSize"] = self._lengths.sp(text.font_size)
            found["lineHeight"] = self._lengths.sp(text.line_height)
        return found

    def _text(self, index: int, props: Props) -> Call:
        words = self._looks.words(self._views[index])
        arguments = {"text": words, "modifier": "", **self._type(index)}
        if props.type_size and (text := self._texts.get(index)):
            arguments["fontSize"] = self._lengths.type_size(props.type_size)
            arguments["lineHeight"] = measure(text.line_height / text.font_size, "em", 3)
        if props.lines == "single":
            arguments["softWrap"] = "false"
        elif props.lines == "cut":
            arguments |= {"overflow": "TextOverflow.Ellipsis", "maxLines": "1"}
        return Call("Text", arguments)

    def _state(self, index: int, initial: str) -> str:
        name = self._variables[index]
        self.state[index] = f"var {name} by rememberSaveable {{ mutableStateOf({initial}) }}"
        return name

    def _field(self, index: int) -> Call:
        view, name = self._views[index], self._state(index, '""')
        arguments = {"value": name, "onValueChange": f"{{ {name} = it }}", "modifier": ""}
        arguments["singleLine"] = "" if view.tag == "textarea" else "true"
        hint = f"Text({string(view.text)})" if view.text else ""
        height = (view.box[3] - view.box[1]) / self._lengths.density
        if not view.style and height >= _MATERIAL_FIELD_DP:
            arguments["placeholder"] = hint and f"{{ {hint} }}"
            own = [each for each in self.own(view) if not each.startswith("border")]
            return Call("OutlinedTextField", arguments, own=own)
        if stated := ", ".join(f"{key} = {value}" for key, value in self._type(index).items()):
            arguments["textStyle"] = f"TextStyle({stated})"
        inside = [f"if ({name}.isEmpty()) {hint[:-1]}{f', {stated}' * bool(stated)})"] * bool(hint)
        body = [
            "Box(contentAlignment = Alignment.CenterStart) {",
            *(INDENT + x for x in (*inside, "field()")),
            "}",
        ]
        arguments["decorationBox"] = "\n".join(["{ field ->", *(INDENT + x for x in body), "}"])
        padding = self._padding(view.style) if view.style else ["padding(horizontal = 8.dp)"]
        return Call("BasicTextField", arguments, own=[*self.own(view), *padding])

    def _toggle(self, index: int, props: Props) -> Call:
        view, name = self._views[index], self._state(index, "false")
        kind = "Switch" if "switch" in (view.widget or view.name or "").lower() else "Checkbox"
        toggle = Call(
            kind, {"checked": name, "onCheckedChange": f"{{ {name} = it }}", "modifier": ""}
        )
        if not view.text:
            toggle.own = self.own(view)
            return toggle
        centred = {"verticalAlignment": "Alignment.CenterVertically"}
        label = self._text(index, props)
        return Call("Row", centred, own=self.own(view), children=[toggle, label])


def _variable(view: View) -> str:
    """The ending keeps it from being a keyword."""
    name = pascal(view.id, "Field") + ("Text" if view.kind == "input" else "Checked")
    return name[0].lower() + name[1:]
