"""Times each feature beside its baseline, in one run, on copies of the photos at each size."""

import argparse
import tempfile
from pathlib import Path

import photos
from PIL import Image, ImageOps

from bench import core, editor, scripted

SIZES = {0.5: (800, 600), 12: (4000, 3000), 24: (6000, 4000), 100: (11600, 8700)}  # by MP
# Each takes {MP: [photo, ...]} and the options.
PARTS = {
    "core": core.run,
    "script-fu": scripted.run,
    "folder": scripted.run_folder,
    "editor": editor.run,
}


def resized(photo, size, folder):
    path = folder / f"{photo.name}-{size[0]}.jpg"
    ImageOps.fit(photos.load(photo), size, Image.Resampling.BICUBIC).save(path, quality=92)
    return path


def main():
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    add = parser.add_argument
    add("photos", type=Path, nargs="*", default=[photos.SAMPLE], help="photos or folders of them")
    add("--parts", nargs="+", choices=PARTS, default=PARTS)
    add("--sizes", nargs="+", type=float, choices=SIZES, default=SIZES, help="in megapixels")
    add("--methods", nargs="+", default=["classic", "auto"], help="for the core")
    add("--repeats", type=int, default=3, help="the quickest counts")
    options = parser.parse_args()
    paths = [photo for path in options.photos for photo in photos.find(path)]
    if not paths:
        parser.error("found no photos")
    with tempfile.TemporaryDirectory() as folder:
        photos_by_size = {
            size: [resized(path, SIZES[size], Path(folder)) for path in paths]
            for size in options.sizes
        }
        for part in options.parts:
            PARTS[part](photos_by_size, options)


if __name__ == "__main__":
    main()
