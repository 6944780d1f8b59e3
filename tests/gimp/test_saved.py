"""Work saved in format version 1 opens as it was, in this and every later release.

version-1.xcf is the synthetic street at 160 x 120, with a guide of the user's at 10, a set horizon,
lens and camera height, one exact stroke, a cut and a fold. Never make it again.
"""

from pathlib import Path

import numpy as np
import pytest
from canvas import CORRECTIONS, LABELS
from pictures import OBJECT

CONFIDENCE = 0.694703  # in the stored analysis


@pytest.fixture
def saved(load):
    return load(Path(__file__).with_name("version-1.xcf"))


def test_it_exports_with_its_camera_stroke_and_paths(gimp, saved):
    model = saved.export()
    assert "Warning" not in gimp.messages()
    assert model.horizon == pytest.approx((56 / 120, 60 / 120), abs=1e-4)
    assert (model.field_of_view, model.camera_height) == pytest.approx((70, 2.5))
    assert model.nearest[1, 0] < 0  # the stroke, on the left
    saved.remove_path(saved.get_path_by_name("Pop-up cuts"))
    assert len(saved.export().objects) < len(model.objects)


def test_labelling_takes_it_up_again(gimp, saved):
    names = saved.names()
    saved.drag_guide(58, 50)
    labels, *results = saved.label()
    assert "Warning" not in gimp.messages()
    assert results == pytest.approx([48, 52, CONFIDENCE], abs=1e-5)
    assert (saved.names(), saved.guides(), labels) == (names, [10, 50], saved.layer(LABELS))
    painted = saved.pixels(saved.layer(CORRECTIONS))[..., 3] > 0
    assert painted.sum() == 20 * 30
    assert np.array_equal(
        (saved.label_colours() == OBJECT).all(axis=2)[75:, :35], painted[75:, :35]
    )
