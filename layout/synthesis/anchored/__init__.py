"""Choosing anchors for the views of a phone screen, after InferUI."""
