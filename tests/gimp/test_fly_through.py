"""The fly-through, and its way out as an animation."""

import numpy as np
import pictures
import pytest
from desktop import wait_for
from PIL import Image, ImageSequence
from script_fu import SchemeError

SIZE, FRAMES = (160, 120), 12


def fly(canvas, **arguments):
    arguments = {"frames": FRAMES, "width": SIZE[0]} | arguments
    return canvas.gimp.plug_in_photo_popup_fly_through(image=canvas.image, **arguments)


def frames_of(path):
    with Image.open(path) as film:
        return [np.asarray(frame.convert("RGB"), float) for frame in ImageSequence.Iterator(film)]


def difference(a, b):
    return np.abs(a - b).mean()


@pytest.mark.parametrize("move", ["orbit", "sway", "dolly"])
def test_it_starts_at_the_photo_moves_and_comes_back(gimp, street, move):
    film, path = fly(street, move=move), street.new_path("webp")
    assert len(gimp.gimp_image_get_layers(film)) == FRAMES
    assert not street.is_dirty()
    gimp.file_webp_export(image=film, file=path, animation=True, lossless=True, minimize_size=False)
    frames = frames_of(path)
    photo = np.asarray(pictures.street().resize(SIZE, Image.Resampling.BOX), float)
    steps = [difference(frames[i - 1], frames[i]) for i in range(FRAMES)]
    assert difference(frames[0], photo) < 4
    assert max(difference(frame, photo) for frame in frames) > 2 * difference(frames[0], photo)
    assert 0 < steps[0] < 1.5 * max(steps[1:])  # from the last frame to the first


@pytest.mark.parametrize(
    ("extension", "arguments"),
    [("gif", {"as_animation": True}), ("webp", {"animation": True, "minimize_size": False})],
)
def test_gimp_exports_it_as_a_loop(gimp, street, extension, arguments):
    path = street.new_path(extension)
    getattr(gimp, f"file_{extension}_export")(image=fly(street, delay=70), file=path, **arguments)
    with Image.open(path) as film:
        film.load()
        assert (film.size, film.n_frames) == (SIZE, FRAMES)
        assert (film.info["loop"], film.info["duration"]) == (0, 70)


@pytest.mark.parametrize(
    ("arguments", "cause"), [({"move": "spin"}, "spin"), ({"frames": 999, "width": 4000}, "limit")]
)
def test_a_bad_argument_is_named(gimp, street, arguments, cause):
    with pytest.raises(SchemeError, match=cause):
        fly(street, **arguments)
    assert gimp.gimp_get_images() == [street.image]


def test_the_dialog(desktop, shown):
    gimp, before = desktop.gimp, set(desktop.gimp.gimp_get_images())
    desktop.menu("f")
    desktop.keys("Make a Fly-through", "alt+f", "ctrl+a", "5", "Tab", "alt+o")
    wait_for(lambda: desktop.find("5 layers"))
    (film,) = set(gimp.gimp_get_images()) - before
    assert gimp.gimp_image_get_width(film) == 640
    gimp.gimp_image_clean_all(film)
    desktop.keys("GIMP$", "ctrl+w")
    wait_for(lambda: film not in gimp.gimp_get_images())
