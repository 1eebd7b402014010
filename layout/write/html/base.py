"""The rules that every page shares. A page gets only those that it needs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from layout.write.html.elements import Element
from layout.write.html.values import DIRECTION, LABEL_WIDTH

_RESET = """\
*,
::before,
::after {
  box-sizing: border-box;
  margin: 0;
  padding: 0;
  border: 0;
}

:where(a, address, button, h1, h2, h3, h4, h5, h6, input, select, textarea, th) {
  background: none;
  color: inherit;
  font: inherit;
  letter-spacing: inherit;
  text-align: inherit;
  text-decoration: none;
}

:where(body) { overflow-wrap: anywhere; }"""

OPEN_MENU = """\
[data-menu]:popover-open {
  position: fixed;
  inset-block: 8px auto;
  inset-inline: auto 8px;
  display: flex;
  width: min(18rem, 100% - 16px);
  max-height: calc(100dvh - 16px);
  overflow: auto;
  border-radius: 8px;
  box-shadow: 0 4px 24px #0005;
}"""

_BY_NEED = {
    LABEL_WIDTH: """\
/* Design tools round a label's width up to a whole px. */
:root { --label-width: calc-size(fit-content, round(up, size - 0.02px, 1px)); }""",
    DIRECTION: """\
:root { --direction: 1; }
[dir="rtl"] { --direction: -1; }""",
    "ul": ":where(ul) { list-style: none; }",
    "button": ":where(button) { cursor: pointer; }",
    "textarea": ":where(textarea) { resize: block; }",
    "placeholder": "::placeholder { color: inherit; }",
    "switch": """\
:where([role="switch"]) {
  --track: #8e8e93;
  appearance: none;
  border-radius: 100vmax;
  background: radial-gradient(circle closest-side, #fff 78%, transparent 84%) var(--track);
  background-repeat: no-repeat;
  background-size: 55% 100%;
}

:where([role="switch"]:checked) {
  --track: currentColor;
  background-position: 100%;
}""",
    "data-menu": """\
:where([data-menu]) {
  position: static;
  inset: auto;
  width: auto;
  height: auto;
  overflow: visible;
  background: none;
  color: inherit;
}""",
}
UTILITIES = {
    "contents": ".contents { display: contents; }",
    "sr-only": """\
.sr-only {
  position: fixed;
  width: 1px;
  height: 1px;
  overflow: hidden;
  clip-path: inset(50%);
  white-space: nowrap;
}""",
}


def needs(elements: Sequence[Element]) -> set[str]:
    found = set()
    for element in elements:
        found |= {element.tag, element.utility, element.attributes.get("role", "")}
        found |= element.attributes.keys()
        values = " ".join(value for each in element.variants for value in each.values())
        found |= {each for each in (LABEL_WIDTH, DIRECTION, "cqw") if each in values}
    return found


def resets(needed: set[str]) -> Iterator[str]:
    yield _RESET
    yield from (css for need, css in _BY_NEED.items() if need in needed)


def rules(needed: set[str]) -> Iterator[str]:
    yield from resets(needed)
    yield from [OPEN_MENU] * ("data-menu" in needed)
    yield from (css for name, css in UTILITIES.items() if name in needed)
