"""A rule says which views, on which devices, make what change."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from layout import Axis, Layout, Preference, revise
from layout.base.errors import InputError, blaming, first_fault
from layout.base.files import parse_json, read_bytes, write_files
from layout.base.geometry import snap
from layout.base.versions import check_format
from layout.changes import Change, Keep, Resize, Shift
from layout.changes.settings import Setting
from pbd import home
from pbd.layouts.likeness import Likeness
from pbd.layouts.traits import describe, traits

FORMAT, VERSION = "pbd-rules", 1


@dataclass(frozen=True)
class Branch:
    from_width: Annotated[float, Field(ge=0, le=1e8)]
    """In dp. It holds up to the next branch's."""
    change: Annotated[Change, Field(discriminator="change")]


@dataclass(frozen=True)
class Behaviour:
    """What a view does on one axis, at each width."""

    axis: Axis
    branches: tuple[Branch, ...]

    def __post_init__(self) -> None:
        if any(low.from_width > high.from_width for low, high in pairwise(self.branches)):
            raise ValueError("list the branches from the narrowest to the widest")

    def ranges(self) -> Iterator[tuple[Change, float, float | None]]:
        ends = [*(branch.from_width for branch in self.branches[1:]), None]
        for branch, end in zip(self.branches, ends, strict=False):
            if branch.change != Keep():
                yield branch.change, branch.from_width, end

    def at(self, width: int, density: float) -> Change:
        reached = [b.change for b in self.branches if snap(b.from_width * density) <= width]
        return reached[-1] if reached else Keep()

    def preferences(
        self, view: str, vote: float, reason: str, density: float
    ) -> Iterator[Preference]:
        for change, low, high in self.ranges():
            widths = snap(low * density), None if high is None else snap(high * density)
            yield Preference(view, self.axis, change, vote, reason, widths)

    def __str__(self) -> str:
        parts = []
        for change, low, high in self.ranges():
            limits = [f"from {low:.4g} dp"] * bool(low) + [f"below {high or 0:.4g} dp"] * bool(high)
            where = f" on screens {' and '.join(limits)} wide" if limits else ""
            parts.append(change.words(self.axis) + where)
        return ", and ".join(parts) or Keep().words(self.axis)


@dataclass(frozen=True)
class Rule:
    which: tuple[tuple[str, bool | int | str], ...]
    """The traits that a view must have."""
    behaviour: Behaviour
    unknown: tuple[tuple[int, str], ...] = ()
    """The lengths that differ from screen to screen, each as a branch and a field of its change."""

    @property
    def lengths(self) -> dict[tuple[int, str], float]:
        return {
            (place, name): value
            for place, branch in enumerate(self.behaviour.branches)
            for name, value in vars(branch.change).items()
            if name in branch.change.lengths and value is not None
        }

    def with_lengths(self, lengths: Mapping[tuple[int, str], float]) -> Rule:
        """The rule with these lengths, which are then no longer unknown."""
        branches = list(self.behaviour.branches)
        for (place, name), value in lengths.items():
            fields: dict[str, Any] = {name: value}
            branches[place] = replace(
                branches[place], change=replace(branches[place].change, **fields)
            )
        unknown = tuple(each for each in self.unknown if each not in lengths)
        return Rule(self.which, replace(self.behaviour, branches=tuple(branches)), unknown)

    def length_name(self, place: int, name: str) -> str:
        axis, change = self.behaviour.axis, self.behaviour.branches[place].change
        if isinstance(change, Resize):
            return change.dimension
        edge = axis.edges[name == "end"] + (" shift" if isinstance(change, Shift) else " margin")
        return {"most": f"maximum {axis.dimension}", "size": axis.dimension}.get(name, edge)

    @property
    def is_setting(self) -> bool:
        """True if it sets a property of parts of the tree, and so chooses among those."""
        return any(isinstance(branch.change, Setting) for branch in self.behaviour.branches)

    def parts(self, likeness: Likeness) -> list[str]:
        return [part for part, own in likeness.traits.items() if own.items() >= set(self.which)]

    def views(self, layout: Layout) -> list[str]:
        """The views of a layout that the rule covers."""
        if self.is_setting:
            likeness = Likeness(layout)
            covered = (view for part in self.parts(likeness) for view in likeness.views(part))
            return list(dict.fromkeys(covered))
        return [
            view.id
            for index, view in enumerate(layout.design.views)
            if traits(layout.scene, index).items() >= set(self.which)
        ]

    def __str__(self) -> str:
        sentence = f"{describe(self.which)}: {self.behaviour}"
        asked = " and ".join(self.length_name(*each) for each in self.unknown)
        return sentence[0].upper() + sentence[1:] + f" (asks for the {asked})" * bool(asked)


def apply(rules: Sequence[Rule], layout: Layout) -> Layout:
    """The layout with the rules applied. Where two cover one view, the later wins."""
    return revise(layout, preferences=wishes(rules, layout))


def wishes(rules: Sequence[Rule], layout: Layout) -> list[Preference]:
    if partial := next((rule for rule in rules if rule.unknown), None):
        raise InputError(f"the rule “{partial}” is partial. Use `pbd wizard RULES DESIGN`.")
    anchoring = (rule for rule in rules if not rule.is_setting)
    winners = {(v, rule.behaviour.axis): rule for rule in anchoring for v in rule.views(layout)}
    covered = [(view, rule) for (view, _), rule in winners.items()]
    if settings := [rule for rule in rules if rule.is_setting]:
        likeness = Likeness(layout)
        covered += [(part, rule) for rule in settings for part in rule.parts(likeness)]
    return [
        preference
        for view, rule in covered
        for preference in rule.behaviour.preferences(
            view, 1, f"the rule “{rule}”", layout.design.density
        )
    ]


class _File(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    format: str = FORMAT
    version: int = VERSION
    rules: list[Rule]


def path_for(name: str) -> Path:
    return home.path_for("rules", name, ".json")


def save(rules: Iterable[Rule], name: str, *, merge: bool = False) -> Path:
    """Replace the rules of this name, or merge with them: a length that differs becomes unknown."""
    path, rules = path_for(name), list(rules)
    if merge and path.exists():
        earlier = load(path)
        kept = [old for old in earlier if not any(_alike(old, rule) for rule in rules)]
        rules = [*kept, *(_generalised(rule, earlier) for rule in rules)]
    write_files({path: _File(rules=list(rules)).model_dump_json(indent=2).encode()}, private=True)
    return path


def _alike(old: Rule, new: Rule) -> bool:
    """Whether they differ in nothing but lengths."""
    if old.lengths.keys() != new.lengths.keys():
        return False
    return old.with_lengths(new.lengths) == new.with_lengths(new.lengths)


def _generalised(rule: Rule, earlier: Sequence[Rule]) -> Rule:
    for old in earlier:
        if _alike(old, rule):
            unknown = tuple(
                key
                for key, length in rule.lengths.items()
                if length != old.lengths[key] or key in old.unknown
            )
            return replace(rule, unknown=unknown)
    return rule


def saved() -> dict[str, Path]:
    return home.saved("rules", ".json")


def load(name: str | Path) -> list[Rule]:
    """Rules by their saved name, or from a file."""
    path = saved().get(str(name), Path(name))
    if not path.exists():
        raise home.unknown(str(name), list(saved()), "rules")
    with blaming(path):
        data = parse_json(read_bytes(path))
        check_format(
            data, FORMAT, VERSION, "it is not a rules file. Save one from `pbd layout fix`."
        )
        try:
            rules = _File.model_validate(data).rules
        except ValidationError as error:
            raise InputError(
                f"{first_fault(error)}. Correct it, or save the rules again."
            ) from None
        if any(set(rule.unknown) - rule.lengths.keys() for rule in rules):
            raise InputError(
                "a rule asks for a length that it does not have. Correct its `unknown`."
            )
        return rules
