"""Driving the app with Textual's pilot."""

import asyncio

from tui.app import PbdApp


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


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        await settle(pilot)


def shown(pilot):
    """The terminal's text, with runs of spaces closed up."""
    lines = pilot.app.screen._compositor.render_strips()
    return " ".join(" ".join(line.text for line in lines).split())
