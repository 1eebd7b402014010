"""A team's own modules, learned from a few examples and found in other designs."""

from layout.modules.library import Library
from layout.modules.recogniser import Match, Recogniser
from layout.modules.stored import load
from layout.modules.teaching import feedback, train
from layout.modules.variation import Variation

__all__ = ["Library", "Match", "Recogniser", "Variation", "feedback", "load", "train"]
