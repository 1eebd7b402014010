"""EditText and TextInputLayout as text fields."""

from __future__ import annotations

from layout.android.nodes import WRAP
from layout.write.compose.kotlin import Call, listed, named, slot
from layout.write.compose.lengths import padding
from layout.write.compose.views.source import ViewAttributes
from layout.write.compose.views.type import Styles
from layout.write.compose.views.widgets import Widgets

_KEYBOARDS = {
    "numberPassword": "NumberPassword",
    "Password": "Password",
    "EmailAddress": "Email",
    "textUri": "Uri",
    "phone": "Phone",
    "numberDecimal": "Decimal",
    "number": "Number",
}
_CAPITALS = {"CapCharacters": "Characters", "CapWords": "Words", "CapSentences": "Sentences"}
_ACTIONS = {f"action{name}": name for name in ("Done", "Go", "Next", "Previous", "Search", "Send")}
_OLDER_FLAGS = {"password": "textPassword", "phoneNumber": "phone"}


def plain_field(source: ViewAttributes, widgets: Widgets, styles: Styles) -> Call:
    arguments = _state(source) | {"placeholder": source.text("hint")}
    arguments["enabled"] = widgets.enabled(source)
    type = styles.arguments(source)
    style, changes = type.pop("style"), named(type)
    arguments["textStyle"] = listed(f"{style}.copy", changes) if changes else style
    line = ["underline(MaterialTheme.colorScheme.outline)"] * ("background" not in source.written)
    return Call("PlainTextField", arguments | _typing(source), own=[*line, *source.padding])


def material_field(box: ViewAttributes, source: ViewAttributes, widgets: Widgets) -> Call:
    """`box` is the TextInputLayout around the field."""
    arguments = _state(source) | {"enabled": widgets.enabled(source)}
    label, hint = box.text("hint"), source.text("hint")
    texts = {
        "label": label or hint,
        "placeholder": box.text("placeholderText") or hint * bool(label),
    }
    texts |= {"prefix": box.text("prefixText"), "suffix": box.text("suffixText")}
    arguments |= {name: text and slot(Call("Text", {"text": text})) for name, text in texts.items()}
    for side, name in (("start", "leadingIcon"), ("end", "trailingIcon")):
        if box.has(f"{side}IconDrawable"):
            arguments[name] = slot(widgets.icon(box, f"{side}IconDrawable", f"{side}IconTint"))
    arguments |= _notes(box, source, arguments["value"])
    lineage = box.values.resources.lineage(
        box.node.element.attributes.get("style", "?textInputStyle")
    )
    name = "OutlinedTextField" if "Outlined" in " ".join(lineage) else "TextField"
    # Left to itself, a field is 280 dp wide.
    narrow = ["widthIn(min = 64.dp)"] * (box.node.size[0] == WRAP and not box.node.min[0])
    return Call(name, arguments | _typing(source), narrow, padding(box.sides("padding")))


def _notes(box: ViewAttributes, source: ViewAttributes, value: str) -> dict[str, str]:
    """The error, help or count below a field."""
    note, keeps_room = box.text("helperText"), box.take("errorEnabled") == "true"
    if not note and box.take("counterEnabled") == "true":
        limit = box.values.resources.value(box.take("counterMaxLength")) or ""
        note = f'"${{{value}.length}}{f"/{limit}" * limit.isdecimal()}"'
    if not (box.has("error") or keeps_room):
        return {"supportingText": note and slot(Call("Text", {"text": note}))}
    error = box.parameter(f"{source.words} error", "String?", box.take("error"), default="null")
    shown = f"{error}?.let {{ {{ Text(it) }} }}"
    if note or keeps_room:
        shown = slot(Call("Text", {"text": f"{error} ?: {note}" if note else f"{error}.orEmpty()"}))
    return {"supportingText": shown, "isError": f"{error} != null"}


def _state(source: ViewAttributes) -> dict[str, str]:
    value, values = source.take("text"), source.values
    initial = values.text(value) or ""
    sample = values.text(source.sample("text")) or '""' * (not initial)
    name = source.parameter(source.words, "String", value, default=initial, sample=sample)
    callback, limit = source.callback("change", "String"), source.take("maxLength")
    if (maximum := values.resources.value(limit) or "").isdecimal():
        callback = f"{{ {callback}(it.take({maximum[:9]})) }}"
    return {"value": name, "onValueChange": callback, "modifier": ""}


def _typing(source: ViewAttributes) -> dict[str, str]:
    text, written = source.node.text, source.take("inputType")
    assert text
    kind = source.values.resources.value(written)
    if kind is None:  # Nothing is shown that may have been meant to be hidden.
        source.lose(f'inputType="{written}" is taken to be a password')
        kind = "textPassword"
    kind += "".join(flag for name, flag in _OLDER_FLAGS.items() if source.take(name) == "true")
    source.take("singleLine", "lines", "minLines", "maxLines")
    action = source.take("imeOptions")
    options = {
        "capitalization": _first(_CAPITALS, kind, "KeyboardCapitalization"),
        "autoCorrectEnabled": "false" * ("NoSuggestions" in kind),
        "keyboardType": _first(_KEYBOARDS, kind, "KeyboardType"),
        "imeAction": _first(_ACTIONS, action, "ImeAction"),
    }
    is_hidden = "Password" in kind.replace("VisiblePassword", "")
    is_single = not text.wraps or is_hidden
    return {
        "keyboardOptions": listed("KeyboardOptions", named(options), 70) * any(options.values()),
        "visualTransformation": "PasswordVisualTransformation()" * is_hidden,
        "singleLine": "true" * is_single,
        "maxLines": str(max(text.max_lines, text.min_lines))
        * (not is_single and text.max_lines < 1 << 20),
        "minLines": str(text.min_lines) * (not is_single and text.min_lines > 1),
    }


def _first(known: dict[str, str], flags: str, type: str) -> str:
    return next((f"{type}.{name}" for sign, name in known.items() if sign in flags), "")
