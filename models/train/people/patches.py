"""Samples a photo's patches, and has DETR say which of them show people."""

from dataclasses import dataclass
from functools import cache

import torch
from network.dino import PATCH_PX, Dino
from network.hardware import DEVICE
from network.photos import Photo
from network.things.masks import Outliner, resized
from torch import Tensor

PATCH_COUNT = 660  # as in the plug-in
SURE_SCORE = 0.9
# A box holds background too, so only this part of its width and height counts as its person.
CORE = (0.45, 0.85)
MOST_OF_A_KIND = 80


@dataclass
class Patches:
    features: Tensor  # one row for each
    people: Tensor  # whether it shows one


@cache
def outliner() -> Outliner:
    return Outliner()


def cover(boxes: Tensor, rows: int, columns: int, part: tuple[float, float] = (1, 1)) -> Tensor:
    """Whether each patch has its centre in the middle `part` of any box."""
    across, down = ((torch.arange(count) + 0.5) / count for count in (columns, rows))
    centres = torch.cartesian_prod(down, across).flip(1)[:, None]
    middles, sizes = (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]
    return ((centres - middles).abs() < sizes * torch.tensor(part) / 2).all(2).any(1)


def some(chosen: Tensor) -> Tensor:
    indices = chosen.nonzero()[:, 0]
    order = torch.randperm(len(indices), generator=torch.Generator().manual_seed(0))
    return indices[order[:MOST_OF_A_KIND]]


@torch.no_grad()
def study(photo: Photo, encoder: Dino) -> Patches:
    zoom = (PATCH_COUNT / photo.pixels[0].numel()) ** 0.5
    rows, columns = (round(side * zoom) for side in photo.pixels.shape[1:])
    boxes, categories, scores = outliner().detect(photo.pixels.to(DEVICE))
    (features,) = encoder.encode(resized(photo.pixels, (rows * PATCH_PX, columns * PATCH_PX)))
    human = torch.tensor([category == "person" for category in categories], dtype=torch.bool)
    people = cover(boxes[human & (scores > SURE_SCORE)], rows, columns, CORE)
    nobody = ~cover(boxes[human], rows, columns, (1.2, 1.1))
    # Other things are what people must be told from, so they get a sample of their own.
    things = cover(boxes[~human], rows, columns)
    kept = torch.cat([some(people), some(nobody & things), some(nobody & ~things)])
    return Patches(features.flatten(0, 1)[kept].half(), people[kept])
