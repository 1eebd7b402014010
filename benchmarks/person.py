"""A simulated person at a browser, with the habits counted in MiniWoB++'s crowd demonstrations."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from playwright.sync_api import Locator, Page

BACKGROUND, TAB, TYPO, SHORTCUT, LABEL = 69 / 620, 75 / 216, 31 / 216, 19 / 216, 34 / 96

_PATH = """element => {
    const steps = [];
    for (; element.parentElement; element = element.parentElement) {
        steps.unshift(`:nth-child(${[...element.parentElement.children].indexOf(element) + 1})`);
    }
    return [":root", ...steps].join(" > ");
}"""
_TABS_AWAY = """field => {
    const stops = [...document.querySelectorAll("input, textarea, select, button, a[href]")]
        .filter(each => each.checkVisibility() && each.tabIndex >= 0);
    const from = stops.indexOf(document.activeElement);
    return from < 0 || document.activeElement.matches("[type=date], [type=time]")
        ? 0 : stops.indexOf(field) - from;
}"""


class Person:
    """Uses only the mouse and the keyboard. `log` repeats it all, as a plain recorder would."""

    def __init__(self, page: Page, seed: str, clumsiness: float = 1) -> None:
        self.page, self.random = page, Random(seed)
        self.log: list[Callable[[], object]] = []
        self._clumsiness = clumsiness
        self._strays, self._tabs = self._has(BACKGROUND), self._has(TAB)

    def _has(self, habit: float) -> bool:
        return self.random.random() < habit * self._clumsiness

    def _do(self, action: Callable[[], object]) -> None:
        self.log.append(action)
        action()

    def click(self, target: Locator | str, x: float | None = None) -> None:
        if self._strays and self.random.random() < 0.6:
            self._do(lambda: self.page.mouse.click(3, 3))
        self.point(target, x)

    def point(self, target: Locator | str, x: float | None = None) -> None:
        """A click that nothing can come before."""
        place = self.page.locator(self._find(target).evaluate(_PATH))
        place.wait_for()

        def click() -> None:
            if not place.is_visible() or self.page.is_visible("#sync-task-cover"):
                raise LookupError("nothing is at that place now, or the episode is over")
            place.click(position=None if x is None else {"x": x, "y": 6}, timeout=10_000)

        self._do(click)

    def press(self, *keys: str) -> None:
        for key in keys:
            self._do(lambda key=key: self.page.keyboard.press(key))  # type: ignore[misc]

    def keys(self, text: str) -> None:
        self._do(lambda: self.page.keyboard.type(text))

    def enter(self, field: Locator | str) -> None:
        if self._tabs and self._find(field).evaluate(_TABS_AWAY) == 1:
            self.press("Tab")
        else:
            self.click(field)

    def type(self, field: Locator | str, text: str) -> None:
        self.enter(field)
        if self._has(SHORTCUT):
            self.keys(text[::-1])
            self.press("Control+a")
        if self._has(TYPO):
            cut = self.random.randrange(len(text))
            self.keys(text[:cut] + "q")
            self.press("Backspace")
            text = text[cut:]
        self.keys(text)

    def tick(self, label: Locator) -> None:
        if self._has(LABEL):
            box = label.bounding_box()
            self.click(label, x=box["width"] - 3 if box else None)
        else:
            self.click(label.locator("input"))

    def choose(self, field: str, option: str) -> None:
        options = self.page.locator(f"{field} option").all_text_contents()
        self.click(field)
        self.press(*["ArrowDown"] * options.index(option), "Enter")

    def submit(self, button: Locator | str = "#subbtn") -> None:
        if self._tabs and self._find(button).evaluate(_TABS_AWAY) == 1:
            self.press("Tab", "Enter")
        else:
            self.click(button)

    def _find(self, target: Locator | str) -> Locator:
        return (self.page.locator(target) if isinstance(target, str) else target).first
