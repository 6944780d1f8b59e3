"""Other people's programs that read our models."""

import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from viewers.browser import three_js

HERE = Path(__file__).resolve().parent


def _run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    if done.returncode:
        raise RuntimeError(f"{command} failed:\n{done.stdout}{done.stderr}")
    return done.stdout + done.stderr


def gltf_faults(model):
    """The Khronos validator's errors and warnings."""
    return _run("node", HERE / "validate.js", model).splitlines()


def vrml_faults(model):
    """The warnings of view3dscene's reader."""
    command = ["castle-model-converter", "--validate", model.as_uri()]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return (done.stdout + done.stderr).splitlines() if done.returncode else []


def view3dscene(model, size, picture):
    """Castle Model Viewer, as it is now called. Writes and returns its view from the camera."""
    options = ["--no-sound", "--screenshot-transparent", "--geometry", "{}x{}".format(*size)]
    options += ["--screenshot", "0", picture.as_uri()]
    _run("xvfb-run", "-a", "castle-model-viewer", model.as_uri(), *options)
    return Image.open(picture).convert("RGBA")


def blender(model, size, picture):
    """Writes and returns its render from the model's camera."""
    options = ["--background", "--factory-startup", "--python-exit-code", "1"]
    script = ["--python", HERE / "in_blender.py", "--", model, *map(str, size), picture]
    _run("blender", *options, *script)
    return Image.open(picture).convert("RGBA")


class Viewer(NamedTuple):
    show: Callable
    extension: str
    min_psnr: float  # dB against the photo


VIEWERS = {
    "blender": Viewer(blender, "glb", 30),
    "three.js": Viewer(three_js, "glb", 30),
    # It softens any texture whose sides are not powers of two, which costs about 10 dB.
    "view3dscene": Viewer(view3dscene, "wrl", 22),
}
