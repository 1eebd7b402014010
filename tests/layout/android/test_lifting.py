from dataclasses import replace

import pytest

from benchmarks import golden
from layout.android.lift import lift
from layout.android.lift.places import Views
from layout.android.nodes import Mode
from layout.android.screen import Screen
from layout.tree.lengths import Length, Named
from layout.tree.nodes import ANY_SIZE, Arrange, Fill, Fixed, Hug, Node, Props
from layout.tree.solver import solve
from tests.layout.android.apps import CORNER, block, column, constraints, text, values, view, write

ACROSS = {"Start_toStartOf": "parent", "End_toEndOf": "parent"}


def lifted(screen, may_go=lambda view: view.gone):
    views = Views(screen.tree(screen.home).root, may_go)
    return lift(views, (Mode.EXACTLY, Mode.EXACTLY), lambda view: False), views


def outline(res, xml, going=()):
    tree, views = lifted(Screen.open(write(res, xml)), lambda view: view.id in going)

    def of(node):
        if node.is_leaf:
            return node.role or views.of(node).id
        parts = sorted((*node.children, *node.overlays), key=lambda each: each.layer)
        return f"{node.at(ANY_SIZE).arrange}({' '.join(map(of, parts))})"

    return of(tree)


def list_item(*behind):
    beside = {"Start_toEndOf": "icon", "End_toStartOf": "more", "marginStart": 16}
    return constraints(
        *behind,
        block("icon", 40, 40, **CORNER),
        text("title", "Title", 0, Top_toTopOf="parent", **beside),
        text(
            "note", "Note", 0, Top_toBottomOf="title", Start_toStartOf="title", End_toEndOf="title"
        ),
        block("more", 24, 24, End_toEndOf="parent", Top_toTopOf="parent"),
        height="wrap",
    )


def test_anchors_become_nested_lines(res):
    assert outline(res, list_item()) == "row(icon column(title note) more)"


def test_a_backdrop_lies_behind_the_lines(res):
    backdrop = block("back", 0, 0, **ACROSS, Top_toTopOf="parent", Bottom_toBottomOf="parent")
    assert outline(res, list_item(backdrop)) == "stack(back row(icon column(title note) more))"


def test_views_stay_tied_if_lines_would_differ_while_one_is_gone(res):
    # Without the title, the note would lose the title's margin.
    tied = constraints(
        text("title", "Title", marginStart=16, **CORNER),
        text("note", "Note", Top_toBottomOf="title", Start_toStartOf="title"),
    )
    assert outline(res, tied) == "column(title note)"
    assert outline(res, tied, going={"title"}) == "tied(title note)"


def test_views_stay_tied_if_lines_would_differ_for_other_contents(res):
    # A row would keep the last text below both of the others.
    tied = constraints(
        text("left", "Left", **CORNER),
        text("right", "Right", Start_toEndOf="left", Top_toTopOf="parent"),
        text("last", "Last", Start_toEndOf="left", Top_toBottomOf="left"),
    )
    assert outline(res, tied) == "tied(left right last)"


def test_a_view_that_sticks_out_as_drawn_stays_tied(res):
    around = {"Top_toTopOf": "go", "Bottom_toBottomOf": "go", "Start_toEndOf": "go"}

    def bar(height):
        icon = view("ImageView", "icon", "wrap", "wrap", minWidth=24, minHeight=height, **around)
        return constraints(block("go", 48, 48, **CORNER), icon, height="wrap")

    assert outline(res, bar(24)) == "row(go icon)"
    assert outline(res, bar(56)) == "tied(go icon)"


def test_a_grid_of_even_cells_is_rows(res):
    shares = {"layout_columnWeight": "1", "layout_rowWeight": "1"}
    cells = (block(name, 0, 0, **shares) for name in "abc")
    grid = view("GridLayout", None, "match", "match", *cells, columnCount="2")
    assert outline(res, grid) == "column(row(a b) row(c blank))"


def test_shared_margins_become_a_gap_and_padding_that_keep_their_names(res):
    values(res, '<dimen name="gap">8dp</dimen>')
    items = [block(f"v{n}", "match", 10, marginTop="@dimen/gap", marginStart=4) for n in range(3)]
    tree, _ = lifted(Screen.open(write(res, column(*items, paddingTop=2))))
    props = tree.at(ANY_SIZE)
    assert [term.value for term in props.gap[1].px.terms] == ["@dimen/gap"]
    assert (props.padding[0], props.padding[1].px + 0) == (Length(4), 10)
    assert isinstance(props.padding[1].px, Named)
    assert not any(side for child in tree.children for side in child.at(ANY_SIZE).margin)


def test_a_view_that_may_go_keeps_its_own_margins(res):
    items = [block(f"v{n}", "match", 10, marginTop=8) for n in range(3)]
    tree, _ = lifted(Screen.open(write(res, column(*items))), lambda view: view.id == "v0")
    assert [child.at(ANY_SIZE).margin[1].px for child in tree.children] == [8, 8, 8]


@pytest.mark.parametrize(("offered", "size"), [("match", Fill()), ("wrap", Hug())])
def test_match_parent_fills_only_an_exact_size(res, offered, size):
    frame = view("FrameLayout", None, offered, 50, text("only", "Text", "match"))
    tree, _ = lifted(Screen.open(write(res, frame)))
    assert tree.children[0].at(ANY_SIZE).width == size


def boxes_in_tree(tree, views, size):
    """The golden views have no contents but their least size."""

    def measured(node):
        props = node.at(ANY_SIZE)
        if node.view is not None:
            own = views.of(node)
            props = replace(props, visible=not own.gone)
            for axis in (0, 1):
                if node.is_leaf and props.size(axis) == Hug():
                    props = props.on(axis, size=Fixed(Length(own.min[axis])))
        children, overlays = (tuple(map(measured, each)) for each in (node.children, node.overlays))
        return replace(node, children=children, overlays=overlays, props=((ANY_SIZE, props),))

    page = Node(children=(measured(tree),), props=((ANY_SIZE, Props(height=Fill())),))
    frames = solve(page, size, {}, len(list(views.root.walk()))).frames
    return {
        views.of(node).name: (x[0], y[0], x[1], y[1])
        for node, frame in frames.items()
        if node.view is not None
        for x, y in [(frame.span(0), frame.span(1))]
    }


def test_untied_views_are_where_googles_solver_has_them(data):
    untied, wrong = 0, []
    for case in golden.cases(data, "solver-golden")[::2]:
        if case["rtl"] or {*case["tags"]} & {*golden.HARD}:
            continue
        tree, views = lifted(golden.screen_of(case))
        if tree.at(ANY_SIZE).arrange is Arrange.TIED:
            continue
        untied += 1
        for frame in case["frames"]:
            ours = boxes_in_tree(tree, views, tuple(frame["size"]))
            pairs = ((box, frame["boxes"][int(name[1:])]) for name, box in [*ours.items()][1:])
            if any(
                abs(a - b) > 2 for box, theirs in pairs for a, b in zip(box, theirs, strict=True)
            ):
                wrong.append(case["id"])
    assert (untied > 50, wrong) == (True, [])
