"""Text transformations learned from examples, in the manner of FlashFill.

>>> space = learn([(["Ada Lovelace"], "A. Lovelace")], names=["name"])
>>> space.predict(["Alan Turing"])
'A. Turing'
"""

from versionspace.text.cases import MAX_CASES
from versionspace.text.language import TextProgram, from_data, to_data
from versionspace.text.seed import MAX_LENGTH
from versionspace.text.space import learn

__all__ = ["MAX_CASES", "MAX_LENGTH", "TextProgram", "from_data", "learn", "to_data"]
