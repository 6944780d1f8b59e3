"""The editor, worked by mouse and keyboard beside GIMP's own canvas."""

import time

import numpy as np
import pictures
import pytest
from canvas import CORRECTIONS, LABELS
from desktop import wait_for
from editor_window import TITLE, EditorWindow
from pictures import BRICK, GROUND, HEIGHT, HOUSE, OBJECT, SKY, VERTICAL, Model

USER_COLOUR = [10, 20, 30]
LAWN = (60, 300)
PHOTO_VIEW_HEIGHT = 355  # pixels


class Session:
    """The street in GIMP's window at full size, with its editor open."""

    def __init__(self, desktop, canvas):
        self.desktop, self.canvas, self.gimp = desktop, canvas, desktop.gimp
        self.gimp.gimp_context_set_foreground(tuple(USER_COLOUR))
        self.editor = EditorWindow(desktop)
        self.corner = wait_for(self.find_canvas)

    def find_canvas(self):
        """By the house, under its half-opaque label, to within a few pixels."""
        tinted = np.add(BRICK, VERTICAL) / 2
        bricks = (abs(np.asarray(self.desktop.screenshot()) - tinted) < 3).all(axis=2)
        rows = np.flatnonzero(bricks.sum(axis=1) > 200)
        return len(rows) and (bricks[rows[0]].argmax() - HOUSE[0], rows[0] - HOUSE[1])

    def drag(self, tool, *points):
        self.desktop.keys("GIMP$", tool)
        self.desktop.drag(*[(self.corner[0] + x, self.corner[1] + y) for x, y in points])

    def paint(self, x, y):
        self.drag("n", (x - 15, y), (x, y), (x + 15, y))

    def undo(self):
        self.desktop.keys("GIMP$", "ctrl+z")

    def colour_at(self, x, y, name=LABELS):
        return tuple(self.gimp.gimp_drawable_get_pixel(self.canvas.layer(name), x, y)[:3])

    def wait_for_label(self, point, colour):
        wait_for(lambda: self.colour_at(*point) == colour)

    def path_height(self):
        """Of the middle of the horizon's path; None in the instant that it is replaced."""
        path = self.canvas.get_path_by_name("Pop-up horizon")
        try:
            (stroke,) = self.gimp.gimp_path_get_strokes(path)
            points = self.gimp.gimp_path_stroke_get_points(path, stroke)[1]
        except ValueError:
            return None
        return (points[1] + points[-1]) / 2

    def export(self, path):
        self.editor.keys("alt+e")
        self.desktop.choose_file("Export the Model", path)
        self.desktop.keys("as glTF", "alt+e")
        wait_for(path.with_suffix(".glb").exists)
        return Model(path.with_suffix(".glb"))

    def check_alive(self):
        """A brush still works, and its stroke reaches the labels."""
        self.gimp.gimp_context_set_foreground(SKY)

        def pick_object():
            """Perhaps again: a busy GIMP takes the focus for a new image long after showing it."""
            self.editor.keys("alt+o")
            time.sleep(0.5)
            return self.gimp.gimp_context_get_foreground()[:3] == list(OBJECT)

        wait_for(pick_object)
        self.canvas.fill(self.canvas.get_selected_layers()[0], (20, 20, 40, 40), OBJECT)
        self.wait_for_label((30, 30), OBJECT)


@pytest.fixture
def session(desktop, shown):
    session = Session(desktop, shown)
    yield session
    desktop.screenshot().save(shown.folder / "editor.png")
    session.editor.close()


def test_paint_drag_the_guide_undo_and_export(session, tmp_path):
    canvas, editor = session.canvas, session.editor
    first_view, automatic = editor.view(), canvas.guides()[0]
    assert session.colour_at(*LAWN) == GROUND

    editor.keys("alt+r")  # or a stroke would take the whole featureless lawn
    editor.keys("alt+o")
    session.paint(*LAWN)
    session.wait_for_label(LAWN, OBJECT)
    wait_for(lambda: editor.view() != first_view)

    session.drag("m", (430, automatic), (430, 150), (430, 140))
    wait_for(lambda: canvas.guides() == [pytest.approx(140, abs=5)])
    (dragged,) = canvas.guides()
    wait_for(lambda: session.path_height() == pytest.approx(dragged))

    editor.keys("alt+s")
    session.paint(420, 300)
    session.wait_for_label((420, 300), SKY)
    session.undo()
    session.wait_for_label((420, 300), GROUND)

    model = session.export(tmp_path / "model")
    assert sum(model.horizon) / 2 == pytest.approx(dragged / HEIGHT, abs=1e-4)
    assert model.nearest[1, 2] > -5  # the painted object; the house is 8 m away
    assert model.bytes == canvas.export(sky="sky" in model.nodes).bytes

    # The live updates have left nothing of their own in the history.
    session.undo()
    wait_for(lambda: session.path_height() == pytest.approx(automatic, abs=1))
    session.undo()
    session.wait_for_label(LAWN, GROUND)
    wait_for(lambda: editor.view() == first_view)
    assert canvas.guides() == [automatic]
    session.desktop.keys("GIMP$", "ctrl+y")
    session.wait_for_label(LAWN, OBJECT)


def test_missing_the_guide_does_not_move_the_labels(session):
    session.drag("m", (430, 300), (430, 280), (430, 260))
    session.check_alive()
    assert session.gimp.gimp_drawable_get_offsets(session.canvas.layer(LABELS)) == [0, 0]


def test_closing_gives_back_the_colour_and_the_layer(session):
    gimp, canvas = session.gimp, session.canvas
    session.editor.keys("alt+g")
    wait_for(lambda: gimp.gimp_context_get_foreground()[:3] == list(GROUND))
    assert canvas.get_selected_layers() == [canvas.layer(CORRECTIONS)]
    session.editor.close()
    wait_for(lambda: canvas.get_selected_layers() == [canvas.photo])
    assert gimp.gimp_context_get_foreground()[:3] == USER_COLOUR


def test_closing_keeps_the_overlay_out_of_the_photo_until_it_opens_again(session):
    canvas = session.canvas
    session.paint(*LAWN)
    session.wait_for_label(LAWN, VERTICAL)
    session.editor.close()
    wait_for(lambda: canvas.get_selected_layers() == [canvas.photo])
    assert np.array_equal(canvas.saved("png").convert("RGB"), pictures.street())
    session.editor = EditorWindow(session.desktop)
    assert all(session.gimp.gimp_item_get_visible(layer) for layer in canvas.get_layers())


def test_it_says_why_a_faint_stroke_does_nothing(session):
    gimp, canvas, editor = session.gimp, session.canvas, session.editor

    def paint(opacity, y):
        gimp.gimp_context_push()
        gimp.gimp_context_set_foreground(SKY)
        gimp.gimp_context_set_opacity(opacity)
        gimp.gimp_paintbrush_default(canvas.layer(CORRECTIONS), [40.0, y, 90.0, y])
        gimp.gimp_context_pop()

    paint(100, 300.0)
    session.wait_for_label(LAWN, SKY)
    editor.view()
    assert not editor.messages("half opaque")
    paint(40, 240.0)
    wait_for(lambda: editor.messages("half opaque"))


def test_export_leaves_gimps_own_export_commands_alone(session, tmp_path):
    canvas = session.canvas
    targets = canvas.get_imported_file(), canvas.get_exported_file()
    session.export(tmp_path / "model")
    wait_for(lambda: session.editor.messages("Exported"))
    assert (canvas.get_imported_file(), canvas.get_exported_file()) == targets


def test_it_outlives_the_labels_layer_going_while_that_is_written(session):
    gimp, canvas = session.gimp, session.canvas
    canvas.scale(2400, 1800)
    wait_for(session.editor.label_updates)
    session.editor.view()
    # Until some of the new labels have arrived and some have not. One request keeps it quick.
    labels, corner = canvas.layer(LABELS), (2399, 1799)
    canvas.fill(canvas.layer(CORRECTIONS), (0, 0, 2400, 1800), OBJECT)
    gimp.eval(f"""(let wait ()
        (if (not (= (car (gimp-drawable-get-pixel {labels} 0 0)) {OBJECT[0]})) (wait)))
        (define last (gimp-drawable-get-pixel {labels} {corner[0]} {corner[1]}))
        (gimp-image-remove-layer {canvas.image} {labels})""")
    assert tuple(gimp.eval("last")[:3]) != OBJECT
    canvas.fill(canvas.layer(CORRECTIONS), (0, 0, 2400, 1800), None)
    session.check_alive()


def test_the_camera_is_typed_saved_and_made_automatic_again(session):
    canvas, editor = session.canvas, session.editor
    automatic = canvas.export().horizon
    for mnemonic, number in (("p", -10), ("t", 3), ("f", 75), ("h", 2.5)):
        editor.enter(mnemonic, number)
    wait_for(lambda: canvas.export().camera_height == 2.5)
    reopened = canvas.reopened()
    model = reopened.export()
    reopened.delete()
    assert (model.field_of_view, model.camera_height) == pytest.approx((75, 2.5))
    fall = np.tan(np.radians(3)) * model.aspect / 2
    assert model.horizon == pytest.approx((-0.1 - fall, -0.1 + fall), abs=1e-3)
    editor.keys("alt+a")
    wait_for(lambda: canvas.export().horizon == automatic)


def test_the_switch_stops_strokes_from_spreading(session):
    canvas = session.canvas
    expected = canvas.label_colours().copy()
    expected[290:310, 40:80] = VERTICAL
    session.editor.keys("alt+r")
    canvas.fill(canvas.layer(CORRECTIONS), (40, 290, 80, 310), VERTICAL)
    wait_for(lambda: (canvas.label_colours() == expected).all())


def test_the_preview_moves_and_comes_back(session):
    desktop, editor = session.desktop, session.editor
    editor.keys("alt+w")
    home = editor.view()
    middle, aside = editor.point(300, 150), editor.point(360, 170)
    moves = [
        lambda: desktop.drag(middle, aside),
        lambda: desktop.drag(middle, aside, button=3),
        lambda: desktop.xdotool("mousemove", *middle, "click", 4),
        *(lambda key=key: editor.keys(key) for key in ("Left", "shift+Up", "minus", "w")),
    ]
    views = [home]
    for move in moves:
        move()
        views.append(wait_for(lambda: (view := editor.view()) not in views and view))
    editor.keys("Home")
    wait_for(lambda: editor.view() == home)


def test_fitted_lines_become_paths_that_give_the_same_model(session):
    canvas, editor = session.canvas, session.editor
    fitted = canvas.export()
    editor.keys("alt+n", "alt+k")
    wait_for(lambda: "Pop-up folds" in canvas.names())
    assert canvas.export().nearest == pytest.approx(fitted.nearest, rel=0.03, abs=0.1)
    editor.keys("alt+b")
    wait_for(lambda: "Pop-up folds" not in canvas.names())


def test_a_cut_drawn_in_the_window_splits_the_house(session):
    canvas, editor = session.canvas, session.editor
    whole = canvas.export()
    editor.keys("alt+n", "alt+u")
    session.desktop.drag(editor.point(298, 30), editor.point(298, 150), editor.point(298, 250))
    wait_for(lambda: "Pop-up cuts" in canvas.names())
    assert len(canvas.export().objects) > len(whole.objects)


def test_the_horizon_is_dragged_in_the_window(session):
    canvas, editor = session.canvas, session.editor
    editor.enter("p", 50)
    editor.enter("t", 0)
    editor.keys("alt+n")
    editor.view()
    middle = PHOTO_VIEW_HEIGHT // 2
    session.desktop.drag(*(editor.point(298, middle - up) for up in (0, 20, 40)))
    expected = HEIGHT * (0.5 - 40 / PHOTO_VIEW_HEIGHT)
    wait_for(lambda: canvas.guides() == [pytest.approx(expected, abs=4)])


def test_the_depth_button_and_the_brush_after_it(session):
    gimp, canvas = session.gimp, session.canvas
    session.editor.keys("alt+l")
    session.desktop.keys("Depth Layer", "alt+o")
    wait_for(lambda: "Pop-up depth" in canvas.names())
    session.check_alive()
    assert not gimp.gimp_item_get_visible(canvas.layer("Pop-up depth"))


def test_the_guide_follows_an_edited_path(session):
    session.canvas.draw_path("Pop-up horizon", (0, 100), (480, 120))
    wait_for(lambda: session.canvas.guides() == [110])


def test_it_outlives_whatever_is_done_to_the_image(session):
    gimp, canvas = session.gimp, session.canvas
    session.paint(*LAWN)
    session.wait_for_label(LAWN, VERTICAL)
    edits = [
        lambda: canvas.remove_layer(canvas.layer(LABELS)),
        lambda: canvas.insert_layer(gimp.gimp_layer_copy(canvas.layer(CORRECTIONS)), 0, 0),
        lambda: canvas.insert_layer(gimp.gimp_layer_copy(canvas.layer(LABELS)), 0, 2),
        lambda: canvas.fill(canvas.photo, (300, 20, 400, 60), (255, 255, 255)),
        lambda: canvas.crop(400, 340, 0, 0),
        lambda: canvas.scale(410, 350),
    ]
    for edit in edits:
        canvas.fill(canvas.get_selected_layers()[0], (10, 10, 50, 50), SKY)
        session.wait_for_label((30, 30), SKY)
        edit()
        time.sleep(0.3)
        session.check_alive()
        assert session.colour_at(*LAWN) == VERTICAL


def test_undo_past_the_start(session):
    session.undo()
    wait_for(lambda: session.canvas.names() == ["Background"])
    time.sleep(1.2)
    assert session.canvas.names() == ["Background"]
    session.check_alive()


def test_a_second_call_raises_the_first_window(session):
    desktop = session.desktop
    desktop.menu("m")
    wait_for(lambda: desktop.xdotool("getactivewindow").strip() == session.editor.window)
    assert len(desktop.xdotool("search", "--onlyvisible", "--name", TITLE).split()) == 1
    session.check_alive()


def test_it_closes_with_the_image(session):
    session.gimp.gimp_display_delete(session.canvas.display)
    wait_for(lambda: not session.editor.is_open())
    wait_for(lambda: session.gimp.gimp_context_get_foreground()[:3] == USER_COLOUR)
