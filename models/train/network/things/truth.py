"""All that the heads should say of a photo, from its own truth and from the teachers."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy import ndimage
from torch import Tensor
from torch.nn import functional as F

from ..marks import allowed_classes
from ..photos import (
    CLASS_LABELS,
    CLASSES,
    GROUND,
    OBJECT,
    STRUCTURE,
    VERTICAL_LABEL,
    Photo,
)
from ..student import count_votes
from ..teacher import known_horizon
from .base import Base
from .depth import find_floor, parts, pop_up
from .masks import Masks, resized
from .pieces import (
    FIRST_OUTLINED,
    UNOUTLINED,
    detected_things,
    drawn_pieces,
    outline_pieces,
    surroundings,
)

AREA = 240 * 180
GUESS_FRAME = (288, 384)
GUESS_WEIGHT = 0.25  # of the first stage's labels, where nothing confirms them
RIM_ODDS = 0.01  # the first stage's objects spill over SAM's outlines
SURE_GUESS = 0.75
POP_UP_WEIGHT = 0.4  # of depth that nobody measured


@dataclass
class Truth:
    classes: Tensor  # CLASSES x rows x columns; each cell adds up to its weight
    pieces: Tensor  # as pieces.py numbers them
    log_depth: Tensor
    depth_weights: Tensor
    measured: bool


def shrink(numbers: Tensor, size: tuple[int, int]) -> Tensor:
    return F.interpolate(numbers[None, None].float(), size, mode="nearest-exact")[0, 0]


def guess(photo: Photo, base: Base, size: tuple[int, int]) -> tuple[Tensor, tuple[float, float]]:
    """The first stage's likelihoods, and its horizon."""
    *_, votes, logits = base.values(resized(photo.pixels, GUESS_FRAME))
    height = 0.5 + float(count_votes(votes)[0]) / GUESS_FRAME[0]
    return F.interpolate(logits, size, mode="bilinear")[0].softmax(0) + 1e-5, (height, height)


def allowed_by_labels(labels: Tensor) -> Tensor:
    allowed = (labels == torch.tensor(CLASS_LABELS).view(-1, 1, 1)) | (labels == 0)
    allowed[STRUCTURE:] |= labels == VERTICAL_LABEL
    return allowed


def allowed_indoors(depth: Tensor) -> Tensor:
    floor, doubtful = (torch.from_numpy(mask) for mask in find_floor(depth.numpy()))
    allowed = torch.zeros(CLASSES, *depth.shape, dtype=torch.bool)
    allowed[GROUND] = floor | doubtful
    allowed[STRUCTURE] = allowed[OBJECT] = ~floor
    return allowed


def filled(numbers: np.ndarray, known: np.ndarray) -> np.ndarray:
    nearest = ndimage.distance_transform_edt(~known, return_distances=False, return_indices=True)
    return numbers[tuple(nearest)]


def find_truth(photo: Photo, base: Base, masks: Masks | None) -> Truth:
    zoom = (AREA / photo.pixels[0].numel()) ** 0.5
    size = (round(photo.pixels.shape[1] * zoom), round(photo.pixels.shape[2] * zoom))
    depth = None if photo.depth is None else shrink(photo.depth, size)
    likelihoods, horizon = guess(photo, base, size)
    if photo.labels is not None:
        allowed = allowed_by_labels(shrink(photo.labels, size))
    else:
        allowed = allowed_classes(photo.name, *size) if depth is None else allowed_indoors(depth)
    weights = torch.where(allowed.all(0), GUESS_WEIGHT, 1.0)
    shares = likelihoods * allowed
    for thing in detected_things(masks, size)[0] if masks else []:
        shares[OBJECT, surroundings(thing)] *= RIM_ODDS
        shares[:, thing] = torch.eye(CLASSES)[:, OBJECT, None]
        weights[thing] = 1
    shares = F.normalize(shares, 1, 0)
    classes = shares.argmax(0).numpy()
    sure = (shares.amax(0) > SURE_GUESS).numpy()

    if photo.regions is not None:
        regions = shrink(photo.regions, size).long().numpy()
        pieces = drawn_pieces(np.where(weights.numpy() == 1, classes, -1), regions)
    elif depth is not None:
        pieces = np.where(classes == GROUND, 1 + GROUND, UNOUTLINED)
    else:
        pieces = np.where(sure, classes + 1, UNOUTLINED)
    if masks is not None:
        outline_pieces(pieces, classes, masks, indoors=depth is not None)

    if depth is not None:
        log_depth, depth_weights = depth.clamp(min=1).log(), (depth > 0).float()
    else:
        upright = parts(
            filled(pieces, (pieces > 0) & (pieces != UNOUTLINED)), classes, FIRST_OUTLINED
        )
        built = pop_up(upright, classes, known_horizon(photo) or horizon)
        log_depth, depth_weights = (torch.from_numpy(planes) for planes in built)
        depth_weights *= POP_UP_WEIGHT
    return Truth(
        (shares * weights).half(),
        torch.from_numpy(pieces).short(),
        log_depth.half(),
        depth_weights.half(),
        measured=depth is not None,
    )
