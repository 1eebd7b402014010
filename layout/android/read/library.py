"""What the framework, AppCompat and Material Components define, as far as it affects geometry."""

from __future__ import annotations

import re
from collections.abc import Container
from enum import StrEnum
from functools import cache
from typing import NamedTuple


class Kind(StrEnum):
    """How a view measures itself."""

    CONSTRAINT = "constraint"
    LINEAR = "linear"
    RELATIVE = "relative"
    FRAME = "frame"
    SCROLL = "scroll"
    FOREIGN = "foreign"
    """A container whose rules are not known."""
    TEXT = "text"
    IMAGE = "image"
    SPACE = "space"
    PLAIN = "plain"
    """A bare View, which takes all that it is offered."""
    LIST = "list"
    """Its contents come at run time."""
    CONTROL = "control"
    CUSTOM = "custom"
    GUIDELINE = "guideline"
    BARRIER = "barrier"
    HELPER = "helper"


class Widget(NamedTuple):
    kind: Kind
    defaults: dict[str, str]
    exact: bool = True
    """False for a class that is only named like one that we know."""


def _sizes(width: int, height: int, **more: str) -> dict[str, str]:
    return {"minWidth": f"{width}dp", "minHeight": f"{height}dp", **more}


def _padded(start: int, top: int, end: int, bottom: int) -> dict[str, str]:
    """Under a name of its own, since any padding that the layout sets comes before it."""
    sides = {"Start": start, "Top": top, "End": end, "Bottom": bottom}
    return {f"backgroundPadding{side}": f"{size}dp" for side, size in sides.items()}


def _button(width: int, sides: int, ends: int, inset: int, label: str) -> dict[str, str]:
    more = {"insetTop": f"{inset}dp", "insetBottom": f"{inset}dp", "iconPadding": "8dp"}
    look = {"textAppearance": f"?textAppearance{label}", "gravity": "center"}
    return _sizes(width, 48) | _padded(sides, ends, sides, ends) | more | look


_BUTTON = _button(88, 16, 4, 6, "Button")
_TEXT_BUTTON = _button(64, 8, 4, 6, "Button")
_ICON_BUTTON = _button(48, 14, 10, 4, "LabelLarge") | {"iconPadding": "0dp", "iconSize": "20dp"}
_ONE_LINE = {"singleLine": "true", "gravity": "center_vertical"}
_FIELD = _padded(4, 10, 4, 11) | {"textAppearance": "?textAppearanceMedium"}
_CHECKED = _sizes(32, 32, gravity="center_vertical") | _padded(32, 0, 0, 0)
_CHIP = _sizes(48, 48, textAppearance="?textAppearanceBody2") | _padded(12, 0, 12, 0) | _ONE_LINE
_ICON_3 = {"iconSize": "18dp"}
_CHIP_3 = _padded(16, 0, 16, 0) | {"textAppearance": "?textAppearanceLabelLarge"} | _ICON_3
_EXTENDED_3 = _button(80, 16, 8, 0, "LabelLarge") | _padded(16, 8, 20, 8) | _sizes(80, 56)
_VERTICAL = {"orientation": "vertical"}

# The first ending that matches wins, so the more particular ones come first.
_WIDGETS: list[tuple[str, Kind, dict[str, str]]] = [
    ("ConstraintLayout", Kind.CONSTRAINT, {}),
    ("Guideline", Kind.GUIDELINE, {}),
    ("Barrier", Kind.BARRIER, {}),
    ("RadioGroup AppBarLayout TextInputLayout TableLayout", Kind.LINEAR, _VERTICAL),
    ("LinearLayout LinearLayoutCompat TableRow", Kind.LINEAR, {}),
    ("MaterialButtonToggleGroup MaterialButtonGroup", Kind.LINEAR, {}),
    ("RelativeLayout", Kind.RELATIVE, {}),
    ("HorizontalScrollView", Kind.SCROLL, {"orientation": "horizontal"}),
    ("NestedScrollView ScrollView", Kind.SCROLL, _VERTICAL),
    ("FrameLayout CardView CoordinatorLayout CollapsingToolbarLayout", Kind.FRAME, {}),
    ("ViewFlipper ViewSwitcher ViewAnimator SwipeRefreshLayout DrawerLayout", Kind.FRAME, {}),
    ("ExtendedFloatingActionButton", Kind.TEXT, _button(120, 16, 12, 0, "Button")),
    ("FloatingActionButton", Kind.CONTROL, _sizes(56, 56)),
    ("ImageButton", Kind.IMAGE, _padded(12, 10, 12, 10)),
    ("ImageView ImageFilterView", Kind.IMAGE, {}),
    ("CheckBox RadioButton", Kind.TEXT, _CHECKED),
    ("MaterialSwitch", Kind.TEXT, _CHECKED | _padded(0, 0, 52, 0) | _sizes(0, 48)),
    ("SwitchMaterial", Kind.TEXT, _CHECKED | _padded(0, 0, 48, 0) | _sizes(48, 48)),
    ("Switch SwitchCompat", Kind.TEXT, _CHECKED | _padded(0, 0, 48, 0)),
    ("Chip", Kind.TEXT, _CHIP),
    ("ToggleButton Button", Kind.TEXT, _BUTTON),
    ("TextInputEditText AutoCompleteTextView EditText", Kind.TEXT, _FIELD),
    ("CheckedTextView TextView TextClock Chronometer", Kind.TEXT, {}),
    ("ContentLoadingProgressBar ProgressBar CircularProgressIndicator", Kind.CONTROL, {}),
    ("MaterialDivider", Kind.CONTROL, _sizes(0, 1)),
    ("BottomSheetDragHandleView", Kind.CONTROL, _sizes(48, 48)),
    ("LinearProgressIndicator", Kind.CONTROL, _sizes(48, 4)),
    ("Slider", Kind.CONTROL, _sizes(48, 48)),
    ("SeekBar Spinner", Kind.CONTROL, _sizes(48, 24)),
    ("Toolbar", Kind.CONTROL, {"minHeight": "?actionBarSize"}),
    ("BottomAppBar BottomNavigationView", Kind.CONTROL, _sizes(0, 56)),
    ("TabLayout SearchView", Kind.CONTROL, _sizes(48, 48)),
    ("RecyclerView ListView GridView ViewPager ViewPager2 WebView", Kind.LIST, {}),
    ("FragmentContainerView ComposeView NavigationView", Kind.LIST, {}),
]
_WHOLE_NAMES = {
    **dict.fromkeys(["View", "SurfaceView", "TextureView"], Kind.PLAIN),
    **dict.fromkeys(["Group", "Layer", "Flow", "CircularFlow", "Grid", "Placeholder"], Kind.HELPER),
    "Space": Kind.SPACE,
    "ViewStub": Kind.SPACE,
    "fragment": Kind.LIST,
}
_LIBRARIES = ("android.", "androidx.", "com.google.android.material.")


@cache
def widget_of(tag: str, has_children: bool) -> Widget:
    name = tag.rpartition(".")[2]
    known = "." not in tag or tag.startswith(_LIBRARIES)
    if known and name in _WHOLE_NAMES:
        return Widget(_WHOLE_NAMES[name], {"visibility": "gone"} if name == "ViewStub" else {})
    if known and name == "ChipGroup" and has_children:
        return Widget(Kind.FOREIGN, {})
    if has_children and not known and re.search("Auto|Flow|Flex|Wrap|Aspect|Square", name):
        return Widget(Kind.FOREIGN, {}, exact=False)
    for endings, kind, defaults in _WIDGETS:
        if name.endswith(tuple(endings.split())):
            holds = kind in (Kind.CONSTRAINT, Kind.LINEAR, Kind.RELATIVE, Kind.FRAME, Kind.SCROLL)
            # An app's own container with no children in the file makes them itself.
            if (holds and (known or has_children)) or not (holds or has_children):
                return Widget(kind, defaults, known)
    return Widget(Kind.FOREIGN if has_children else Kind.CUSTOM, {}, exact=False)


def is_unsolved(tag: str, attributes: Container[str]) -> str | None:
    """The helper or attribute that moves views in a way that we do not follow."""
    if tag in ("Flow", "CircularFlow", "Grid", "Placeholder"):
        return tag
    names = ("layout_wrapBehaviorInParent", "constraintSet", "measureWithLargestChild")
    return next((name for name in names if name in attributes), None)


def _type(size: int, spacing: float = 0, *, medium: bool = False) -> dict[str, str]:
    family = "sans-serif-medium" if medium else "sans-serif"
    return {"textSize": f"{size}sp", "letterSpacing": f"{spacing / size}", "fontFamily": family}


_TYPE_SCALE = {
    "Headline1": _type(96, -1.5),
    "Headline2": _type(60, -0.5),
    "Headline3": _type(48),
    "Headline4": _type(34, 0.25),
    "Headline5": _type(24),
    "Headline6": _type(20, 0.25, medium=True),
    "Subtitle1": _type(16, 0.15),
    "Subtitle2": _type(14, 0.1, medium=True),
    "Body1": _type(16, 0.5),
    "Body2": _type(14, 0.25),
    "Caption": _type(12, 0.4),
    "Overline": _type(10, 1.67, medium=True) | {"textAllCaps": "true"},
    "Button": _type(14, 1.25, medium=True) | {"textAllCaps": "true"},
    "DisplayLarge": _type(57),
    "DisplayMedium": _type(45),
    "DisplaySmall": _type(36),
    "HeadlineLarge": _type(32),
    "HeadlineMedium": _type(28),
    "HeadlineSmall": _type(24),
    "TitleLarge": _type(22),
    "TitleMedium": _type(16, 0.15, medium=True),
    "TitleSmall": _type(14, 0.1, medium=True),
    "BodyLarge": _type(16, 0.5),
    "BodyMedium": _type(14, 0.25),
    "BodySmall": _type(12, 0.4),
    "LabelLarge": _type(14, 0.1, medium=True),
    "LabelMedium": _type(12, 0.5, medium=True),
    "LabelSmall": _type(11, 0.5, medium=True),
    "Display4": _type(112),
    "Display3": _type(56),
    "Display2": _type(45),
    "Display1": _type(34),
    "Headline": _type(24),
    "Title": _type(20, medium=True),
    "Subhead": _type(16),
    "Large": _type(22),
    "Medium": _type(18),
    "Small": _type(14),
    "ListItem": _type(16),
    "ListItemSmall": _type(16),
    "ListItemSecondary": _type(14),
    "TextAppearance": _type(16),
}
_APPCOMPAT_TYPE = {
    "Body1": _type(14),
    "Body2": _type(14, medium=True),
    "Caption": _type(12),
    "Button": _type(14, medium=True) | {"textAllCaps": "true"},
}

_TEXT_BUTTON_STYLES = [
    "borderlessButtonStyle",
    *(f"buttonBar{role}ButtonStyle" for role in ("", "Positive", "Negative", "Neutral")),
]
_LIBRARY_RESOURCE = re.compile(
    r"\?|@\*?android:|@style/(Widget|TextAppearance|Base|Theme|Material|Shape|Preference|Exo)"
    r"|@\w+/(abc|mtrl|m3\w*|design|material|cardview|exo|notification|compat|preference|lb|mr)_"
)
_THEME = {
    "actionBarSize": "56dp",
    "listPreferredItemHeight": "64dp",
    "listPreferredItemHeightSmall": "48dp",
    "listPreferredItemHeightLarge": "80dp",
    "dialogPreferredPadding": "24dp",
    "minTouchTargetSize": "48dp",
    **{f"listPreferredItemPadding{side}": "16dp" for side in ("Start", "End", "Left", "Right")},
    **{f"textAppearance{n}": f"@style/TextAppearance.MaterialComponents.{n}" for n in _TYPE_SCALE},
    **dict.fromkeys(_TEXT_BUTTON_STYLES, "@style/Widget.Button.Borderless"),
    **{f"progressBarStyle{n}": f"@style/Widget.ProgressBar.{n}" for n in ("", "Small", "Large")},
    "progressBarStyleHorizontal": "@style/Widget.ProgressBar.Horizontal",
    "chipGroupStyle": "@style/Widget.MaterialComponents.ChipGroup",
}
THEMED = {
    "CheckBox": "checkboxStyle",
    "MaterialCheckBox": "checkboxStyle",
    "RadioButton": "radioButtonStyle",
    "MaterialRadioButton": "radioButtonStyle",
    "Chip": "chipStyle",
    "ChipGroup": "chipGroupStyle",
    "ExtendedFloatingActionButton": "extendedFloatingActionButtonStyle",
    "BottomNavigationView": "bottomNavigationStyle",
}
"""The theme's attribute that gives a widget its style, where that changes its size."""
_TOGGLE_STYLES = {
    THEMED[name]: f"@style/Widget.MaterialComponents.CompoundButton.{name}"
    for name in ("CheckBox", "RadioButton")
}
_WIDGET_STYLES = {
    r"Material3.*IconButton": _ICON_BUTTON,
    r"Material3.*\.Button\.TextButton": _button(48, 12, 6, 4, "LabelLarge") | _ICON_3,
    r"Material3\.Button": _button(88, 24, 6, 4, "LabelLarge") | _ICON_3,
    r"Material3Expressive\.Button": _button(48, 16, 10, 4, "LabelLarge"),
    r"AppCompat\.Button($|\.Colored)": _button(88, 12, 10, 0, "Button"),
    r"Button\.(Borderless|TextButton|ButtonBar)": _TEXT_BUTTON,
    r"\.Button($|\.(Colored|OutlinedButton|UnelevatedButton|Icon))": _BUTTON,
    r"Material(3|Components).*\.CompoundButton\.(CheckBox|RadioButton)": _sizes(48, 48),
    r"Material3.*\.Chip(\.|$)": _CHIP_3,
    r"Material3.*\.ChipGroup": {"chipSpacingHorizontal": "8dp", "chipSpacingVertical": "8dp"},
    r"\.ChipGroup": {"chipSpacingHorizontal": "8dp"},
    r"Material3.*\.ExtendedFloatingActionButton": _EXTENDED_3 | {"iconPadding": "12dp"},
    r"Material3.*\.BottomNavigationView": _sizes(0, 80),
    r"ProgressBar\.Small": _sizes(16, 16),
    r"ProgressBar\.Large": _sizes(76, 76),
    r"ProgressBar\.Horizontal": _sizes(48, 16),
    r"ProgressBar\.?$": _sizes(48, 48),
    r"CardView|AppBarLayout|Toolbar|^Widget$|^Widget\.Material$": {},
}


def theme(base: str) -> dict[str, str]:
    """What the library's theme of this name sets."""
    if family := re.search(r"Material3\w*", base):
        button = f"@style/Widget.{family[0]}.Button"
        icons = ("", "Filled", "FilledTonal", "Outlined")
        own = ("Chip", "ChipGroup", "ExtendedFloatingActionButton", "BottomNavigationView")
        return _THEME | {
            "actionBarSize": "64dp",
            **_TOGGLE_STYLES,
            **{THEMED[name]: f"@style/Widget.Material3.{name}" for name in own},
            **dict.fromkeys(["materialButtonStyle", "materialButtonOutlinedStyle"], button),
            **dict.fromkeys(_TEXT_BUTTON_STYLES, f"{button}.TextButton"),
            **{f"materialIconButton{each}Style": f"{button}.IconButton" for each in icons},
        }
    if "AppCompat" in base or "Bridge" in base:
        return _THEME | {
            "buttonStyle": "@style/Widget.AppCompat.Button",
            "textAppearanceButton": "@style/TextAppearance.AppCompat.Button",
        }
    return _THEME | _TOGGLE_STYLES if "MaterialComponents" in base else _THEME


def defines(reference: str) -> bool:
    """Whether a resource is named as those of the usual libraries are."""
    return bool(_LIBRARY_RESOURCE.match(reference))


@cache
def style(name: str) -> dict[str, str] | None:
    """A library's style, if we know what it sets."""
    words = name.split(".")
    if words[0] == "TextAppearance":
        older = _APPCOMPAT_TYPE if {"AppCompat", "Material"} & set(words) else {}
        return older.get(words[-1]) or _TYPE_SCALE.get(words[-1])
    if words[0] == "Widget":
        return next((items for key, items in _WIDGET_STYLES.items() if re.search(key, name)), None)
    return None
