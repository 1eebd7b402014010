"""The smallest edits of a layout file that mend a fault, or put a view where it is wanted."""
