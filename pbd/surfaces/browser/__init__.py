"""A real browser as a surface. The script that runs in its pages is in `page/`."""

from layout.extras import need

need("browser", "playwright")

from pbd.surfaces.browser.launch import is_visible, opened  # noqa: E402
from pbd.surfaces.browser.surface import BrowserSurface  # noqa: E402

__all__ = ["BrowserSurface", "is_visible", "opened"]
