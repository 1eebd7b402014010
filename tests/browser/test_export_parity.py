"""An exported script does what a run does. `python -m benchmarks.chores --both` has every chore."""

from itertools import repeat

import pytest

from benchmarks.chores.kit import Hand, Place
from benchmarks.chores.sites import plain_pages
from pbd import Macro
from pbd.exchange import playwright_writer
from pbd.macros.running import RunCallbacks
from pbd.surfaces.browser import BrowserSurface


@pytest.mark.parametrize("chore", plain_pages.CHORES, ids=lambda chore: chore.name)
def test_both_save_and_report_what_the_sheet_asks_for(chore, page, tmp_path):
    with chore.start(Place(tmp_path, tmp_path, repeat(0))) as site:
        macro, surface = Macro("job"), BrowserSurface(page, url=site.url)
        for row in chore.rows[: chore.demonstrations]:
            surface.reset()
            with macro.record(surface, row):
                chore.show(Hand(page, tmp_path, surface.state), row)
        exec(playwright_writer.write(macro).text, script := {})

        def by_pbd(row):
            macro.run(surface, row, callbacks=RunCallbacks(itemised=(table := []).extend))
            return table

        def by_script(row):
            return script["run"](page, **row).table

        for row in chore.rows[chore.demonstrations :][:2]:
            ends = []
            for run in (by_pbd, by_script):
                site.reset()
                surface.reset()
                ends.append((run(row), site.records(chore.table)))
            assert ends[0] == ends[1]
            table, records = ends[1]
            if chore.reported:
                assert [text for item in table for text in item.values()] == chore.reported(
                    site, row
                )
            else:
                assert records == {row[chore.key]: chore.wanted(row)}
