"""How a person does each MiniWoB++ task. The learner sees only the events that this causes."""

from __future__ import annotations

import re
from collections.abc import Callable

from playwright.sync_api import Locator

from benchmarks.person import Person

Fields = dict[str, str]
Demonstration = Callable[[Person, Fields], None]

DEMONSTRATIONS: dict[str, Demonstration] = {}


def does(*tasks: str) -> Callable[[Demonstration], None]:
    return lambda demonstration: DEMONSTRATIONS.update(dict.fromkeys(tasks, demonstration))


def saying(person: Person, selector: str, text: str) -> Locator:
    exactly = re.compile(rf"^\s*{re.escape(text)}\s*$")
    return person.page.locator(selector).filter(has_text=exactly).first


@does("enter-text")
def _(person: Person, fields: Fields) -> None:
    person.type("#tt", fields["target"])
    person.submit()


@does("enter-password")
def _(person: Person, fields: Fields) -> None:
    person.type("#password", fields["target"])
    person.type("#verify", fields["target"])
    person.submit()


@does("login-user")
def _(person: Person, fields: Fields) -> None:
    person.type("#username", fields["username"])
    person.type("#password", fields["password"])
    person.submit()


@does("multi-orderings")
def _(person: Person, fields: Fields) -> None:
    for row in person.page.locator("#area tr").all():
        person.type(row.locator("input"), fields[row.locator("th").inner_text().lower()])
    person.click(".final")


@does("enter-date")
def _(person: Person, fields: Fields) -> None:
    person.click("#tt", x=8)
    person.keys(fields["target"].replace("/", ""))
    person.submit()


@does("enter-text-2")
def _(person: Person, fields: Fields) -> None:
    text = fields["text"]
    person.type("#tt", text.upper() if fields["case"] == "upper" else text.lower())
    person.submit()


@does("click-dialog-2")
def _(person: Person, fields: Fields) -> None:
    name = fields["target"]
    person.click(".ui-dialog-titlebar-close" if name == "x" else saying(person, "button", name))


@does("click-button")
def _(person: Person, fields: Fields) -> None:
    person.click(saying(person, "#area button", fields["target"]))


@does("click-link")
def _(person: Person, fields: Fields) -> None:
    person.click(saying(person, ".alink", fields["target"]))


@does("click-option")
def _(person: Person, fields: Fields) -> None:
    person.tick(saying(person, "#boxes label", fields["target"]))
    person.submit()


@does("choose-list")
def _(person: Person, fields: Fields) -> None:
    person.choose("#options", fields["target"])
    person.submit("#area button")


@does("form-sequence-3")
def _(person: Person, fields: Fields) -> None:
    person.click(".selectric")
    person.point(saying(person, ".selectric-items li", fields["dropdown target"]))
    person.click(saying(person, "#buttons button", fields["button target"]))


@does("focus-text-2")
def _(person: Person, fields: Fields) -> None:
    person.click(f"#tt{fields['target']}")


@does("click-checkboxes", "click-checkboxes-large")
def _(person: Person, fields: Fields) -> None:
    wanted = {text for name, text in fields.items() if name.startswith("target ")}
    for label in person.page.locator("#area label").all():
        if label.inner_text().strip() in wanted:
            person.tick(label)
    person.submit()


@does("social-media-all")
def _(person: Person, fields: Fields) -> None:
    for post in person.page.locator(".media").all():
        if post.locator(".username").inner_text() == fields["user"]:
            person.click(post.locator(f".{fields['button'].lower()}"))
    person.submit("#submitRow button")


@does("copy-paste", "copy-paste-2")
def _(person: Person, fields: Fields) -> None:
    person.click(f"#text-{fields['target']}" if fields else "#to-copy")
    person.press("Control+a", "Control+c")
    person.enter("#answer-input")
    person.press("Control+v")
    person.submit()


@does("read-table")
def _(person: Person, fields: Fields) -> None:
    person.type("#tt", _beside(person, fields["target"]))
    person.submit()


def _beside(person: Person, key: str) -> str:
    return saying(person, "#tab td", key).locator("+ td").inner_text()


def _thread(person: Person, sender: str) -> Locator:
    name = saying(person, "#main .email-sender", sender)
    return name.locator("xpath=ancestor::*[@class='email-thread']")


@does("email-inbox-delete")
def _(person: Person, fields: Fields) -> None:
    person.click(_thread(person, fields["by"]).locator(".trash"))


@does("email-inbox-forward")
def _(person: Person, fields: Fields) -> None:
    part = person.random.choice([".email-sender", ".email-subject", ".email-body"])
    person.click(_thread(person, fields["by"]).locator(part))
    person.click(f"#email .email-forward > :nth-child({person.random.choice([1, 2])})")
    person.type(".forward-sender", fields["to"])
    person.click("#send-forward")


@does("enter-time")
def _(person: Person, fields: Fields) -> None:
    time, half = fields["target"][:-2].strip(), fields["target"][-2:]
    person.click("#tt", x=8)
    person.keys(time.zfill(5).replace(":", "") + half[0])
    person.submit()


@does("click-tab")
def _(person: Person, fields: Fields) -> None:
    person.click(saying(person, "#area a", f"Tab #{fields['target']}"))


@does("form-sequence-2")
def _(person: Person, fields: Fields) -> None:
    person.click(f"[type=radio][value='{fields['radio target']}']")
    person.type(f"#input-{fields['textbox target']}", fields["textbox text"])
    person.submit()


@does("read-table-2")
def _(person: Person, fields: Fields) -> None:
    for number in (1, 2):
        key = person.page.inner_text(f"#ll{number}").removesuffix(":")
        person.type(f"#tt{number}", _beside(person, key))
    person.submit()
