"""Layouts from rows and columns, which wrap or stack where they do not fit."""
