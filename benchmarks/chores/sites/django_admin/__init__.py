"""Chores in Django's admin, by their kind."""

from benchmarks.chores.sites.django_admin import choices, creating, files, finding, orders

CHORES = [chore for kind in (creating, choices, finding, orders, files) for chore in kind.CHORES]
