"""Existing Android projects: reading, solving, checking, porting and editing their layouts."""
