"""Times each stage beside its baseline, in one run."""

import argparse
import tempfile
from pathlib import Path

import photos
from PIL import Image, ImageOps

from bench import core


def resized(photo, size, folder):
    path = folder / f"{photo.name}-{size[0]}.jpg"
    upright = photos.load(photo)
    ImageOps.fit(upright, size, Image.Resampling.LANCZOS).save(path, quality=92)
    return path


def main():
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("photos", type=Path, nargs="*", default=[photos.SAMPLE])
    parser.add_argument("--methods", nargs="+", default=["auto"])
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    paths = [photo for path in options.photos for photo in photos.find(path)]
    with tempfile.TemporaryDirectory() as folder:
        small = [resized(path, (800, 600), Path(folder)) for path in paths]
        for method in options.methods:
            core.run(small, method, options.repeats)


if __name__ == "__main__":
    main()
