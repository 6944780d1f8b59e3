"""The editor, in GIMP's window under Xvfb, with the Pencil and a real pointer."""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from canvas import Canvas
from desktop import Desktop, wait_for
from editor_window import TITLE, EditorWindow
from PIL import Image

from bench import report

SMALL = {2: (1732, 1155)}  # one more size, by MP
TARGETS = {2: 0.3, 24: 1.0}  # seconds from mouse-up, by MP
CANVAS_MIDDLE = (455, 335)  # on the screen
ORBIT_SIZE = (800, 600)
ORBIT_SECONDS = 3
FRAME_TARGET = 1000 / 30  # ms


def time_stroke(desktop, editor, number):
    """Seconds to the labels and to the preview. The pointer moves until the button comes up."""
    x, y = CANVAS_MIDDLE[0] - 160 + 70 * (number % 5), CANVAS_MIDDLE[1] + 90
    editor.keys("alt+s" if number % 2 else "alt+o")
    desktop.keys("GIMP$", "n")
    moves = [word for step in range(20) for word in ("sleep", 0.01, "mousemove", x + 2 * step, y)]
    desktop.xdotool("mousemove", x, y, "sleep", 0.1, "mousedown", 1, *moves, "mouseup", 1)
    released = time.monotonic()
    wait_for(lambda: max(editor.previews()) > max([0, *editor.label_updates()]) > released)
    time.sleep(1)
    labelled = editor.label_updates()[-1]
    previewed = min(t for t in editor.previews() if t > labelled)
    return labelled - released, previewed - released


def time_orbit(desktop, editor):
    """Milliseconds a frame, while the pointer moves faster than frames can follow."""
    size = desktop.geometry(TITLE)[2:]
    growth = [want - have for want, have in zip(ORBIT_SIZE, editor.preview_size(), strict=True)]
    desktop.xdotool("windowmove", "--sync", editor.window, 700, 0)
    desktop.xdotool("windowsize", editor.window, size[0] + growth[0], size[1] + growth[1])
    wait_for(lambda: editor.preview_size() == ORBIT_SIZE)
    x, y = editor.point(400, 300)
    steps = range(ORBIT_SECONDS * 200)
    moves = [
        word for i in steps for word in ("sleep", 0.005, "mousemove", x - abs(i % 200 - 100), y)
    ]
    start = time.monotonic()
    desktop.xdotool("mousemove", x - 100, y, "mousedown", 1, *moves, "mouseup", 1)
    end = time.monotonic()
    return 1000 * (end - start) / sum(start < t < end for t in editor.previews())


def measure(desktop, photo, folder, repeats):
    canvas = Canvas.load(desktop.gimp, photo, folder)
    display = desktop.gimp.gimp_display_new(canvas.image)
    with closing(EditorWindow(desktop)) as editor:
        strokes = [time_stroke(desktop, editor, number) for number in range(repeats)]
        frame = time_orbit(desktop, editor)
    desktop.gimp.gimp_display_delete(display)
    return (*map(statistics.median, zip(*strokes, strict=True)), frame)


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
            labels, preview, frame = map(statistics.median, zip(*runs, strict=True))
            report.heading(f"Editor, {size:g} MP (medians)")
            report.figure("seconds from mouse-up to new labels", labels, TARGETS.get(size))
            report.figure("seconds from mouse-up to new preview", preview, TARGETS.get(size))
            report.figure("ms a frame, orbiting at 800x600", frame, FRAME_TARGET)
