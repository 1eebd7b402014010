"""What Z3 weighs when it arranges a page. A cost of 1 outweighs odds of e to 1."""

LEAST_CHANCE = 0.002
"""No option is thought less likely than this."""

CHANGE = 0.25
"""For a row that does something else than in the next wider band."""
WIDENING = 3.0
"""For more items to a line on a narrower page."""
SPRAWLING_MENU = 2.0
"""For links that wrap or stack where they could go behind a button."""
STACKED_HEADER = 5.0
"""For a header that stacks though its links have gone behind a button."""
RAGGED_GRID = 0.3
"""For a count of columns that leaves the last line short, where the design's does not."""
GROWING_CONTENT = 0.3
"""For a container that grows past its drawn width, as that is not what the designer saw."""

DOUBT = 1.0
"""A grouping that is less likely by no more than this is tried too, if the likeliest fits badly."""
