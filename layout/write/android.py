"""ConstraintLayout XML."""

from __future__ import annotations

import re
import zlib
from fractions import Fraction
from pathlib import Path

from layout.base.errors import InputError, blaming
from layout.base.geometry import END, START, Axis, dp
from layout.base.names import slug, unique
from layout.design import View, deep_nesting
from layout.design.scene import SCREEN
from layout.design.style import Style
from layout.model import Layout, Variant
from layout.structure.lettering import Typography
from layout.tree import legibility
from layout.tree.anchors import (
    Anchor,
    Baseline,
    Between,
    Constraint,
    Link,
    Orbit,
    Pin,
    Stretch,
    anchors_of,
)
from layout.write import includes
from layout.write.pictures import as_drawable
from layout.write.tree import Tree, is_empty, shown_kind
from layout.write.xml import Element, legal

_PACKAGE = "androidx.constraintlayout.widget"
_TAGS = {
    "text": "TextView",
    "button": "Button",
    "image": "ImageView",
    "input": "EditText",
    "toggle": "CheckBox",
}
_FRAMEWORK_WIDGETS = {
    *_TAGS.values(),
    *("CheckedTextView", "ImageButton", "ProgressBar", "RadioButton", "RatingBar", "SeekBar"),
    *("Spinner", "Switch", "ToggleButton"),
}
_EDGES = (("Start", "End"), ("Top", "Bottom"))
_DIRECTIONS = ("Horizontal", "Vertical")
_GRAVITIES: tuple[dict[str | None, str], ...] = (
    {"center": "center_horizontal", "end": "end"},
    {"center": "center_vertical", "end": "bottom"},
)
_SCALE_TYPES = {"cover": "centerCrop", "contain": "fitCenter", "fill": "fitXY"}
_JAVA_WORDS = re.compile(
    "abstract|assert|boolean|break|byte|case|catch|char|class|const|continue|default|do|double|"
    "else|enum|extends|false|final|finally|float|for|goto|if|implements|import|instanceof|int|"
    "interface|long|native|new|null|package|parent|private|protected|public|return|short|static|"
    "strictfp|super|switch|synchronized|this|throw|throws|transient|true|try|void|volatile|while"
)
_TIGHT = 0.7
"""Glyphs are taken as narrow, since wrap_content mends a wrong guess."""
_STAMP = b"<!-- Written by pbd, checksum %08x. -->\n"


@deep_nesting()
def files(layout: Layout, path: Path) -> dict[Path, bytes | None]:
    """The layout, and a file in a qualified folder such as `layout-w600dp` for each breakpoint."""
    resources = path.parent.parent if path.parent.name == "layout" else path.parent
    earlier = [f for f in resources.glob("layout-[wh][0-9]*dp/*.xml") if f.name == path.name]
    earlier += includes.earlier(path, resources)
    planned: dict[Path, bytes | None] = {file: None for file in earlier if _untouched(file)}
    pictures: dict[str, bytes] = {}
    roots = [_Writer(layout, variant, pictures).root() for variant in layout.variants]
    split = includes.Includes(layout, path.stem, roots)
    documents = {path.name: split.roots} | {f"{n}.xml": each for n, each in split.modules.items()}
    for name, roots in documents.items():
        same = name != path.name and len({root.document() for root in roots}) == 1
        for variant, root in zip(layout.variants, roots[:1] if same else roots, strict=False):
            sizes = zip("wh", variant.from_size, strict=True)
            qualifiers = [f"-{a}{round(px / layout.design.density)}dp" for a, px in sizes if px]
            folder = resources / f"layout{''.join(qualifiers)}" if qualifiers else path.parent
            file, xml = folder / name, root.document()
            if file != path and file.exists() and not _untouched(file):
                part = "breakpoint" if name == path.name else "module"
                raise InputError(
                    f"{file}: this layout's {part} would replace it. Move it away first."
                )
            planned[file] = xml if file == path else xml + _STAMP % zlib.crc32(xml)
    return planned | {resources / "drawable-nodpi" / name: data for name, data in pictures.items()}


def _untouched(file: Path) -> bool:
    """Nobody named the qualified files, so only those that are still as we wrote them may go."""
    with blaming(file):
        data = file.read_bytes().replace(b"\r\n", b"\n")
    xml = data[: -len(_STAMP % 0)]
    return data == xml + _STAMP % zlib.crc32(xml)


class _Writer:
    def __init__(self, layout: Layout, variant: Variant, pictures: dict[str, bytes]) -> None:
        """It adds the drawables that it names to `pictures`."""
        self.pictures = pictures
        self.layout, self.variant, self.tree = layout, variant, Tree(layout, [variant])
        self.views, self.texts = layout.design.views, Typography(layout.design).texts
        guides = {
            (self.tree.host[view], axis, anchor.target, anchor.at): None
            for axis in Axis
            for view, constraint in enumerate(variant.constraints[axis])
            for _, anchor in anchors_of(constraint)
            if anchor.is_guideline
        }
        names = [f"guide_{'xy'[axis]}_{round(at * 100)}" for _, axis, _, at in guides]
        self.ids = unique([*map(_resource_id, self.views), *names])
        self.guides = dict(zip(guides, self.ids[len(self.views) :], strict=True))

    def root(self) -> Element:
        filling = {"android:layout_width": "match_parent", "android:layout_height": "match_parent"}
        root = Element(f"{_PACKAGE}.ConstraintLayout", dict(filling), self._contents(SCREEN))
        if self.variant.min_height:
            root.attributes["android:layout_height"] = "wrap_content"
            root.attributes["android:minHeight"] = self._dp(self.variant.min_height)
            root = Element("ScrollView", filling | {"android:fillViewport": "true"}, [root])
        return root

    def _dp(self, px: int) -> str:
        return f"{dp(px, self.layout.design.density)}dp"

    def _contents(self, host: int) -> list[Element]:
        children = self.tree.children[host]
        guides = [self._guide(*key) for key in self.guides if key[0] == host] if children else []
        return guides + [self._element(view) for view in children]

    def _guide(self, host: int, axis: Axis, target: int, at: float) -> Element:
        attributes = {
            "android:id": f"@+id/{self.guides[host, axis, target, at]}",
            "android:layout_width": "wrap_content",
            "android:layout_height": "wrap_content",
        }
        if target == host:
            attributes["android:orientation"] = _DIRECTIONS[axis.other].lower()
            attributes["app:layout_constraintGuide_percent"] = _number(at)
            return Element(f"{_PACKAGE}.Guideline", attributes)
        # A guideline can only divide its parent. A biased point divides a sibling in the same way.
        for edge in (edge for edges in _EDGES for edge in edges):
            attributes[f"app:layout_constraint{edge}_to{edge}Of"] = f"@id/{self.ids[target]}"
        attributes[f"app:layout_constraint{_DIRECTIONS[axis]}_bias"] = _number(at)
        return Element("Space", attributes)

    def _element(self, index: int) -> Element:
        view, contents = self.views[index], self._contents(index)
        element = Element(
            _tag(view, bool(contents)), {"android:id": f"@+id/{self.ids[index]}"}, contents, index
        )
        for axis in Axis:
            element.attributes |= self._constraint(
                index, axis, self.variant.constraints[axis][index]
            )
        if view.description:
            element.attributes["android:contentDescription"] = _string(view.description)
        if view.text and element.tag.endswith(("TextView", "Button", "Text", "CheckBox", "Switch")):
            self._add_text(element.attributes, index)
        if view.style and element.tag in ("ImageView", "ImageButton"):
            self._add_picture(element.attributes, view.style)
        if view.style and view.style.background:
            tinted = element.tag.endswith("Button")  # Its background is a shape with a ripple.
            name = "android:backgroundTint" if tinted else "android:background"
            element.attributes[name] = _colour(view.style.background)
        if view.style and view.style.opacity < 1:
            element.attributes["android:alpha"] = _number(view.style.opacity)
        if view.kind == "button" and contents:
            element.attributes |= {"android:clickable": "true", "android:focusable": "true"}
        return element

    def _constraint(self, view: int, axis: Axis, constraint: Constraint) -> dict[str, str]:
        prefix, direction = "app:layout_constraint", _DIRECTIONS[axis]
        attributes: dict[str, str] = {}
        anchors, size = anchors_of(constraint), _fixed_size(constraint)
        match constraint:
            case Pin(ratio=ratio) if ratio:
                a, b = Fraction(ratio).limit_denominator(10_000).as_integer_ratio()
                attributes[f"{prefix}DimensionRatio"] = f"H,{a}:{b}"
            case Stretch(most=most) if most:
                attributes[f"{prefix}{axis.dimension.title()}_max"] = self._dp(most)
            case Baseline(target):
                attributes[f"{prefix}Baseline_toBaselineOf"] = self._reference(view, target)
            case Orbit(target, radius, angle):
                attributes[f"{prefix}Circle"] = self._reference(view, target)
                attributes[f"{prefix}CircleRadius"] = self._dp(radius)
                attributes[f"{prefix}CircleAngle"] = _number(angle % 360)
            case Link(chain, position):
                anchors = _chain_anchors(constraint)
                if chain.style != "weighted":
                    if position == 0:
                        attributes[f"{prefix}{direction}_chainStyle"] = chain.style
                elif len(set(chain.sizes)) > 1:
                    attributes[f"{prefix}{direction}_weight"] = str(chain.sizes[position])
        if isinstance(constraint, Between | Stretch) and constraint.bias != 0.5:
            attributes[f"{prefix}{direction}_bias"] = _number(constraint.bias)
        for side, anchor in anchors:
            own = _EDGES[axis][side]
            if anchor.is_guideline:
                key = self.tree.host[view], axis, anchor.target, anchor.at
                attributes[f"{prefix}{own}_to{own}Of"] = f"@id/{self.guides[key]}"
            else:
                theirs = _EDGES[axis][int(anchor.at)]
                attributes[f"{prefix}{own}_to{theirs}Of"] = self._reference(view, anchor.target)
            # On a dense screen, one px beside a centred view is only how the source rounded.
            rounding = isinstance(constraint, Between) and self.layout.design.density >= 2
            if abs(anchor.margin) > rounding:
                attributes[f"android:layout_margin{own}"] = self._dp(anchor.margin)
        # 0dp means "stretch", so an empty view is a Space that wraps nothing.
        written = "0dp" if size is None else self._dp(size) if size else "wrap_content"
        return attributes | {f"android:layout_{axis.dimension}": written}

    def _reference(self, view: int, target: int) -> str:
        if target == self.tree.host[view]:
            return "parent"
        declared = self.tree.position[target] < self.tree.position[view]
        return f"@{'' if declared else '+'}id/{self.ids[target]}"

    def _add_picture(self, attributes: dict[str, str], style: Style) -> None:
        attributes["android:scaleType"] = _SCALE_TYPES[style.picture_fit]
        if file := style.picture and as_drawable(style.picture):
            self.pictures[file.name] = file.data
            attributes["android:src"] = f"@drawable/{file.stem}"

    def _add_text(self, attributes: dict[str, str], index: int) -> None:
        """Hug the text. Where the box is roomier than that, its size is a minimum."""
        view, density = self.views[index], self.layout.design.density
        kind, words = shown_kind(view), view.text or ""
        width, height = (view.box[axis + 2] - view.box[axis] for axis in Axis)
        attributes["android:hint" if kind == "input" else "android:text"] = _string(words)
        if view.style and index in self.texts:
            self._add_type(attributes, index, view.style)
            return
        fit = legibility.fit(words, width / density, height / density, scale=_TIGHT)
        if kind == "text" and fit:
            attributes["android:textSize"] = f"{fit.font_size:g}sp"
            if height / density > 2 * fit.font_size * len(fit.lines):
                attributes["android:gravity"] = "center_vertical"
        if kind not in ("text", "button") or not fit:
            return
        needed = legibility.ems(words) * legibility.TYPICAL, 1.35 * len(fit.lines)
        for axis in Axis:
            if size := _fixed_size(self.variant.constraints[axis][index]):
                attributes[f"android:layout_{axis.dimension}"] = "wrap_content"
                if fit.wraps and axis == Axis.X:
                    attributes["android:maxWidth"] = self._dp(size)
                elif kind == "button" or needed[axis] * fit.font_size < 0.85 * size / density:
                    attributes[f"android:min{axis.dimension.title()}"] = self._dp(size)

    def _add_type(self, attributes: dict[str, str], index: int, style: Style) -> None:
        """Text of a stated size. It grows down, and a single line of fixed width sideways too."""
        lettering = self.texts[index].scaled(self.variant.type_scales.get(index, 1))
        density, bold = self.layout.design.density, (style.font_weight or 0) >= legibility.BOLD
        gravity = _GRAVITIES[0].get(style.text_align), _GRAVITIES[1].get(style.vertical_align)
        found = {
            "textSize": f"{round(lettering.font_size / density, 1):g}sp",
            "textColor": style.color and _colour(style.color),
            "textStyle": "|".join(["bold"] * bold + ["italic"] * style.italic),
            "gravity": "|".join(filter(None, gravity)),
            "includeFontPadding": "false",
        }
        for edge, px in zip(("Start", "Top", "End", "Bottom"), style.padding, strict=True):
            found[f"padding{edge}"] = self._dp(round(px)) if round(px) else None
        width, height = (_fixed_size(table[index]) for table in self.variant.constraints)
        if height and lettering.room(height) > 1:
            found["lineHeight"] = f"{round(lettering.line_height / density, 1):g}sp"
        elif width:
            found |= {"layout_width": "wrap_content", "minWidth": self._dp(width)}
        if height:
            found |= {"layout_height": "wrap_content", "minHeight": self._dp(height)}
        attributes |= {f"android:{name}": value for name, value in found.items() if value}


def _colour(css: str) -> str:
    """Android puts the alpha first."""
    return f"#{css[7:]}{css[1:7]}".upper()


def _fixed_size(constraint: Constraint) -> int | None:
    match constraint:
        case Link(chain, position):
            return None if chain.style == "weighted" else chain.sizes[position]
        case Stretch() | Pin(ratio=float()):
            return None
    return constraint.size


def _chain_anchors(link: Link) -> list[tuple[int, Anchor]]:
    chain, position = link
    first, last = position == 0, position == len(chain.members) - 1
    before = (chain.container, START) if first else (chain.members[position - 1], END)
    after = (
        (chain.container, END, chain.margins[-1])
        if last
        else (chain.members[position + 1], START, 0)
    )
    return [(START, Anchor(*before, chain.margins[position])), (END, Anchor(*after))]


def _tag(view: View, has_children: bool) -> str:
    if has_children:
        return f"{_PACKAGE}.ConstraintLayout"
    if is_empty(view):
        return "Space"
    widget = (view.widget or "").removeprefix("android.widget.")
    return widget if widget in _FRAMEWORK_WIDGETS else _TAGS.get(shown_kind(view) or "", "View")


def _resource_id(view: View) -> str:
    name = view.id if re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", view.id) else slug(view.id)
    if name.strip("_") and not name[0].isdigit() and not _JAVA_WORDS.fullmatch(name):
        return name
    return f"{slug(shown_kind(view) or '') or 'view'}_{name}".strip("_").lstrip("0123456789")


def _number(value: float) -> str:
    return f"{value:.6f}".rstrip("0").rstrip(".")


def _string(value: str) -> str:
    """Text that aapt2 reads as itself, and never as a reference or a binding expression."""
    value = value.replace("\\", "\\\\").replace("\n", "\\n").replace("\t", "\\t")
    return re.sub(r"^(\s*)([@?])", r"\1\\\2", legal(value))
