"""Formats that people own: recordings come in as demonstrations, and macros go out as scripts."""
