import pytest

from layout import InputError
from pbd.layouts.xml_session import XmlSession
from tests.layout.android.apps import block, boxes, column, constraints, link, view, write
from tests.tui.driving import drive, press, shown
from tui.screens.xml_fix import XmlScreen

TABLET = (800, 1280)
FIELD = {"marginStart": 16, "marginTop": 16, "Start_toStartOf": "parent"}
FORM = constraints(
    "<!-- Sign in -->",
    view("EditText", "email", 328, 48, Top_toTopOf="parent", **FIELD),
    view("EditText", "password", 328, 48, Top_toBottomOf="email", **FIELD),
    block("go", 88, 48, Top_toBottomOf="password", **FIELD),
)


def fix(session, name, left, right, size=TABLET):
    _, top, _, bottom = session.settled.boxes(*size)[name]
    session.fix(name, size=size, box=(left, top, right, bottom))


def added(session):
    return {line.strip("+ />") for line in session.diff().splitlines()[2:] if line[0] == "+"}


def test_it_opens_as_android_shows_it_and_needs_no_edit(res):
    session = XmlSession(file := write(res, FORM))
    assert session.settled.boxes(*TABLET)["email"] == boxes(file, *TABLET)["email"]
    assert (session.diff(), session.save()) == ("", [])


def test_one_fix_and_its_rule_become_a_small_edit(res):
    session = XmlSession(file := write(res, FORM))
    fix(session, "email", 16, 784)
    assert session.suggestions[0].views == ("password",)
    session.accept()
    assert added(session) == {
        'android:layout_width="0dp"',
        'android:layout_marginEnd="16dp"',
        'app:layout_constraintEnd_toEndOf="parent"',
    }
    assert session.save() == [file]
    assert boxes(file, 500, 900)["password"] == (16, 80, 484, 128)
    assert "<!-- Sign in -->" in file.read_text()
    link(res)


def test_a_maximum_width(res):
    session = XmlSession(write(res, FORM))
    fix(session, "email", 160, 640)
    assert 'app:layout_constraintWidth_max="480dp"' in added(session)


@pytest.mark.parametrize(
    ("container", "left", "edit"),
    [
        ("LinearLayout", 350, {'android:layout_gravity="center_horizontal"'}),
        ("FrameLayout", 350, {'android:layout_gravity="center_horizontal"'}),
        ("RelativeLayout", 350, {'android:layout_centerHorizontal="true"'}),
        (
            "RelativeLayout",
            570,
            {'android:layout_alignParentEnd="true"', 'android:layout_marginEnd="130dp"'},
        ),
    ],
)
def test_in_the_old_containers(res, container, left, edit):
    inside = block("a", 100, 40, marginStart=130)
    session = XmlSession(
        write(res, view(container, None, "match", "match", inside, orientation="vertical"))
    )
    fix(session, "a", left, left + 100)
    assert added(session) - {'android:background="#000"'} == edit


def test_a_fix_that_no_one_file_can_hold_gets_a_qualified_copy(res):
    session = XmlSession(file := write(res, FORM))
    original = file.read_bytes()
    fix(session, "go", 3, 300)
    (copy,) = session.save()
    assert (copy, file.read_bytes()) == (res / "layout-w600dp/screen.xml", original)
    assert boxes(copy, *TABLET)["go"][::2] == (3, 300)
    session.undo()
    session.save()
    assert not copy.exists()


def test_it_overwrites_no_one_elses_work(res):
    session = XmlSession(file := write(res, FORM))
    fix(session, "email", 16, 784)
    file.write_text(theirs := file.read_text() + "<!-- More. -->")
    with pytest.raises(InputError, match="has changed since it was opened"):
        session.save()
    assert file.read_text() == theirs


def test_an_included_view_is_fixed_in_its_own_file(res):
    write(res, FORM, "form")
    session = XmlSession(
        write(res, column(view("include", None, None, None, layout="@layout/form")))
    )
    with pytest.raises(InputError, match=r"email is part of .*form\.xml"):
        fix(session, "email", 16, 784)


def test_in_the_terminal(res):
    file = write(res, FORM)
    with XmlSession(file, resumable=True) as session:
        fix(session, "email", 16, 784)

    async def scenario(pilot):
        await press(pilot, "y", "e")
        assert 'android:layout_width="0dp"' in shown(pilot)
        assert "328dp" in file.read_text()
        await press(pilot, "enter")

    with XmlSession(file, resumable=True) as session:
        drive(XmlScreen(session), scenario, (120, 50))
    assert "328dp" not in file.read_text()
