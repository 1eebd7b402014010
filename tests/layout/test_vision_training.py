import numpy as np
import pytest

from layout import InputError, trained
from layout.read.image import boxes, plates
from tests.conftest import unavailable


@pytest.fixture(autouse=True)
def _tools():
    try:
        import torch  # noqa: F401

        from layout.training.vision.fonts import check_fonts

        check_fonts()
    except (ImportError, InputError) as error:
        unavailable(f"training needs more: {error}")


def test_the_loss_tells_a_caption_from_the_button_around_it():
    import torch

    from layout.read.image import grid
    from layout.training.vision.loss import detection_loss

    truth = torch.tensor([[[10, 20, 90, 50, 0], [30, 31, 70, 37, 1], [-1] * 5]], dtype=torch.float)
    centres = torch.tensor(grid.cells(64, 96)[0])
    logits = torch.full((1, len(centres), 2), -4.0, requires_grad=True)
    edges = torch.full((1, len(centres), 4, 4), 8.0, requires_grad=True)
    optimiser = torch.optim.Adam([logits, edges], 0.5)
    for _ in range(200):
        optimiser.zero_grad()
        detection_loss(logits, edges, truth, torch.tensor([2, 0]), (64, 96)).backward()
        optimiser.step()
    for label, plane in enumerate([2, 0]):
        cell = logits[0, :, label].argmax()
        reach = edges[0, cell, plane].detach()
        found = torch.cat([centres[cell] - reach[:2], centres[cell] + reach[2:]])
        assert boxes.iou(found, truth[0, label, :4])[0, 0] > 0.8
        assert logits[0, cell, label] > 0


def test_synthetic_labels_lie_on_what_was_drawn():
    from layout.training.vision.mockups import mockup
    from layout.training.vision.sketches import Sketches

    chance = np.random.default_rng(0)
    truth, pixels = next(Sketches([], 4)(chance))
    samples = [(ink, rows[rows[:, 4] >= 0, :4]) for ink, rows in zip(pixels, truth, strict=True)]
    samples += [mockup(chance, [], phone=phone)[:2] for phone in (True, False)]
    drawn = [
        np.ptp(picture[top:bottom, left:right], axis=(0, 1)).max() > 8
        for picture, edges in samples
        for left, top, right, bottom in edges.astype(int)
        if min(right - left, bottom - top) > 6
    ]
    assert len(drawn) > 30
    assert np.mean(drawn) > 0.95


def test_a_second_photograph_of_a_drawing_is_a_near_duplicate(data):
    from layout.read.image.classes import SKETCH_CLASSES
    from layout.training.vision import samples, sketches

    photos = samples.read([data / "vision/sketches/train.json"], list(SKETCH_CLASSES))
    first, other = photos[0][0], next(each for each, group in photos if group != photos[0][1])
    darker = first._replace(pixels=(first.pixels * 0.7).astype(np.uint8))
    assert sketches.distinct([sketches.inked(each) for each in (first, darker, other)]) == [0, 2]


def test_the_shipped_detector_can_be_taken_back_into_torch():
    import torch

    from layout.training.vision.export import weights_of
    from layout.training.vision.network import Detector

    model = Detector(10).eval()
    model.load_exported(trained.load("sketches.onnx", weights_of))
    pixels = torch.rand(1, 3, 64, 96, generator=torch.Generator().manual_seed(0)) * 255
    logits, _ = trained.run("sketches.onnx", {"pixels": pixels.numpy()})
    assert model(pixels)[0].detach().numpy() == pytest.approx(logits, abs=0.05)


def test_a_trained_model_takes_the_place_of_the_shipped_one(tmp_path, monkeypatch):
    from click.testing import CliRunner

    from tui.commands.vision import group

    patches = np.zeros((4, 3, plates.CORNER, plates.CORNER), np.float32)
    (shipped,) = trained.run("corner.onnx", {"patches": patches})
    words = ["train", "corner", "-o", str(tmp_path), "--minutes", "0.005"]
    assert CliRunner().invoke(group, words, catch_exceptions=False).exit_code == 0
    monkeypatch.setenv("PBD_MODELS", str(tmp_path))
    (own,) = trained.run("corner.onnx", {"patches": patches})
    assert own.shape == shipped.shape
    assert not np.allclose(own, shipped)
