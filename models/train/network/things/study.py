"""Chooses the photos to learn from, and runs the slow, frozen models on them once."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from torch import Tensor
from torch.nn import functional as F

from ..dino import PATCH_PX, Dino
from ..photos import Photo, fingerprint, normalise
from ..work import cached
from .base import CELL_PX, Base
from .masks import Masks, Outliner, resized

MEASURED_PHOTOS_PER_OUTLINED = 10  # their depth already shows many of their edges


def choose(photos: list[Photo], most: dict[str, int]) -> list[tuple[Photo, bool]]:
    """An even sample of each source, and for each photo whether the teachers outline it."""
    sources = defaultdict(list)
    for photo in photos:
        sources[photo.source].append(photo)
    chosen = []
    for source, members in sources.items():
        count = min(most.get(source, len(members)), len(members))
        for index in range(count):
            photo = members[index * len(members) // count]
            skipped = photo.depth is not None and index % MEASURED_PHOTOS_PER_OUTLINED
            chosen.append((photo, photo.labels is None and not skipped))
    return chosen


@cache
def outliner() -> Outliner:
    return Outliner()


def masks_of(photo: Photo, base: Base, work: Path) -> Masks:
    def outline() -> Masks:
        classes = base.values(resized(photo.pixels, (320, 384)))[-1][0].softmax(0)
        return outliner().outline(photo.pixels, classes)

    return cached(work / "masks" / f"{photo.key}.pt", Masks, outline)


@dataclass
class Features:
    """What the frozen networks make of a view."""

    patches: Tensor  # the encoder's, at a stride of CELL_PX
    edges8: Tensor  # this and the rest are the base's, at strides of 8 and 4
    edges4: Tensor
    decoded4: Tensor
    logits: Tensor


def look(image: Tensor, base: Base, encoder: Dino) -> Features:
    """`image` is one normalised picture with sides that are multiples of 32."""
    size = [side // CELL_PX * PATCH_PX for side in image.shape[2:]]
    patches = encoder.encode(F.interpolate(image, size, mode="bilinear", antialias=True))
    values = base.values(image)
    return Features(patches.permute(2, 0, 1), *(values[tap][0] for tap in base.taps))


def features_of(pixels: Tensor, base: Base, encoder: Dino, work: Path) -> Features:
    def halved() -> Features:
        features = look(normalise(pixels[None] / 255), base, encoder)
        return Features(*(planes.half() for planes in vars(features).values()))

    return cached(work / "features" / f"{fingerprint(pixels)}.pt", Features, halved)
