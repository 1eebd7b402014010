"""The solver and its text metrics, against Chromium."""

import random
import shutil

import pytest

import layout
from layout import Design, Layout, Style, View
from layout.design.scene import Scene
from layout.tree import breaks, fonts
from layout.tree.lengths import ZERO, Length
from layout.tree.nodes import ANY_SIZE, Arrange, Fill, Fixed, Hug, Node, Props, Ratio, Share
from layout.tree.text import TextMetrics, Typography
from layout.write.html import page
from tests.layout.drawn import BOXES

WORDS = [
    "the",
    "quick",
    "well-known",
    "fox",
    "jumps",
    "over",
    "seventeen",
    "lazy",
    "Ångström",
    "dogs,",
    "and/or",
    "naps",
]


class RandomTree:
    """Its views have no drawn boxes to speak of, so nothing that was solved is in the CSS."""

    def __init__(self, seed):
        self.random, self.views = random.Random(seed), []
        root = self.node(3, Arrange.COLUMN)
        self.tree = Node(children=(root,))

    def layout(self):
        design = Design((1000, 800), tuple(self.views), flows=True)
        return Layout(design, Scene(design), (), self.tree, Typography(design))

    def length(self):
        px = self.random.choice([0, 0, 4, 8, 13])
        fluid = Length.through((400, px), (1200, 2 * px))
        return fluid if self.random.random() < 0.2 else Length(px)

    def node(self, depth, around):
        pick, index = self.random.choice, len(self.views)
        is_leaf = not depth or self.random.random() < 0.2
        is_text = is_leaf and self.random.random() < 0.6
        words = " ".join(self.random.choices(WORDS, k=pick([1, 2, 9, 25]))) if is_text else None
        style = Style(font_size=pick([12, 16]), line_height=20, font_weight=pick([400, 700]))
        self.views.append(View(f"v{index}", (0, 0, 9000, 20), text=words, style=style))
        widths = [Fill(pick([1, 2])), Fill(1, 0, 600)] + [Fixed(Length(pick([60, 120])))] * is_leaf
        widths += [Hug(pick([0, 70]))] * (is_text and (around != Arrange.ROW or len(words) < 12))
        width = Fill(1, 0, 400) if around == Arrange.WRAP and not is_text else pick(widths)
        heights = (
            [Hug(), Hug(40), Fill()] if is_text or not is_leaf else [Fixed(Length(30)), Ratio(3)]
        )
        margin = [self.length() for _ in range(4)]
        if around == Arrange.ROW and self.random.random() < 0.2:
            margin[0] = None
        props = Props(width, pick(heights), tuple(margin), (pick([0, 0.5, 1]), pick([0, 0.5, 1])))
        if around == Arrange.WRAP and isinstance(width, Fill):
            props = props.on(layout.Axis.X, size=Fill(1, 0, 400), margin=(ZERO, ZERO))
        elif around == Arrange.WRAP:
            props = props.on(layout.Axis.X, margin=(ZERO, ZERO))
        if is_leaf:
            return Node(index, props=((ANY_SIZE, props),))
        arrange = pick([Arrange.COLUMN, Arrange.COLUMN, Arrange.ROW, Arrange.GRID, Arrange.WRAP])
        children = tuple(self.node(depth - 1, arrange) for _ in range(pick([1, 2, 3])))
        inside = {
            "arrange": arrange,
            "columns": 2,
            "gap": (self.length(), self.length()),
            "padding": tuple(self.length() for _ in range(4)),
            "justify": "start" if arrange == Arrange.GRID else pick(["start", "center", "between"]),
        }
        own = Props(props.width, props.height, props.margin, props.align, **inside)
        overlays = (self.overlay(),) if self.random.random() < 0.3 else ()
        return Node(index, "", children, overlays, ((ANY_SIZE, own),))

    def overlay(self):
        pick = self.random.choice
        self.views.append(View(f"v{len(self.views)}", (0, 0, 9, 9), style=Style()))
        sizes = [pick([Fill(), Share(0.3), Fixed(Length(20))]) for _ in range(2)]
        align = pick([0, 0.25, 1]), pick([0, 0.5, 1])
        return Node(len(self.views) - 1, props=((ANY_SIZE, Props(*sizes, align=align)),))


def test_chromium_puts_random_trees_where_the_solver_does(browser):
    errors = []
    for seed in range(48):
        made = RandomTree(seed).layout()
        size = random.Random(seed).randrange(1400, 2400), 800
        boxes = made.boxes(*size)
        if any(
            view.text and boxes[view.id][2] < boxes[view.id][0] + 24 for view in made.design.views
        ):
            continue  # Where a line holds only a letter or two, the solver estimates.
        drawn = browser(page(made, "test"), size, BOXES)
        for view, box in boxes.items():
            errors.append(max(abs(a - b) for a, b in zip(box, drawn[view], strict=True)))
    assert len(errors) > 300
    assert sum(error <= 1 for error in errors) >= 0.99 * len(errors)


@pytest.mark.parametrize("family", ["Roboto", "Arial", "Times New Roman", "Inter", "Open Sans"])
def test_text_is_as_wide_and_takes_as_many_lines_as_in_chromium(browser, family):
    words = "AVATAR office, Съешь ещё этих булок; e-mail a well-known (re)writer — twice? Yes"
    style = Style(font_family=family, font_size=17, line_height=20)
    text = TextMetrics(View("t", (0, 0, 9000, 20), text=words, style=style), 17)
    widths = list(range(100, 700, 23))
    boxes = "".join(f'<p style="width: {width}px">{words}</p>' for width in widths)
    html = f"<body style='font: 17px/20px {family}'><nobr>{words}</nobr>{boxes}"
    script = """() => [document.querySelector('nobr').getBoundingClientRect().width,
        ...[...document.querySelectorAll('p')].map(p => p.offsetHeight / 20)]"""
    unbroken, *lines = browser(html, (1200, 800), script)
    assert text.unbroken() == pytest.approx(unbroken, abs=0.1)
    assert [text.lines(width) for width in widths] == lines


def test_lines_break_between_ideographs_but_not_before_their_full_stop():
    paragraph = "ab 名前。は\N{NO-BREAK SPACE}x"
    pieces = [paragraph[start:end] for start, end in breaks.words(paragraph)]
    assert pieces == ["ab", "名", "前。", "は\N{NO-BREAK SPACE}x"]


def test_a_folder_of_fonts_is_used_for_measuring(tmp_path):
    from fontTools.ttLib import TTFont

    font = TTFont(fonts._SHIPPED / "Cousine-Regular.ttf")
    font["name"].setName("House", 1, 3, 1, 0x409)
    font.save(tmp_path / "house.TTF")
    view = View("t", (0, 0, 900, 20), text="illicit", style=Style(font_family="House"))
    assert TextMetrics(view, 10, fonts.fonts(tmp_path)).unbroken() == pytest.approx(42, abs=0.1)
    assert TextMetrics(view, 10).unbroken() < 25


def test_a_folder_with_no_usable_fonts_is_named(pbd, tmp_path):
    design = shutil.copy("traces/trailhead.json", tmp_path)
    (tmp_path / "fonts").mkdir()
    command = "layout", "synth", design, "-o", tmp_path / "a.html", "--fonts", tmp_path / "fonts"
    assert "has no .ttf or .otf files" in pbd(*command).output
    (tmp_path / "fonts/bad.ttf").write_text("Hello")
    assert "bad.ttf: it is not a TrueType" in pbd(*command).output
    assert not (tmp_path / "a.html").exists()
