"""Choosing constraints with Z3."""
