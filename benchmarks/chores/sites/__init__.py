"""A module for each site, with its chores."""

from benchmarks.chores.sites import ag_grid, ant_design, django_admin, quill, sortable

SITES = (django_admin, ant_design, quill, ag_grid, sortable)
CHORES = {chore.name: chore for site in SITES for chore in site.CHORES}
