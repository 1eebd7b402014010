"""Helpers for exported scripts. Each script gets a copy of those it uses; pbd imports none."""

import re

from .command import main
from .finding import (
    called,
    cell,
    field_after,
    field_before,
    frame,
    grid_cell,
    having,
    holding,
    icon,
    label_of,
    shown,
    text_after,
)
from .lists import Rows
from .session import Session
from .texts import (
    Reads,
    address,
    apply,
    as_number,
    as_ordinal,
    is_yes,
    item_at,
    items_of,
    like,
    mentioning,
    plain,
    todays_date,
)

__all__ = [
    "Reads", "Rows", "Session", "address", "apply", "as_number", "as_ordinal", "called", "cell",
    "field_after", "field_before", "frame", "grid_cell", "having", "holding", "icon", "is_yes",
    "item_at", "items_of", "label_of", "like", "main", "mentioning", "plain", "re", "shown",
    "text_after", "todays_date",
]  # fmt: skip
