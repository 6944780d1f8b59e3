"""The lens from EXIF, through the edits that outdate it."""

import math

import pictures
import pytest
from canvas import Canvas
from PIL import Image
from script_fu import Gimp

MAKE, EXIF_FOLDER, EQUIVALENT = 0x010F, 0x8769, 0xA405
FOCAL_PIXELS = 36 * 600 / math.hypot(36, 24)  # a 36 mm lens, in the 480 x 360 street


def across(width):
    return pytest.approx(math.degrees(2 * math.atan(width / 2 / FOCAL_PIXELS)), abs=0.1)


def tags():
    exif = Image.Exif()
    exif.get_ifd(EXIF_FOLDER)[EQUIVALENT] = 36
    exif[MAKE] = "Private Camera Works"
    return exif


@pytest.fixture
def photo(load):
    return load(pictures.street(), "photo.jpg", exif=tags())


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    """Images that know their files, as after File > Open."""
    folder = tmp_path_factory.mktemp("opened")
    for name in ("scaled", "trimmed", "cropped"):
        pictures.street().save(folder / f"{name}.jpg", exif=tags())
    gimp = Gimp(folder, arguments=folder.glob("*.jpg"))
    canvases = [Canvas(gimp, image, folder) for image in gimp.gimp_get_images()]
    yield {c.get_imported_file().rpartition("/")[2].removesuffix(".jpg"): c for c in canvases}
    gimp.close()


def test_the_lens_comes_from_exif_which_stays_private(photo):
    model = photo.export()
    assert model.field_of_view == across(480)
    assert b"Private" not in model.bytes
    assert b"Exif" not in model.bytes


def test_edits_after_labelling_correct_the_lens(photo):
    photo.label()
    photo.crop(240, 180, 120, 90)
    photo.scale(480, 360)
    assert photo.export().field_of_view == across(240)
    photo.label()
    assert photo.reopened().export().field_of_view == across(240)


def test_a_crop_that_keeps_the_pixels_corrects_the_lens(photo):
    photo.resize(240, 180, -120, -90)
    assert photo.export().field_of_view == across(240)


def test_an_odd_shape_discredits_the_lens(photo):
    photo.crop(400, 360, 40, 0)
    assert photo.export().field_of_view != across(400 * 600 / math.hypot(400, 360))


def test_scaling_keeps_the_lens(opened):
    opened["scaled"].scale(240, 180)
    assert opened["scaled"].export().field_of_view == across(480)


def test_trimming_one_side_corrects_the_lens(opened):
    opened["trimmed"].crop(300, 360, 90, 0)
    assert opened["trimmed"].export().field_of_view == across(300)


def test_a_crop_to_the_same_shape_discredits_the_lens(opened):
    opened["cropped"].crop(240, 180, 20, 120)
    assert opened["cropped"].export().field_of_view != across(480)
