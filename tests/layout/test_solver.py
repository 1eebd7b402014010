"""The solver against vectors from Google's own ConstraintLayout."""

import gzip
import json
from collections import Counter

from tests.layout.constraintlayout import Unsupported, solve

SUPPORTED = {
    *("edge", "center", "bias", "baseline", "match_constraint", "guideline", "guideline_percent"),
    *("chain", "chain_spread", "chain_spread_inside", "chain_packed", "chain_weights"),
    *("circle", "ratio", "min_max"),
}


def test_the_vocabulary_is_solved_as_android_solves_it(data):
    checked, wrong = Counter(), []
    with gzip.open(data / "layout" / "solver-golden.jsonl.gz") as lines:
        cases = [case for case in map(json.loads, lines) if set(case["tags"]) <= SUPPORTED]
    for case in cases:
        if any(name.endswith("_min") for view in case["views"] for name in view["attrs"]):
            continue
        for frame in case["frames"]:
            try:
                boxes = solve(case["views"], frame["size"])
            except Unsupported:
                break
            checked.update(case["tags"])
            # Chains and circles are solved in 32-bit floats there, and rounded only at the end.
            allowed = bool({"chain", "circle"} & set(case["tags"]))
            for view, ours, theirs in zip(case["views"], boxes, frame["boxes"], strict=True):
                error = max(abs(a - b) for a, b in zip(ours, theirs, strict=True))
                if view["kind"] != "Guideline" and error > allowed:
                    wrong.append((case["id"], case["tags"], ours, theirs))
    assert not wrong
    assert all(checked[tag] >= 3 for tag in SUPPORTED), checked
