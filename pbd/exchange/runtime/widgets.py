# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated, arg-type"
"""Fields that take only real keys or a real mouse."""

import math
import re

from .texts import letters


def type_text(field, text):
    """As it is, and else key by key, which is all that a mask takes."""
    keyboard = field.page.keyboard
    is_unseen = """at => at.localName == 'textarea' && (getComputedStyle(at).opacity == '0'
        || [at, at.parentElement].some(box => box.offsetWidth < 12 || box.offsetHeight < 4))"""
    field.focus()  # Leaving another field may fill this one in, which must come first.
    if field.evaluate(is_unseen):
        keyboard.insert_text(text)
    elif re.search("[\ue010-\ue012]", text):
        field.fill("")
        for piece in filter(
            None, re.split("([\n\ue010-\ue012])", text.rstrip("\ue010\ue011\ue012"))
        ):
            style = {"\ue010": "b", "\ue011": "i", "\ue012": "u"}.get(piece)
            key = f"ControlOrMeta+{style}" if style else "Enter" * (piece == "\n")
            keyboard.press(key) if key else keyboard.insert_text(piece)
    elif text and field.evaluate(
        """(at, key) => at.localName == 'input' && /^(text|tel)$/.test(at.type) &&
            !at.dispatchEvent(new KeyboardEvent('keydown', {key, cancelable: true}))""",
        text[-1],
    ):
        field.select_text()
        field.press("Backspace")
        field.press_sequentially(letters(text) if letters(text).isdecimal() else text)
    else:
        field.fill(text)


def slide(knob, wanted):
    def excess():
        return float(knob.get_attribute("aria-valuenow")) - wanted

    knob.hover()
    box, mouse = knob.bounding_box(), knob.page.mouse
    track = knob.evaluate_handle(
        """at => { while (at.offsetWidth < 120 && at.parentElement) at = at.parentElement
            return at }"""
    ).bounding_box()
    low, high = track["x"], track["x"] + track["width"]
    mouse.down()
    for _ in range(14):
        mouse.move(middle := (low + high) / 2, box["y"] + box["height"] / 2)
        knob.page.wait_for_timeout(20)
        if not excess():
            break
        low, high = (low, middle) if excess() > 0 else (middle, high)
    mouse.up()
    while over := excess():
        knob.press("ArrowLeft" if over > 0 else "ArrowRight")
        if abs(excess()) >= abs(over):
            raise RuntimeError(f"the slider does not go to {wanted}")


def drag_to(source, goal, under):
    """Onto the goal, or to the end of the list under it."""
    page = source.page
    source.hover()
    page.mouse.down()
    for nudge in (0, 2):
        box = goal.evaluate_handle(
            """(at, under) => { let zone = at;
                while (under && zone.offsetHeight < 2 * at.offsetHeight + 20)
                    zone = zone.parentElement;
                return under && [...zone.children].find(each => !each.contains(at)
                    && each.offsetHeight > zone.offsetHeight / 2) || zone }""",
            under,
        ).bounding_box()
        down = box["height"] - 8 if under else box["height"] / 2
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + down - nudge, steps=6)
        page.wait_for_timeout(60)
    page.mouse.up()


def reorder(source, goal):
    """Along its own list, to the place that the goal has."""
    page = source.page
    source.hover()
    start, end = source.bounding_box(), goal.bounding_box()
    if start == end:
        return
    check = source.evaluate_handle(
        """(item, goal) => { while (!item.parentElement.contains(goal)) item = item.parentElement;
            const list = item.parentElement, text = item.innerText;
            const place = [...list.children].findIndex(each => each.contains(goal));
            return () => list.children[place]?.innerText == text }""",
        goal.element_handle(),
    )

    def at(axis, size, share):
        way = end[axis] - start[axis]
        beyond = math.copysign(end[size] / 4, way) if way else 0
        return start[axis] + start[size] / 2 + share * (way + beyond)

    page.mouse.down()
    for stage in range(1, 9):
        page.mouse.move(at("x", "width", stage / 8), at("y", "height", stage / 8), steps=2)
        page.wait_for_timeout(60)
    page.mouse.up()
    page.wait_for_timeout(60)
    if not check.evaluate("check => check()"):
        raise RuntimeError("it did not end up in that place")
