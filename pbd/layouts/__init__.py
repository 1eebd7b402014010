"""Learning layout rules from demonstrated fixes."""
