"""Correcting what was detected in an image, and learning from each correction."""
