"""Reads data folders, as docs/training.md describes them."""

import csv
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageOps
from torch import Tensor

# The network's classes, in the order of its outputs, as numbers of label files.
CLASS_LABELS = (1, 3, 4, 5, 6, 7)
GROUND, SKY, STRUCTURE, VEGETATION, TERRAIN, OBJECT = range(len(CLASS_LABELS))
CLASSES = len(CLASS_LABELS)
VERTICAL_LABEL = 2
LABEL_COUNT = 8
IMAGENET = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]]).view(2, 3, 1, 1)
MAP_LIMITS = {"labels": LABEL_COUNT, "regions": 256, "depth": 1 << 16}


def fingerprint(pixels: Tensor) -> str:
    return f"{zlib.crc32(pixels.numpy().tobytes()):08x}"


@dataclass
class Photo:
    name: str
    pixels: Tensor  # 3 x height x width, bytes
    labels: Tensor | None  # height x width, bytes
    horizon: tuple[float, float] | None  # at the left and right edges, as shares of the height
    regions: Tensor | None = None  # a number for each; 0 is unknown
    depth: Tensor | None = None  # along the camera's axis, in any unit; 0 is unknown

    @property
    def source(self) -> str:
        return re.split("[-_]", self.name)[0]

    @property
    def key(self) -> str:
        """Names its files in the work folder."""
        return f"{self.name}-{fingerprint(self.pixels)}"


def read_horizons(path: Path) -> dict[str, tuple[float, float]]:
    if not path.exists():
        return {}
    with path.open(newline="", encoding="utf-8") as file:
        return {
            row["name"]: (
                float(row["y_left"]) / float(row["height"]),
                float(row["y_right"]) / float(row["height"]),
            )
            for row in csv.DictReader(file)
        }


def read_map(path: Path, size: tuple[int, int], limit: int) -> Tensor | None:
    """A number below `limit` for each pixel."""
    if not path.exists():
        return None
    image = Image.open(path)
    numbers = np.array(image.resize(size, Image.Resampling.NEAREST))
    if image.mode not in ("L", "I;16") or numbers.max() >= limit:
        raise SystemExit(f"{path} must hold numbers as grey levels, from 0 to {limit - 1}.")
    return torch.from_numpy(numbers.astype(np.uint8 if limit <= 256 else np.float32))


def read_folder(folder: Path, longest_side: int = 512) -> list[Photo]:
    horizons = read_horizons(folder / "horizons.csv")
    photos = []
    for path in sorted(folder.glob("images/*")):
        if path.suffix.lower() not in Image.registered_extensions():
            continue
        image = Image.open(path).convert("RGB")
        ImageOps.exif_transpose(image, in_place=True)
        image.thumbnail((longest_side, longest_side))
        pixels = torch.from_numpy(np.array(image)).permute(2, 0, 1)
        truth = {
            kind: read_map(folder / kind / f"{path.stem}.png", image.size, limit)
            for kind, limit in MAP_LIMITS.items()
        }
        photos.append(Photo(path.stem, pixels, horizon=horizons.get(path.stem), **truth))
    if not photos:
        raise SystemExit(f"There are no photos in {folder / 'images'}.")
    return photos


def normalise(colours: Tensor) -> Tensor:
    """From 0..1 to the range that networks trained on ImageNet expect."""
    mean, deviation = IMAGENET.to(colours.device, non_blocking=True)
    return (colours - mean) / deviation
