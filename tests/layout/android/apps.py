"""Small apps for the tests, written in few words."""

import re
import shutil
import subprocess
from pathlib import Path

from layout.android.config import Config
from layout.android.document import NAMESPACES
from layout.android.screen import Screen
from tests.conftest import unavailable

CONSTRAINT = "androidx.constraintlayout.widget.ConstraintLayout"
FRAMEWORK = Path("/usr/share/android-framework-res/framework-res.apk")

_SIZES = {"wrap": "wrap_content", "match": "match_parent"}


def view(tag, name, width, height, *children, **attributes):
    """`marginTop=8` is `android:layout_marginTop="8dp"`, and `Top_toTopOf="x"` an anchor to x."""
    written = {"id": f"@+id/{name}"} if name else {}
    written |= {
        "layout_width": _SIZES.get(width, width),
        "layout_height": _SIZES.get(height, height),
    }
    lines = [
        _attribute(key, value) for key, value in (written | attributes).items() if value is not None
    ]
    opening = "\n    ".join([f"<{tag}", *lines])
    if not children:
        return f"{opening} />"
    inside = "\n\n".join(children).replace("\n", "\n    ").replace("\n    \n", "\n\n")
    return f"{opening}>\n\n    {inside}\n</{tag}>"


def _attribute(key, value):
    if re.search(r"Of$|^(below|above|align(Start|End|Top|Bottom))$", key) and value != "parent":
        value = f"@id/{value}"
    if isinstance(value, int) and not re.search("ines$|eight$(?<!Height)(?<!_height)|bias", key):
        value = f"{value}dp"
    if key.startswith(("tools_", "app_")):
        key = key.replace("_", ":", 1)
    elif re.match(r"[A-Z]", key):
        key = f"app:layout_constraint{key}"
    elif re.match(r"margin|weight$|below|above|to\w+Of|align|center", key):
        key = f"android:layout_{key}"
    elif key not in ("style", "layout"):
        key = f"android:{key}"
    return f'{key}="{value}"'


def text(name, words, width="wrap", height="wrap", **attributes):
    return view("TextView", name, width, height, text=words, **attributes)


def block(name, width, height, **attributes):
    return view("View", name, width, height, background="#000", **attributes)


def constraints(*children, height="match", **attributes):
    return view(CONSTRAINT, None, "match", height, *children, **attributes)


def column(*children, name=None, width="match", height="match", **attributes):
    return view(
        "LinearLayout", name, width, height, *children, orientation="vertical", **attributes
    )


def row(*children, name=None, width="match", height="wrap", **attributes):
    return view("LinearLayout", name, width, height, *children, **attributes)


CORNER = {"Start_toStartOf": "parent", "Top_toTopOf": "parent"}


def write(res, xml, name="screen", folder="layout"):
    spaces = "".join(f'\n    xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
    file = res / folder / f"{name}.xml"
    file.parent.mkdir(parents=True, exist_ok=True)
    declared = re.sub(r"^<[\w.]+", lambda tag: tag[0] + spaces, xml)
    file.write_text(f'<?xml version="1.0" encoding="utf-8"?>\n{declared}\n', "utf-8")
    return file


def values(res, entries, folder="values"):
    (res / folder).mkdir(parents=True, exist_ok=True)
    (res / folder / "values.xml").write_text(f"<resources>{entries}</resources>", "utf-8")


def code(res, name, source):
    file = (res.parent / "java" / name).resolve()
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(source, "utf-8")


def boxes(file, width=360, height=640, **settings):
    return Screen.open(file).boxes(Config(width, height, **settings))


def _enum(*names):
    return "".join(f'<enum name="{name}" value="{at}"/>' for at, name in enumerate(names))


_EDGES = [("Start", "End"), ("Left", "Right"), ("Top", "Bottom"), ("Baseline",)]
# The names and formats are those of ConstraintLayout's attrs.xml.
_ATTRIBUTES = {
    **{
        f"layout_constraint{a}_to{b}Of": ("reference|enum", _enum("parent"))
        for edges in _EDGES
        for a in edges
        for b in edges
    },
    **{f"layout_goneMargin{edge}": ("dimension", "") for edges in _EDGES for edge in edges},
    **{
        f"layout_constraint{way}_{name}": declared
        for way in ("Horizontal", "Vertical")
        for name, declared in [
            ("bias", ("float", "")),
            ("weight", ("float", "")),
            ("chainStyle", ("enum", _enum("spread", "spread_inside", "packed"))),
        ]
    },
    **{
        f"layout_constraint{size}_{name}": (f"{kind}|enum", _enum("wrap"))
        for size in ("Width", "Height", "Guide")
        for name, kind in [("percent", "float")]
        + [(n, "dimension") for n in (("begin", "end") if size == "Guide" else ("min", "max"))]
    },
    **{f"layout_constrained{size}": ("boolean", "") for size in ("Width", "Height")},
    "layout_constraintDimensionRatio": ("string", ""),
    "layout_constraintCircle": ("reference", ""),
    "layout_constraintCircleRadius": ("dimension", ""),
    "layout_constraintCircleAngle": ("float", ""),
    "flow_wrapMode": ("enum", _enum("none", "chain", "aligned")),
    "flow_horizontalStyle": ("enum", _enum("spread", "spread_inside", "packed")),
    "flow_horizontalBias": ("float", ""),
    **{f"flow_{way}Gap": ("dimension", "") for way in ("horizontal", "vertical")},
    "flow_verticalAlign": ("enum", _enum("top", "bottom", "center", "baseline")),
    "layoutManager": ("string", ""),
    "spanCount": ("integer", ""),
    "backgroundTint": ("color", ""),
    "barrierMargin": ("dimension", ""),
    "constraint_referenced_ids": ("string", ""),
    "barrierDirection": ("enum", _enum("left", "right", "top", "bottom", "start", "end")),
}


def link(res):
    """Compile and link a res folder with aapt2, and give the package."""
    if not shutil.which("aapt2") or not FRAMEWORK.exists():
        unavailable("aapt2 and android-framework-res are not installed")
    declared = "".join(
        f'<attr name="{n}" format="{f}">{e}</attr>' for n, (f, e) in _ATTRIBUTES.items()
    )
    (res / "values").mkdir(exist_ok=True)
    (res / "values/library.xml").write_text(f"<resources>{declared}</resources>")
    (res.parent / "Manifest.xml").write_text('<manifest package="org.example.test"/>')
    for command in (
        f"compile --dir {res.name} -o r.zip",
        f"link -I {FRAMEWORK} --min-sdk-version 26 --manifest Manifest.xml -o o.apk r.zip",
    ):
        run = subprocess.run(["aapt2", *command.split()], cwd=res.parent, capture_output=True)
        assert run.returncode == 0, run.stderr.decode()
    return res.parent / "o.apk"
