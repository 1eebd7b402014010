"""CSS values, and the logical forms of properties that name a left or a right."""

from __future__ import annotations

import re

from layout.write.html.paint import Declarations, number

REM = 16
DIRECTION = "var(--direction)"
LABEL_WIDTH = "var(--label-width)"

_INSETS = {
    "left": "inset-inline-start",
    "right": "inset-inline-end",
    "top": "inset-block-start",
    "bottom": "inset-block-end",
}
_CORNERS = ("start-start", "start-end", "end-end", "end-start")
_SIDE_BORDER = re.compile(r"inset (-?[\d.]+px) 0 (?=#)")
_IN_REM = ("font-size", "line-height", "letter-spacing", "text-indent")


def rem(dp: float) -> str:
    return f"{text}rem" if (text := number(dp / REM, 4)) != "0" else "0"


def split(value: str) -> list[str]:
    """At the spaces that are outside any brackets."""
    words, depth = [""], 0
    for piece in re.split(r"([() ])", value):
        depth += {"(": 1, ")": -1}.get(piece, 0)
        if piece == " " and not depth:
            words.append("")
        else:
            words[-1] += piece
    return words


def clockwise(value: str) -> list[str]:
    """The four values that a shorthand stands for."""
    values = split(value)
    for twin in (0, 0, 1)[len(values) - 1 :]:
        values.append(values[twin])
    return values


def logical(declared: Declarations) -> Declarations:
    """With type in rem, and with a start and an end in place of a left and a right."""
    found = {}
    for name, value in declared.items():
        if name in ("margin", "padding"):
            top, right, bottom, left = clockwise(value)
            for axis, ends in (("block", (top, bottom)), ("inline", (left, right))):
                if ends != ("0", "0"):
                    found[f"{name}-{axis}"] = " ".join(dict.fromkeys(ends))
        elif name.endswith("box-shadow"):
            found[name] = _SIDE_BORDER.sub(rf"inset calc(\1 * {DIRECTION}) 0 ", value)
        elif name in _IN_REM and re.fullmatch(r"-?[\d.]+px", value):
            found[name] = rem(float(value.removesuffix("px")))
        else:
            found[_INSETS.get(name, name)] = value
    return found


def corners(radius: str) -> Declarations:
    """`border-radius`, in a form that mirrors with the page."""
    values = clockwise(radius)
    if "/" in values or (values[0] == values[1] and values[2] == values[3]):
        return {"border-radius": radius}
    return {f"border-{corner}-radius": v for corner, v in zip(_CORNERS, values, strict=True)}
