"""Small designs that several tests share."""

from hypothesis import strategies as st

import layout
from layout import Axis, Design, Fix, Preference, changes

SMALL, PHONE, SMALL_TABLET, TABLET = (320, 568), (412, 915), (600, 960), (800, 1280)


def design(*views, size=(360, 640), density=1):
    """Each view is (id, box), optionally followed by its kind and its text."""
    listed = [dict(zip(("id", "box", "kind", "text"), view, strict=False)) for view in views]
    return Design.from_dict({"size": size, "density": density, "views": listed})


def contacts(rows=4, prefix="", top=72):
    """A list whose badges sit by the names, and so stay at the start."""
    views = [(f"{prefix}bar", (0, 0, 360, 56), "bar")]
    for row in range(rows):
        y = top + 72 * row
        views += [
            (f"{prefix}row{row}", (0, y, 360, y + 64), "container"),
            (f"{prefix}name{row}", (16, y + 20, 76 + 4 * row, y + 44), "text", "Ada"),
            (f"{prefix}badge{row}", (112, y + 20, 136, y + 44), "image"),
        ]
    return design(*views)


def moved(box, dx=0, dy=0):
    return box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy


@st.composite
def any_design(draw, maximum=10):
    """Views that overlap, coincide, are empty or lie off the screen."""
    coordinate = st.integers(-5, 48).map(lambda n: 8 * n) | st.integers(-40, 700)
    extent = st.sampled_from([0, 24, 48, 100, 328, 360]) | st.integers(0, 400)
    kind = st.sampled_from([None, "text", "image", "button", "card", "container"])
    views = []
    for number in range(draw(st.integers(0, maximum))):
        x, y, w, h = draw(coordinate), draw(coordinate), draw(extent), draw(extent)
        views.append((f"v{number}", (x, y, x + w, y + h), draw(kind)))
    return design(*views, density=draw(st.sampled_from([1, 1, 2.625])))


SHOWCASE = design(
    ("hero", (0, 0, 360, 180), "image"),
    ("title", (16, 196, 136, 220), "text", "Trail shoes"),
    ("badge", (144, 196, 184, 220), "text", "New"),
    ("card", (16, 236, 344, 356), "card"),
    (
        "blurb",
        (32, 252, 328, 308),
        "text",
        "Light, grippy and quick to dry, for long days on rough ground.",
    ),
    ("email", (32, 312, 328, 348), "input", "Your e-mail"),
    ("buy", (101, 372, 260, 420), "button", "Add to basket"),
    ("nav", (0, 584, 360, 640), "container"),
    *((f"tab{n}", (120 * n, 584, 120 * n + 120, 640), "button", f"Tab {n}") for n in range(3)),
)

DIAL = design(
    ("hub", (150, 290, 210, 350), "image"),
    *(
        (f"dot{n}", (160 + dx, 300 + dy, 200 + dx, 340 + dy), "button")
        for n, (dx, dy) in enumerate(
            [(0, -100), (87, -50), (87, 50), (0, 100), (-87, 50), (-87, -50)]
        )
    ),
)


def every_kind_of_constraint():
    """Layouts that, between them, use the whole vocabulary."""

    def wished(base, *wishes, fixes=()):
        preferences = [Preference(view, axis, change, 1, "a test") for view, axis, change in wishes]
        return layout.revise(layout.synthesize(base), fixes, preferences)

    icons = design(*((f"i{n}", (54 + 102 * n, 100, 102 + 102 * n, 148), "image") for n in range(3)))
    return {
        "showcase": layout.synthesize(SHOWCASE),
        "dial": layout.synthesize(DIAL),
        "tall": layout.synthesize(contacts(rows=12)),
        "capped": wished(
            SHOWCASE,
            ("card", Axis.X, changes.Cap(480, 0.5)),
            ("hero", Axis.Y, changes.KeepRatio()),
            ("tab0", Axis.X, changes.Distribute("weighted")),
            ("buy", Axis.X, changes.Scale(resize=True)),
            ("title", Axis.X, changes.Scale(resize=False)),
        ),
        "breakpoints": wished(
            SHOWCASE,
            fixes=[
                Fix("buy", TABLET, (500, 700, 760, 760)),
                Fix("buy", (800, 700), (20, 600, 280, 660)),
            ],
        ),
        **{
            style: wished(icons, ("i0", Axis.X, changes.Distribute(style)))
            for style in ("spread", "spread_inside", "packed")
        },
    }
