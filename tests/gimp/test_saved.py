"""What was stored in format version 1 opens as it was, in this and every later release.

Commit 5954e68, or one before it, wrote all that is in version-1/. Never make it again.

street.xcf    the street at 160 x 120, with a guide of the user's at 10, a set horizon, lens and
              camera height, one exact stroke, a cut and a fold
cropped.xcf   the same with a 36 mm lens in its EXIF, labelled and then cropped to its middle half
*.model       small ones, which have learned that blue is ground and brown is sky
models/       the folder procedure's output for photos/, whose files were dated PHOTO_TIME
"""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from canvas import CORRECTIONS, LABELS
from card import Card
from pictures import GROUND, OBJECT, SKY
from PIL import Image

STORED = Path(__file__).with_name("version-1")
PHOTO_TIME = 1e9


@pytest.fixture
def saved(load):
    return load(STORED / "street.xcf")


def test_it_exports_with_its_camera_stroke_and_paths(gimp, saved):
    model = saved.export()
    assert "Warning" not in gimp.messages()
    assert model.horizon == pytest.approx((56 / 120, 60 / 120), abs=1e-4)
    assert (model.field_of_view, model.camera_height) == pytest.approx((70, 2.5))
    assert model.nearest[1, 0] < 0  # the stroke, on the left
    saved.remove_path(saved.get_path_by_name("Pop-up cuts"))
    assert len(saved.export().objects) < len(model.objects)


def test_labelling_takes_it_up_again(gimp, saved):
    names = [*saved.names(), "Pop-up anchor"]
    saved.drag_guide(58, 50)
    labels, *horizon, _ = saved.label()
    assert "Warning" not in gimp.messages()
    assert horizon == pytest.approx([48, 52], abs=1e-5)
    assert (saved.names(), saved.guides(), labels) == (names, [10, 50], saved.layer(LABELS))
    painted = saved.pixels(saved.layer(CORRECTIONS))[..., 3] > 0
    assert painted.sum() == 20 * 30
    assert np.array_equal(
        (saved.label_colours() == OBJECT).all(axis=2)[75:, :35], painted[75:, :35]
    )


def test_a_cropped_one_keeps_its_lens(gimp, load):
    cropped = load(STORED / "cropped.xcf")
    assert cropped.export().field_of_view == pytest.approx(27.03, abs=0.01)
    labels, *_ = cropped.label()
    assert gimp.gimp_drawable_get_width(labels) == cropped.get_width()
    assert cropped.reopened().export().field_of_view == pytest.approx(27.03, abs=0.01)


@pytest.mark.parametrize("method", ["classic", "network"])
def test_a_trained_model_labels_as_it_learned(load, method):
    picture = Image.new("RGB", (96, 72), "#803010")
    picture.paste("#3050e0", (0, 0, 96, 24))
    picture.paste("#f0f0f0", (20, 10, 70, 50))
    canvas = load(picture)
    canvas.label_or_skip(model=STORED / f"{method}.model")
    colours = canvas.label_colours()
    assert (tuple(colours[4, 48]), tuple(colours[66, 48])) == (GROUND, SKY)


def test_a_folder_goes_on_from_its_records(gimp, tmp_path):
    for name in ("photos", "models"):
        shutil.copytree(STORED / name, tmp_path / name, copy_function=shutil.copy)
    card = Card(gimp, tmp_path / "photos", tmp_path / "models")
    for photo in card.photos.iterdir():
        os.utime(photo, (PHOTO_TIME, PHOTO_TIME))
    report = card.report
    assert card.written_by(lambda: card.run(max_texture_size=16, sky=False, fill=False)) == set()
    assert card.report == report
    # Its models are known for the plug-in's own, and keep their names.
    (card.photos / "a.jpg").unlink()
    assert card.written_by(card.run) == {"a.png.glb"}
