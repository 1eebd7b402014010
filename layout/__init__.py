"""Responsive layouts from designs drawn at one size.

>>> bar = {"id": "bar", "box": [0, 0, 360, 56]}
>>> synthesize(Design.from_dict({"size": [360, 640], "views": [bar]})).boxes(412, 915)
{'bar': (0, 0, 412, 56)}
"""

from layout.design import Design, View
from layout.errors import InputError
from layout.explain import Explanation, explain
from layout.geometry import Axis, Box, Size
from layout.model import Layout, Problem
from layout.read import load
from layout.style import Style
from layout.synthesis.demands import Fix, Preference
from layout.synthesis.revise import revise
from layout.synthesis.synthesize import synthesize
from layout.write import save

__all__ = [
    "Axis",
    "Box",
    "Design",
    "Explanation",
    "Fix",
    "InputError",
    "Layout",
    "Preference",
    "Problem",
    "Size",
    "Style",
    "View",
    "explain",
    "load",
    "revise",
    "save",
    "synthesize",
]
