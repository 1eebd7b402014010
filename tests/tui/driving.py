"""Driving the app with Textual's pilot."""

import asyncio

from rich.cells import cell_len

from tui.app import PbdApp
from tui.screens.teach import TeachScreen


def drive(screen, scenario, size=(160, 48)):
    async def main():
        async with PbdApp(screen).run_test(size=size, notifications=True) as pilot:
            await settle(pilot)
            await scenario(pilot)

    asyncio.run(main())


async def settle(pilot):
    """Wait until nothing is being solved."""
    for _ in range(2):
        await pilot.pause()
        while any(getattr(screen, "busy", False) for screen in pilot.app.screen_stack):
            await pilot.pause(0.01)
        while isinstance(top := pilot.app.screen, TeachScreen) and any(
            worker.node is top and not worker.is_finished for worker in pilot.app.workers
        ):
            await pilot.pause(0.01)


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        await settle(pilot)


async def drag(pilot, start, columns, rows=0, on_the_way=None):
    canvas, end = pilot.app.screen.canvas, (start[0] + columns, start[1] + rows)
    await pilot.mouse_down(canvas, offset=start)
    for share in (0.25, 0.5, 0.75, 1) if on_the_way else (1,):
        offset = start[0] + round(share * columns), start[1] + round(share * rows)
        await pilot.hover(canvas, offset=offset)
        if on_the_way:
            on_the_way()
    await pilot.mouse_up(canvas, offset=end)
    await settle(pilot)


async def click(pilot, words):
    """On the last place where the terminal shows them."""
    lines = [strip.text for strip in pilot.app.screen._compositor.render_strips()]
    row = max(row for row, line in enumerate(lines) if words in line)
    await pilot.click(offset=(cell_len(lines[row][: lines[row].index(words)]), row))
    await settle(pilot)


def shown(pilot):
    """The terminal's text, with runs of spaces closed up."""
    lines = pilot.app.screen._compositor.render_strips()
    return " ".join(" ".join(line.text for line in lines).split())
