"""Files of recordings, as demonstrations of a macro."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import ValidationError

from pbd.base import InputError, blaming, first_fault, read_bytes
from pbd.exchange import chrome_reader, selenium_reader
from pbd.exchange.flow import Flow, Omission, Playback
from pbd.macros.macro import Macro

MAX_ACTIONS = 1000
_NEITHER = "it is neither a Chrome Recorder flow nor a Selenium IDE project"


def read_flows(path: Path, tests: Sequence[str] = ()) -> list[Flow]:
    """Of a Selenium IDE project: the named tests, or else the first and those that are like it."""
    with blaming(path):
        data = _json(read_bytes(path))
        if not isinstance(data, dict) or not data.keys() & {"steps", "tests"}:
            raise InputError(f"{_NEITHER}. Export it as JSON, or save it as .side.")
        try:
            if "steps" in data:
                flows = [chrome_reader.read(data)]
            else:
                flows = _chosen(selenium_reader.read(data), tests)
        except ValidationError as error:
            raise InputError(f"{first_fault(error)}. Export the recording again.") from None
        if not flows or not all(flow.actions for flow in flows):
            raise InputError("none of its steps is one that a macro can do. Record it in pbd.")
        if any(len(flow.actions) > MAX_ACTIONS for flow in flows):
            raise InputError(f"a recording may have {MAX_ACTIONS:,} steps. Split it up.")
        return flows


def _json(data: bytes) -> object:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not JSON ({error}). Export the recording again.") from None


def _chosen(flows: list[Flow], names: Sequence[str]) -> list[Flow]:
    titles = [flow.title for flow in flows]
    if unknown := next((name for name in names if name not in titles), None):
        raise InputError(f"it has no test “{unknown}”. Give one of: {', '.join(titles)}.")
    if names:
        return [flow for flow in flows if flow.title in names]
    usable = [flow for flow in flows if flow.actions]
    if not usable:
        return []
    # A test that others call with their own values is incomplete without them.
    first = next((f for f in usable if not any("${" in o.why for o in f.omissions)), usable[0])
    alike = [flow for flow in usable if _outline(flow) == _outline(first)]
    why = "it is a different job. Import it into another macro, with --test"
    first.omissions += [Omission("a test", f"“{f.title}”", why) for f in flows if f not in alike]
    return alike


def _outline(flow: Flow) -> list[object]:
    """What it does, apart from its values."""
    return [flow.url, *((a.verb, flow.controls[a.key].title) for a in flow.actions)]


def teach(macro: Macro, flow: Flow, inputs: Mapping[str, object] = {}, url: str = "") -> None:
    """`url` is where a flow starts that does not say."""
    known = macro.history.address
    if known and known.get("surface") != "browser":
        raise InputError(f"{macro.name} is not a browser's macro. Choose another name.")
    if not (start := flow.url or url or known.get("url")):
        why = "the recording does not say. Import it with --browser URL, or it starts blank"
        flow.omissions.append(Omission("the first page", "navigate", why))
        start = "about:blank"
    playback = Playback(flow, start)
    with macro.record(playback, {**flow.inputs, **inputs}):
        for action in flow.actions:
            playback.perform(action)
