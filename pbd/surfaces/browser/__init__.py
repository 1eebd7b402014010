"""A real browser as a surface. The script that runs in its pages is in `page/`."""

from pbd.base import need

need("browser", "playwright")

from pbd.surfaces.browser.launch import address_of, is_visible, need_window, opened  # noqa: E402
from pbd.surfaces.browser.surface import BrowserSurface  # noqa: E402

__all__ = ["BrowserSurface", "address_of", "is_visible", "need_window", "opened"]
