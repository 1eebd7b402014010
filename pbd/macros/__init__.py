"""Learning macros from demonstrations on any surface."""
