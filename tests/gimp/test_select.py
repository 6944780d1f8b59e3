"""Selecting pieces, the subject and the sky."""

import numpy as np
import pictures
import pytest
from canvas import CORRECTIONS
from desktop import wait_for
from photos import SAMPLE
from pictures import HEIGHT, HORIZON, HOUSE, OBJECT, WIDTH
from PIL import Image
from script_fu import SchemeError, Symbol
from test_photos import STORED_AS

IN_HOUSE, IN_SKY, ON_LAWN = (128, 150), (20, 20), (20, 330)


def select(canvas, what="piece", point=None, operation=None):
    arguments = dict(zip("xy", point, strict=True)) if point else {}
    if operation:
        arguments["operation"] = Symbol("CHANNEL-OP-" + operation)
    getattr(canvas.gimp, "plug_in_photo_popup_select_" + what)(image=canvas.image, **arguments)


def selection(canvas):
    """From 0 to 1."""
    gimp, copy = canvas.gimp, canvas.duplicate()
    size = canvas.get_width(), canvas.get_height()
    layer = gimp.gimp_layer_new(copy, "mask", *size, Symbol("RGBA-IMAGE"), 100, 0)
    gimp.gimp_image_insert_layer(copy, layer, 0, 0)
    if not gimp.gimp_selection_is_empty(copy):
        gimp.gimp_drawable_edit_fill(layer, Symbol("FILL-WHITE"))
    alpha = canvas.pixels(layer)[..., 3] / 255
    gimp.gimp_image_delete(copy)
    return alpha


def box(left, top, right, bottom):
    mask = np.zeros((HEIGHT, WIDTH), bool)
    mask[top:bottom, left:right] = True
    return mask


def overlap(selected, mask):
    return ((selected > 0.5) & mask).sum() / ((selected > 0.5) | mask).sum()


def test_a_point_selects_a_thing_the_ground_or_the_sky(street):
    house, upper = box(*HOUSE), box(0, 0, WIDTH, HORIZON)
    for point, mask in {IN_HOUSE: house, IN_SKY: upper & ~house, ON_LAWN: ~upper & ~house}.items():
        select(street, point=point)
        assert overlap(selection(street), mask) > 0.95
    assert street.names() == ["Background"]
    assert not street.get_channels()
    assert "photo-popup-analysis" in street.get_parasite_list()


def test_the_subject_and_the_sky(street):
    select(street, "subject")
    house = selection(street)
    assert overlap(house, box(*HOUSE)) > 0.95
    select(street, "sky")
    sky = selection(street)
    assert overlap(sky, box(0, 0, WIDTH, HORIZON) & ~box(*HOUSE)) > 0.95
    across_the_wall = np.s_[120, 100:140]
    assert (house + sky)[across_the_wall] == pytest.approx(1, abs=0.02)
    assert ((house[across_the_wall] > 0.1) & (house[across_the_wall] < 0.9)).sum() == 2


@pytest.mark.parametrize(
    ("operation", "combine"),
    [("ADD", np.logical_or), ("INTERSECT", np.logical_and), ("SUBTRACT", np.greater)],
)
def test_operations(street, operation, combine):
    street.select_rectangle(Symbol("CHANNEL-OP-REPLACE"), 0, 0, 240, HEIGHT)
    select(street, point=IN_HOUSE, operation=operation)
    assert overlap(selection(street), combine(box(0, 0, 240, HEIGHT), box(*HOUSE))) > 0.95


@pytest.mark.parametrize("method", ["auto", "classic"])
def test_it_follows_corrections(street, method):
    street.add_picture(pictures.street_labels(), CORRECTIONS)
    street.label(method=method)
    street.fill(street.layer(CORRECTIONS), (200, 120, 260, 260), OBJECT)
    select(street, point=(230, 200))
    assert overlap(selection(street), box(200, 120, 260, 260)) > 0.95


def test_points_are_the_images_own_whatever_its_orientation_and_type(gimp, load):
    exif = Image.Exif()
    exif[0x112] = 6
    canvas = load(pictures.street().transpose(STORED_AS[6]), "turned.jpg", exif=exif, quality=95)
    canvas.convert_precision(Symbol("PRECISION-FLOAT-LINEAR"))
    canvas.resize(HEIGHT + 30, WIDTH + 50, 30, 50)
    select(canvas, point=(30 + IN_HOUSE[1], 50 + WIDTH - IN_HOUSE[0]))
    assert overlap(selection(canvas)[50:, 30:], np.rot90(box(*HOUSE))) > 0.95
    with pytest.raises(SchemeError, match="no piece at"):
        select(canvas, point=(10, 10))


def test_a_real_photo(load):
    canvas = load(Image.open(SAMPLE).resize((800, 533)))
    canvas.label_or_skip(method="network")
    select(canvas, "subject")
    subject = selection(canvas)
    assert subject[300, 150] == subject[380, 400] == subject[330, 620] == 1  # both towers
    assert subject[:20].max() == subject[-20:].max() == 0


def test_clicks_in_the_dialog_make_one_undo_step(desktop, shown):
    desktop.menu("p")
    left, top, width, _ = desktop.geometry("Select Pieces")
    desktop.focus("Select Pieces")
    zoom = 540 / HEIGHT

    def click(point, *keys):
        x, y = left + width / 2 + (point[0] - WIDTH / 2) * zoom, top + point[1] * zoom
        held = [word for key in keys for word in ("keydown", key)]
        released = [word for key in keys for word in ("keyup", key)]
        desktop.xdotool("mousemove", round(x), round(y), *held, "click", 1, *released)

    click(IN_SKY)
    click(ON_LAWN, "shift")
    click(IN_HOUSE, "shift")
    click(IN_SKY, "ctrl")
    desktop.screenshot().save(shown.folder / "picker.png")
    desktop.keys("Select Pieces", "alt+o")
    wait_for(lambda: not desktop.gimp.gimp_selection_is_empty(shown.image))
    assert overlap(selection(shown), box(*HOUSE) | box(0, HORIZON, WIDTH, HEIGHT)) > 0.95
    desktop.keys("GIMP$", "ctrl+z")
    wait_for(lambda: desktop.gimp.gimp_selection_is_empty(shown.image))
    assert "photo-popup-analysis" not in shown.get_parasite_list()
