import pytest

from layout import InputError
from pbd.forms import spec
from pbd.forms.arrange import arrange, widgets
from pbd.forms.habits import habits
from pbd.macros.teaching import visits_of
from tests.forms import INVOICE, Desk

IDS = [node.id for node in INVOICE.walk()]


def first_screen(arrangement):
    return [placed.node.id for column in arrangement.columns for placed in column]


@pytest.mark.parametrize("size", [(40, 12), (80, 18), (160, 42)])
def test_everything_is_placed_once_and_each_column_fits(size):
    arrangement = arrange(INVOICE, size)
    rest = [p.node.id for p in arrangement.more] + [node.id for node in arrangement.actions]
    assert sorted(first_screen(arrangement) + rest) == sorted(IDS)
    assert first_screen(arrangement) == sorted(first_screen(arrangement), key=IDS.index)
    for column in arrangement.columns:
        assert (
            sum({w.name: w.rows for w in widgets(p.node)}[p.widget] for p in column) <= size[1] - 3
        )


def test_widgets_depend_on_the_room():
    def widget(size):
        return next(
            p.widget for c in arrange(INVOICE, size).columns for p in c if p.node.id == "post"
        )

    assert (widget((160, 42)), widget((40, 20))) == ("radio", "dropdown")


def test_the_arrangement_changes_with_the_traces():
    desk, size = Desk(), (40, 14)
    before = first_screen(arrange(INVOICE, size))
    assert (before[0], "post" in before) == ("customer", False)
    for _ in range(3):
        desk.show(("post", "Express"), ("amount", 5), ("customer", "Ada"), "save")
    arrangement = arrange(INVOICE, size, habits(IDS, visits_of(desk.macro.history)))
    assert first_screen(arrangement)[:3] == ["post", "amount", "customer"]
    assert "due" in [placed.node.id for placed in arrangement.more]


def test_controls_that_are_used_together_share_a_column():
    def column_of(arrangement, name):
        return next(i for i, c in enumerate(arrangement.columns) if name in [p.node.id for p in c])

    plain = arrange(INVOICE, (80, 22))
    pair = plain.columns[0][-1].node.id, plain.columns[1][0].node.id
    together = [h for h in habits(IDS, [pair] * 4) if h.kind == "together"]
    assert len({column_of(arrange(INVOICE, (80, 22), together), name) for name in pair}) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[controls]\n", "not valid TOML"),
        ('controls = [{type = "slider", label = "A"}]', r"controls\[0\].type"),
        ('controls = [{type = "choice", label = "A"}]', "needs options"),
        ('controls = [{type = "number", label = "A", max = 5, default = 9}]', "up to 5"),
        ('controls = [{type = "text", label = "A", defualt = 1}]', "defualt"),
        ('controls = [{type = "text", label = "A"}, {type = "date", label = "a"}]', "the id 'a'"),
        ('controls = [{type = "secret", label = "A", default = "x"}]', "can't be stored"),
        (
            "controls = " + '[{type = "group", label = "G", controls = ' * 30 + "[]" + "}]" * 30,
            "nest",
        ),
    ],
)
def test_a_bad_specification_is_named(tmp_path, text, cause):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(InputError, match=f"a.toml: .*{cause}"):
        spec.load(tmp_path / "a.toml")


def test_a_specification_as_people_type_it(tmp_path):
    text = '[[controls]]\r\ntype = "Multiple Choice"\r\nlabel = "Größe"\r\n'
    text += "options = [1, 2]\r\ndefault = [2]\r\n"
    (tmp_path / "a.toml").write_bytes(text.encode("utf-8-sig"))
    (node,) = spec.load(tmp_path / "a.toml").controls
    assert (node.type, node.value_of(node.default)) == ("choices", ("2",))
