"""Spreadsheets as inputs, and the runs over them."""
