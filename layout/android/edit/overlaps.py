"""Whether an edit puts one view over another, on any device and in any state."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from operator import itemgetter

from layout.android.check.picture import ink, is_drawn
from layout.android.check.survey import LayoutSurvey
from layout.android.check.trials import DeviceRange
from layout.android.config import Config
from layout.android.nodes import Shown
from layout.android.read.library import Kind
from layout.android.screen import Screen
from layout.base.geometry import Box
from layout.check.sweep import pieces


def adds_overlap(survey: LayoutSurvey, edited: Screen) -> bool:
    """Also where a check would take it to be meant, and in the layouts that include the file."""
    pairs = [(survey, edited)]
    before, after = (s.project.with_document(s.document) for s in (survey.screen, edited))
    for host in dict.fromkeys(include.document for include in survey.usage.includes):
        outer = LayoutSurvey(Screen(host, before))
        pairs.append((outer, Screen(host, after, outer.screen.window)))
    return any(_adds_overlap(*pair) for pair in pairs)


def _adds_overlap(survey: LayoutSurvey, edited: Screen) -> bool:
    gone = frozenset(name for name, node in survey.nodes.items() if node.gone)
    plain = list(survey.sweeps())
    sweeps = [*plain, *(survey.sweeps(gone) if gone else ())]
    # Text that comes at run time may be long, whatever its view is called.
    if unknown := {n for n, node in survey.nodes.items() if node.text and node.text.source is None}:
        sweeps += [plain[0].having(long=frozenset(unknown), shown=s) for s in {frozenset(), gone}]
    for sweep in sweeps:
        is_worse = partial(_is_worse, survey.screen, edited, sweep)
        if sweep.settings.has_more_text or sweep.settings.shown:
            answers = map(is_worse, [*sweep.widths[:: len(sweep.widths) // 4], sweep.widths[-1]])
        else:
            answers = map(itemgetter(1), pieces(sweep.widths, is_worse))
        if any(answers):
            return True
    return False


def _is_worse(before: Screen, after: Screen, sweep: DeviceRange, width: int) -> bool:
    device = sweep.device(width)
    if not before.used_on(device):
        return False
    new = set(_overlaps(after, device, 1))
    # What comes to mirror brings along what lies on it.
    for each in [device, device._replace(rtl=False)][: 1 + device.rtl]:
        new -= set(_overlaps(before, each, 0)) if new else new
    return bool(new)


def _overlaps(screen: Screen, device: Config, slack: int) -> Iterator[frozenset[str]]:
    views = [view for view in screen.show(device) if is_drawn(view.node)]
    inks = sorted(((_visible(view), view.node.name) for view in views), key=lambda e: e[0][1])
    for at, (upper, name) in enumerate(inks, start=1):
        for lower, other in inks[at:]:
            if lower[1] >= upper[3]:
                break
            shared = (min(upper[a + 2], lower[a + 2]) - max(upper[a], lower[a]) for a in (0, 1))
            if all(length > slack for length in shared):
                yield frozenset([name, other])


def _visible(view: Shown) -> Box:
    """What its containers do not cut off. What scrolls comes into view sooner or later."""
    box, parent = ink(view), view.parent
    while parent and parent.node.kind != Kind.SCROLL:
        outer, parent = parent.box, parent.parent
        box = (
            max(box[0], outer[0]),
            max(box[1], outer[1]),
            min(box[2], outer[2]),
            min(box[3], outer[3]),
        )
    return box
