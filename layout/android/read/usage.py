"""How an app uses a layout, judging by what names it, by the code, and by its own name."""

from __future__ import annotations

import re
from enum import StrEnum
from functools import cached_property

from layout.android.document import Document, Element
from layout.android.nodes import MATCH, WRAP, ViewNode, Window, id_in
from layout.android.read.attributes import STAND_IN
from layout.android.read.code import AppCode, plain
from layout.android.read.project import Project
from layout.base.names import slug

_DIALOG_INSET = 16
_ROW = re.compile(r"(^|_)(\w*item|row|cell|card|header|footer|adapter|preference)s?(_|$)")
_FOR_TABLETS = re.compile(r"(dual|two|multi)_?pane|(^|_)(tablet|land|landscape)(_|$)")
_SCROLLS_ITS_VIEW = re.compile(r"[cC]ustomView\([^\n]*\btrue\b|scrollable *= *true|ScrollView\(")
_OF_THE_APPS_OWN_WORDS = re.compile("section|setting|preference|menu|option|about")
_FROM_RESOURCES = re.compile(r"R\.(string|plurals)\.|[gG]etString\(|[fF]ormat\w*\(")
_SHORT_SAMPLE = re.compile(r"[^@]{1,3}|(?!@).*\d.*")
_FILLERS = {"text", "txt", "tv", "view", "textview", "label", "lbl", "small", "big", "large"}
_FILLERS |= {"left", "right", "top", "bottom", "start", "end"}
_SHORT = re.compile(
    r"(count|counter|num|number|total|time|timestamp|date|duration|size|percent|progress|badge"
    r"|amount|price|score|rank|year|day|position|index|code|speed|distance|letter|initial|icon"
    r"|unit|version|state|status|type|value|tag|language|when|last|tab|limit|role|button|btn)s?"
)
_LONG = re.compile(
    r"\w*name|(?!sub)\w*title|author|artist|album|subject|desc|description|comment"
    r"|address|email|url|path|caption|channel|account|user"
)


class Role(StrEnum):
    SCREEN = "screen"
    DIALOG = "dialog"
    SHEET = "sheet"
    PART = "part"
    """A row of a list, a header, an include or a widget. Something else may scroll it."""


class Usage:
    def __init__(self, document: Document, project: Project) -> None:
        self._top, self._project, self._name = document.top, project, document.path.stem
        self.includes = project.includes_of(self._name)
        self.inflaters = self._inflating(self._name)

    def _inflating(self, layout: str) -> list[AppCode]:
        name = plain(layout)
        return [
            each for each in self._project.app.sources if name in each.layouts and not each.is_test
        ]

    @cached_property
    def hosts(self) -> set[str]:
        """The layouts that include it, directly or not."""
        found, waiting = set[str](), [self._name]
        while waiting:
            naming = {each.stem for each in self._project.mentions(f"layout/{waiting.pop()}")}
            waiting += naming - found
            found |= naming
        return found

    @cached_property
    def sources(self) -> list[AppCode]:
        """The code that inflates it, or a layout around it."""
        outer = (source for host in sorted(self.hosts) for source in self._inflating(host))
        return list(dict.fromkeys([*self.inflaters, *outer]))

    @cached_property
    def _users(self) -> list[AppCode]:
        """With the code that is handed the layout, and finds several of its views."""
        named = (each.attributes.get("android:id", "") for each in self._top.walk())
        ids = {plain(id_in(each)) for each in named}
        finders = (each for each in self._project.app.sources if len(ids & each.ids) > 1)
        return list(dict.fromkeys([*self.sources, *finders]))

    @property
    def is_unused(self) -> bool:
        """Whether all of the app is at hand, and nothing in it names the layout."""
        app = self._project.app
        return bool(app.root and app.sources) and not self.inflaters and not self.hosts

    @cached_property
    def role(self) -> Role:
        name, inflaters = self._name, self.inflaters
        known = self._project.orientations
        activities = [
            e for e in inflaters if e.path.stem.endswith("Activity") or e.path.stem in known
        ]
        classes = " ".join(each.path.stem for each in inflaters)
        if any(_is_content_of(each, name) for each in activities):
            return Role.SCREEN
        if self._top.tag == "merge" or self.is_unused or (self.hosts and not inflaters):
            return Role.PART
        if re.search("(^|_)(item|row|cell)(_|$)", name) or re.search("Adapter|Holder", classes):
            return Role.PART
        bases = " ".join(base for each in inflaters for base in each.parents)
        if "sheet" in name or ("Sheet" in classes + bases and not _ROW.search(name)):
            return Role.SHEET
        is_all_of_one = any(
            "Dialog" in each.path.stem and len(each.layouts) == 1 for each in inflaters
        )
        if "dialog" in name or is_all_of_one:
            scrolled = any(_SCROLLS_ITS_VIEW.search(each.text) for each in inflaters)
            return Role.PART if scrolled else Role.DIALOG
        if self.includes or (activities and activities == inflaters):
            return Role.PART  # An activity puts it into the layout that fills the screen.
        fills = self._top.attributes.get("android:layout_height") != "wrap_content"
        if re.search("activity|fragment", name):
            return Role.SCREEN if fills else Role.PART
        in_a_screen = not inflaters or re.search("Activity|Fragment", classes)
        return Role.SCREEN if fills and in_a_screen and not _ROW.search(name) else Role.PART

    @property
    def window(self) -> Window:
        for_tablets = _FOR_TABLETS.search(self._name)
        return self._frame._replace(min_width=600) if for_tablets else self._frame

    @property
    def _frame(self) -> Window:
        if self.role == Role.DIALOG:
            return Window(inset=_DIALOG_INSET, size=(MATCH, None))
        if self.role != Role.PART:
            return Window()
        if self._top.tag == "merge":
            return Window(endless=True, size=(MATCH, None))
        sizes = set(map(size_given_by, self.includes)) if not self.inflaters else set()
        return Window(endless=True, size=sizes.pop() if len(sizes) == 1 else (None, None))

    @cached_property
    def orientation(self) -> str:
        """The one that the manifest gives every activity that shows it, if there is one."""
        known = self._project.orientations
        if not any(known.values()):
            return ""
        classes = {each.path.stem for each in self.sources}
        activities = [each for each in self._project.app.sources if each.path.stem in known]
        showing = [
            [a for a in activities if a.path.stem == name or (name not in known and a.has(name))]
            for name in classes
        ]
        asked = {known[each.path.stem] for group in showing for each in group}
        return asked.pop() if len(asked) == 1 and all(showing) else ""

    def is_toggled(self, node: ViewNode) -> bool:
        """Whether the app hides and shows it."""
        return node.toggled or self.is_set_visible(node)

    def is_set_visible(self, node: ViewNode) -> bool:
        """Whether the code does so, to this very view."""
        return any(plain(node.id or "") in each.toggled for each in self._users)

    def is_clicked(self, node: ViewNode) -> bool:
        return any(plain(node.id or "") in each.clicked for each in self._users)

    def is_disabled(self, node: ViewNode) -> bool:
        """Whether the app enables and disables it."""
        return any(plain(node.id or "") in each.disabled for each in self._users)

    def is_filled(self, node: ViewNode) -> bool:
        """Whether the app gives it a text or a picture."""
        name = plain(node.id or "")
        return any(name in each.written or name in each.painted for each in self._users)

    @property
    def is_row(self) -> bool:
        """Whether a list shows it, and so gives it any height."""
        previewed = any("tools:listitem" in e.attributes for e in self._project.naming(self._name))
        named = re.search("(^|_)(item|row|cell)(_|$)", self._name)
        held = any(re.search("Adapter|Holder", each.path.stem) for each in self.inflaters)
        return bool(previewed or named or held) and self.role == Role.PART

    def is_resized(self, node: ViewNode) -> bool:
        return any(plain(node.id or "") in each.resized for each in self._users)

    @property
    def applies_constraint_sets(self) -> bool:
        previews = "tools:constraintSet" in self._top.attributes
        return previews or any(each.has("ConstraintSet") for each in self.inflaters)

    def may_appear(self, node: ViewNode) -> bool:
        """Whether it is gone at first only."""
        if not node.gone or node.tag == "ViewStub":
            return False
        written = node.site.attributes
        is_said = "tools:visibility" in written or "android:visibility" not in written
        return is_said or self.is_set_visible(node) or not self.sources or bool(node.children)

    def may_have_many_rows(self, node: ViewNode) -> bool:
        """Whether it is an upright list that grows with its rows, on a screen that does not."""
        if self.role in (Role.PART, Role.SHEET) or not node.tag.endswith(
            ("RecyclerView", "ListView")
        ):
            return False
        across = any(each.has("HORIZONTAL") for each in self.sources)
        return (
            node.size[1] == WRAP
            and not across
            and node.attributes.get("orientation") != "horizontal"
        )

    def may_be_long(self, node: ViewNode) -> bool:
        """Whether its text comes at run time, and is of a sort that people make long."""
        written = node.element.attributes
        if not (node.text and node.id and node.tag.endswith("TextView")) or 0 < node.size[0] < 100:
            return False
        given = [value for each in self._users for value in each.written.get(plain(node.id), ())]
        own = written.get("android:text", "")
        has_own = own.startswith("@string/") and not STAND_IN.match(own)
        is_known = node.text.source or (has_own and self.sources)
        if all(map(_FROM_RESOURCES.search, given)) and (given or is_known):
            return False
        if _SHORT_SAMPLE.fullmatch(written.get("tools:text", "")):
            return False
        words = [word for word in slug(node.id).split("_") if word not in _FILLERS] or [""]
        if not _LONG.fullmatch(words[-1]):
            trails_off = written.get("android:ellipsize") in ("end", "middle", "start")
            return trails_off and not any(map(_SHORT.fullmatch, words))
        if not words[-1].endswith(("title", "name")):
            return True
        # Outside a list, it is likely to be the app's own unless the code says otherwise.
        in_a_list = any(re.search("Adapter|Holder", each.path.stem) for each in self.sources)
        is_bound = own.startswith("@{")
        is_given = in_a_list or is_bound or not self.sources or bool(given and not has_own)
        return is_given and not _OF_THE_APPS_OWN_WORDS.search(self._name)


def size_given_by(include: Element) -> tuple[int | None, int | None]:
    """Any size but wrap_content stands for one that is set from outside."""
    written = [include.attributes.get(f"android:layout_{name}") for name in ("width", "height")]
    width, height = (WRAP if each == "wrap_content" else MATCH for each in written)
    return (width, height) if all(written) else (None, None)


def _is_content_of(source: AppCode, layout: str) -> bool:
    if named := re.findall(r"(?:ContentView|Activity)\([^)]*\.layout\.(\w+)", source.text):
        return layout in named
    return "activity" in layout or (len(source.layouts) == 1 and "setContentView" in source.text)
