# mypy: allow-untyped-defs, allow-untyped-calls, disable-error-code="var-annotated, arg-type"
"""Locators for what Playwright has none for."""

import json
import re

from .texts import letters, like, plain


def shown(target):
    return target.locator("visible=true")


def frame(scope, places):
    for place in places:
        scope = scope.locator("iframe, frame").nth(place).content_frame
    return scope


def option_places(field, wanted):
    """By label, or else by value. None if one is missing."""
    pairs = field.evaluate("list => [...list.options].map(each => [each.label, each.value])")
    names = [plain(pair[side]) for side in (0, 1) for pair in pairs]
    bare = [letters(re.sub(r" [(\[]\w{1,6}[)\]]$|^[A-Z\d]{1,6} - ", "", pair[0])) for pair in pairs]
    places = []
    for text in map(plain, wanted):
        if text in names:
            places.append(names.index(text) % len(pairs))
        elif bare.count(name := letters(text.removeprefix("the "))) == 1 and name.isalpha():
            places.append(bare.index(name))
    return places if len(places) == len(wanted) else None


def holding(rows, *texts):
    for text in texts:
        rows = rows.filter(has=rows.page.get_by_text(text, exact=True))
    return rows


def cell(row, column):
    return row.evaluate(
        """(row, column) => {
            const headers = [...row.closest('table')?.rows[0].cells ?? []];
            const place = headers.findIndex(each => each.textContent.trim() == column);
            const numbered = column.match(/^column (\\d+)$/);
            const found = row.cells?.[numbered ? numbered[1] - 1 : place];
            return (found ?? row.getElementsByClassName(column)[0]).innerText.trim();
        }""",
        column,
    )


def grid_cell(row, column):
    """In a table that is made of other elements, with roles."""
    headers = row.page.get_by_role("columnheader")
    header = headers.filter(has_text=like(column)).first
    if index := header.get_attribute("aria-colindex"):
        return row.locator(f"[aria-colindex={json.dumps(index)}]")
    place = header.evaluate("at => [...at.parentElement.children].indexOf(at)")
    return row.locator("[role=cell], [role=gridcell], [role=rowheader]").nth(place)


def label_of(field):
    return shown(field).evaluate(
        """at => (at.ariaLabel || at.labels?.[0]?.textContent || at.placeholder
            || at.previousElementSibling.textContent).replace(/[\\s:]*$/, '')"""
    )


def called(scope, name):
    found = scope.get_by_label(name, exact=True).or_(scope.get_by_placeholder(name, exact=True))
    for role in ("button", "link", "tab", "menuitem", "option"):
        found = found.or_(scope.get_by_role(role, name=name, exact=True))
    return found


def having(scope, attribute, value):
    return scope.locator(f"[{attribute}={json.dumps(value, ensure_ascii=False)} i]")


def icon(scope, name):
    found = scope.get_by_alt_text(like(name)).or_(scope.get_by_title(like(name)))
    whole, ending = (json.dumps(start + "-".join(name.split())) for start in ("", "-"))
    return found.or_(scope.locator(f"[class~={whole} i], [class*={ending} i]"))


def field_after(scope, label):
    fields = "*[self::input[not(@type='hidden')] or self::select or self::textarea]"
    path = f"xpath=(descendant::{fields} | following::{fields})[1]"
    return scope.get_by_text(label, exact=True).locator(path)


def field_before(scope, label):
    path = "xpath=(descendant::input | preceding::input)[last()]"
    return scope.get_by_text(label, exact=True).locator(path)


def text_after(scope, caption):
    following = scope.get_by_text(caption, exact=True).locator("xpath=following::*[text()][1]")
    if not isinstance(caption, str) or '"' in caption:
        return following
    inside = f'xpath=self::*[normalize-space(text())="{caption}"]/*[1]'
    return following.or_(scope.get_by_text(caption).locator(inside))
