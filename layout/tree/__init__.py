"""The layout model: a tree of nodes, and the solver that gives their boxes."""
