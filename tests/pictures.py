"""Screenshots and sketches whose contents are known."""

import io
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from layout.read.image.detection import Detection
from layout.read.image.pipeline import Source

TRACES = Path(__file__).parent.parent / "traces"


def encoded(image, form="png", **options):
    stream = io.BytesIO()
    image.save(stream, form, **options)
    return stream.getvalue()


def settings_list():
    """Five rows of an icon, a caption and a switch, under a title. The switches are not found."""
    image = Image.new("RGB", (360, 400), "white")
    draw = ImageDraw.Draw(image)
    draw.text((16, 12), "Settings", "black", font_size=28)
    found = [Detection((16, 16, 124, 46), "Text", 0.9)]
    for row, words in enumerate(["Wi-Fi", "Bluetooth", "Sound", "Display", "Battery"]):
        y = 70 + 60 * row
        draw.regular_polygon((28, y + 12, 12), 3 + row, fill="#333333")
        draw.text((60, y + 2), words, "#333333", font_size=16)
        draw.rounded_rectangle((300, y, 343, y + 23), 12, "#2f6fed")
        draw.ellipse((322, y + 2, 341, y + 21), "white")
        found.append(Detection((16, y, 40, y + 24), "Image", 0.8))
        found.append(Detection((60, y + 4, 68 + 7 * len(words), y + 20), "Text", 0.9))
    return Source(np.asarray(image)), found
