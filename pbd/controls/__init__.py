"""Typed controls and their values, which surfaces, forms and macros all speak of."""
