"""A module for each site, with its chores."""

from benchmarks.chores.sites import (
    ag_grid,
    ant_design,
    django_admin,
    plain_pages,
    quill,
    roundup,
    small_widgets,
    sortable,
    sqladmin,
)

SITES = (
    *(django_admin, ant_design, quill, ag_grid, sortable),
    *(roundup, sqladmin, small_widgets, plain_pages),
)
CHORES = {chore.name: chore for site in SITES for chore in site.CHORES}
