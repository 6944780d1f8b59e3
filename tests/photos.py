"""Real photos for the benchmark and the viewers."""

import io
from pathlib import Path

from PIL import Image, ImageCms, ImageOps

SAMPLE = Path("/usr/share/palapeli/collection/castle-maintenon.jpg")


def find(path):
    """The photo at `path`, or those in that folder."""
    path = path.resolve()
    if path.is_file():
        return [path]
    return sorted(p for p in path.iterdir() if p.suffix.lower() in {".jpg", ".jpeg", ".png"})


def load(path):
    """Upright and in sRGB."""
    photo = ImageOps.exif_transpose(Image.open(path))
    profile = photo.info.get("icc_profile")
    if profile and photo.mode == "RGB":
        srgb = ImageCms.createProfile("sRGB")
        photo = ImageCms.profileToProfile(photo, io.BytesIO(profile), srgb)
    return photo.convert("RGB")
