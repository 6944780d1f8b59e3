"""The editor, in GIMP's window under Xvfb, with the Pencil and a real pointer."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from canvas import Canvas
from desktop import Desktop, wait_for
from editor_window import EditorWindow
from PIL import Image

from bench import report

SMALL = {2: (1732, 1155)}  # one more size, by MP
TARGETS = {2: 0.15, 24: 0.3}  # seconds from mouse-up, by MP
CANVAS_MIDDLE = (455, 335)  # on the screen
VIEW_SIZE = (800, 600)
DRAG_SECONDS = 2
FRAME_TARGET = 1000 / 30  # ms


def wait_for_preview(editor, released):
    """Seconds from then to the first picture of a result that came later."""
    result = wait_for(lambda: max(editor.results()) > released and max(editor.results()))
    return wait_for(lambda: min((t for t in editor.previews() if t > result), default=0)) - released


def drag(desktop, points, pause):
    """The times of the press and of the release. The pointer moves until the button comes up."""
    moves = [word for point in points for word in ("sleep", pause, "mousemove", *point)]
    desktop.xdotool("mousemove", *points[0], "sleep", 0.1)
    pressed = time.monotonic()
    desktop.xdotool("mousedown", 1, *moves, "mouseup", 1)
    return pressed, time.monotonic()


def paint(desktop, editor, label):
    """Always in the same place. Returns when the button came up."""
    x, y = CANVAS_MIDDLE[0] - 90, CANVAS_MIDDLE[1] + 90
    editor.press(label)
    desktop.keys("GIMP$", "n")
    return drag(desktop, [(x + 2 * step, y) for step in range(20)], 0.01)[1]


def time_stroke(desktop, editor, number):
    """Seconds to the labels and to the preview. Each stroke covers the last, to change them."""
    released = paint(desktop, editor, "object" if number % 2 else "sky")
    labelled = wait_for(
        lambda: max([0, *editor.label_updates()]) > released and editor.label_updates()[-1]
    )
    return labelled - released, wait_for_preview(editor, labelled) + labelled - released


def time_frames(desktop, editor, start, way):
    """Milliseconds a frame, while the pointer goes to and fro faster than frames can follow, and
    when it was let go."""
    reaches = (min(step % 200, -step % 200) for step in range(DRAG_SECONDS * 200 + 20))
    points = [(start[0] + way[0] * reach, start[1] + way[1] * reach) for reach in reaches]
    pressed, released = drag(desktop, points, 0.005)
    frames = sum(pressed < t < released for t in editor.previews())
    return 1000 * (released - pressed) / frames, released


def resize_view(desktop, editor):
    """The two views share the window's width."""
    desktop.xdotool("windowmove", editor.window, 200, 0, "windowsize", editor.window, 1600, 900)
    wait_for(lambda: editor.box("model-view")[2] > 750)
    width, height = editor.box("model-view")[2:]
    size = 1600 + 2 * (VIEW_SIZE[0] - width), 900 + VIEW_SIZE[1] - height
    desktop.xdotool("windowsize", editor.window, *size)
    wait_for(lambda: editor.preview_size() == VIEW_SIZE)


def time_drag(desktop, editor, horizon):
    """Of a piece that is painted for it: a frame's milliseconds, and the seconds to the preview."""
    editor.press("object")
    editor.draw((0.5, 0.5), (0.5, 0.65), (0.5, 0.8))
    grip = 0.5, 0.55 if horizon > 0.65 else 0.75  # clear of that line
    editor.click("pick")
    editor.pick(grip)
    frame, released = time_frames(desktop, editor, editor.points("photo", grip)[0], (0, 1))
    preview = wait_for_preview(editor, released)
    editor.keys("Escape")
    return frame, preview


def measure(desktop, photo, folder, repeats):
    canvas = Canvas.load(desktop.gimp, photo, folder)
    display = desktop.gimp.gimp_display_new(canvas.image)
    (desktop.gimp.profile / "photo-popup-editor.ini").unlink(missing_ok=True)
    with closing(EditorWindow(desktop)) as editor:
        wait_for_preview(editor, paint(desktop, editor, "object"))  # the place may be sky
        strokes = [time_stroke(desktop, editor, number) for number in range(repeats)]
        resize_view(desktop, editor)
        dragged = time_drag(desktop, editor, canvas.guides()[0] / canvas.get_height())
        orbit, _ = time_frames(desktop, editor, editor.points("model-view", (0.5, 0.5))[0], (1, 0))
    desktop.gimp.gimp_display_delete(display)
    return (*map(statistics.median, zip(*strokes, strict=True)), *dragged, orbit)


def shrunk(photo, size, folder):
    path = folder / f"small-{photo.name}"
    Image.open(photo).resize(size, Image.Resampling.BICUBIC).save(path, quality=92)
    return path


def run(photos_by_size, options):
    with tempfile.TemporaryDirectory() as name, closing(Desktop(Path(name))) as desktop:
        folder, largest = Path(name), photos_by_size[max(photos_by_size)]
        small = {
            mp: [shrunk(photo, size, folder) for photo in largest] for mp, size in SMALL.items()
        }
        for size, photos in sorted((photos_by_size | small).items()):
            runs = [measure(desktop, photo, folder, options.repeats) for photo in photos]
            medians = map(statistics.median, zip(*runs, strict=True))
            labels, preview, dragging, dropped, frame = medians
            report.heading(f"Editor, {size:g} MP (medians)")
            report.figure("seconds from mouse-up to new labels", labels, TARGETS.get(size))
            report.figure("seconds from mouse-up to new preview", preview, TARGETS.get(size))
            report.figure("seconds from a drag to new preview", dropped, TARGETS.get(size))
            report.figure("ms a frame, dragging at 800x600", dragging, FRAME_TARGET)
            report.figure("ms a frame, orbiting at 800x600", frame, FRAME_TARGET)
