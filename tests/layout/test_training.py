import json

import layout
from layout import trained
from layout.synthesis.prior import attention
from tests.conftest import unavailable
from tests.designs import TABLET, design


def test_training_on_ones_own_layouts_is_seeded_and_changes_the_prior(tmp_path, monkeypatch, pbd):
    try:
        import torch  # noqa: F401
    except ImportError:
        unavailable("the train extra is not installed")
    # In this house style, a label at the top left keeps to the bottom right.
    lines = []
    for n in range(96):
        frames = [
            {
                "size": [360 + grow, 640 + grow],
                "boxes": [[16 + grow, n + grow, 80 + n + grow, n + 24 + grow]],
            }
            for grow in (0, 100)
        ]
        pinned = {"layout_constraintRight_toRightOf": "parent"}
        lines.append(json.dumps({"frames": frames, "constraints": [pinned]}))
    (tmp_path / "own.jsonl").write_text("\n".join(lines))
    for folder in "ab":
        run = pbd(
            "layout",
            "train",
            tmp_path / "own.jsonl",
            "-o",
            tmp_path / folder,
            "--members=1",
            "--epochs=8",
        )
        assert run.exit_code == 0, run.output
    for name in ("attention.onnx", "anchors.json"):
        assert (tmp_path / "a" / name).read_bytes() == (tmp_path / "b" / name).read_bytes()

    label = design(("label", (16, 24, 120, 48)))
    assert layout.synthesize(label).boxes(*TABLET)["label"][1] == 24
    monkeypatch.setenv("PBD_MODELS", str(tmp_path / "a"))
    assert layout.synthesize(label, devices=[]).boxes(*TABLET)["label"][1] == 24 + 640


def test_the_shipped_model_is_small():
    assert (trained.SHIPPED / attention.FILE).stat().st_size < 2_000_000
