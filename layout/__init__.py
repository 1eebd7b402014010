"""Responsive layouts from designs drawn at one size.

>>> bar = {"id": "bar", "box": [0, 0, 360, 56]}
>>> synthesize(Design.from_dict({"size": [360, 640], "views": [bar]})).boxes(412, 915)
{'bar': (0, 0, 412, 56)}
"""

from layout.base.errors import InputError
from layout.base.geometry import Axis, Box, Size
from layout.check.problems import Problem
from layout.design import Design, View
from layout.design.style import Style
from layout.model import Layout
from layout.read import load
from layout.synthesis.demands import Fix, Preference
from layout.synthesis.explain import Explanation, explain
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
