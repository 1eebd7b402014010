"""Which of the things that are out of place on a page are faults, and which have one cause."""

from __future__ import annotations

from collections import defaultdict
from typing import get_args

from layout.check.pages.sweep import Fault, Kind, Sweep


def unintended(sweep: Sweep) -> list[Fault]:
    """An overlap or an overhang is by design if it is there at every width at which it shows.

    What is fixed to the screen covers the page by design. Of one cause, only the outermost is kept.
    """
    sights = [sweep.at(width) for width in sweep.sampled]
    seen: dict[Fault, set[int]] = defaultdict(set)
    for place, width in enumerate(sweep.sampled):
        for fault in sweep.noticeable(width):
            seen[fault].add(place)

    def is_sometimes_sound(fault: Fault) -> bool:
        sound = (sight for place, sight in enumerate(sights) if place not in seen[fault])
        return any(all(sight.shown[thing] == "1" for thing in fault.things) for sight in sound)

    real = {
        fault: places
        for fault, places in seen.items()
        if fault.kind == "widens" or (fault.kind != "covers" and is_sometimes_sound(fault))
    }

    def explained(fault: Fault) -> set[int]:
        """The widths at which it only follows from a fault further out, or from a graver one."""
        outer = [fault.thing, *sweep.ancestors(fault.thing)]
        others = [fault.other, *sweep.ancestors(fault.other)]
        causes = [Fault(kind, thing, -1) for kind in ("widens", "cut") for thing in outer]
        if fault.kind == "overlap":
            causes = [Fault("overlap", *sorted((a, b))) for a in outer for b in others]
            causes = [cause for cause in causes if cause in seen]
        elif fault.kind == "cut":
            causes = [
                cause for cause in causes if cause.thing != fault.thing or cause.kind != "cut"
            ]
        elif fault.kind == "widens":
            causes = [cause for cause in causes if cause.kind == "widens"]
        else:
            causes = [cause for cause in causes if cause in real]
        return {place for cause in causes if cause != fault for place in seen.get(cause, ())}

    return [fault for fault, places in real.items() if places - explained(fault)]


def alike(sweep: Sweep, faults: list[Fault]) -> list[list[Fault]]:
    """The same fault in like elements, such as the cards of a list, is one finding."""
    groups: dict[object, list[Fault]] = defaultdict(list)
    for fault in sorted(faults, key=lambda each: (get_args(Kind).index(each.kind), each)):
        things = [sweep.things[each] for each in fault.things]
        looks = ((t.tag, *(t.classes or [t.id]), bool(t.words)) for t in things)
        groups[fault.kind, *looks].append(fault)
    return list(groups.values())
