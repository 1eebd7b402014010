"""What Z3 weighs when it arranges a page. A cost of 1 outweighs odds of e to 1."""

MIN_CHANCE = 0.002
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

# What a drag is taken to mean.

PLAIN_SETTING = 2.0
"""For one that needs no number, such as stacking or centring."""
RARE_ARRANGEMENTS = {"centre": 0.3, "wrap": 0.6, "columns": 0.1}
UNOFFERED = 1.0
"""For an arrangement that synthesis would not have tried for that row."""
CONTAINER_LENGTH = 2.3
OWN_LENGTH = 3.0
OTHER_LENGTH = 3.2
"""For a length of a section's container, of the dragged view, and of any other part."""
BYSTANDER = 1.5
"""For each view that holds the dragged one, and would change with it."""
NUDGE = 0.5
"""For the settings that people seldom mean."""
LONGER_READING = 1.5
"""A pair of settings is tried if it could come this near to the shortest description."""
MISSED_DP = 0.15
ROUGHLY_MISSED_DP = 0.08
MISSED_EDGE = 4.0
"""For each dp by which a side is missed, up to this."""
MISSED_LINE = 6.0
"""For a part that stays beside its neighbour though it was put below, or the other way round."""
