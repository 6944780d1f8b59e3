"""All that the heads should say of a photo, from its own truth and from the teachers."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy import ndimage
from torch import Tensor
from torch.nn import functional as F

from ..hardware import DEVICE
from ..marks import allowed_classes
from ..photos import (
    CLASS_LABELS,
    CLASSES,
    GROUND,
    OBJECT,
    SKY,
    STRUCTURE,
    TERRAIN,
    VEGETATION,
    VERTICAL_LABEL,
    Photo,
)
from ..student import count_votes
from ..teacher import known_horizon
from .base import Base
from .depth import find_floor, from_disparity, sharpen, stand_small_things
from .disparity import Disparity
from .masks import Masks, resized
from .pieces import (
    FIRST_OUTLINED,
    LARGE,
    UNOUTLINED,
    detected_things,
    drawn_pieces,
    outline_pieces,
    stands_out,
    surroundings,
)

AREA = 320 * 240
GUESS_AREAS = (480 * 360, 384 * 288)
GUESS_WEIGHT = 0.3  # of the first stage's labels, where nothing confirms them
INDOOR_GUESS_WEIGHT = 0.08  # it learned from few rooms
UNLIKELY = 0.01  # the odds of a guess that a teacher contradicts
SURE_GUESS = 0.75
BLOB = np.ones((5, 5))  # what cannot hold it is a sliver
SKY_DISPARITY = 0.3  # at most, as a share of the nearest things'


@dataclass
class Guess:
    """What the first stage says, within what the photo's own truth allows."""

    shares: Tensor  # CLASSES x rows x columns
    weights: Tensor
    horizon: tuple[float, float]


@dataclass
class Truth:
    classes: Tensor  # CLASSES x rows x columns of bytes; each cell adds up to 255 times its weight
    pieces: Tensor  # as pieces.py numbers them
    log_depth: Tensor
    depth_weights: Tensor


def shrink(numbers: Tensor, size: tuple[int, ...]) -> Tensor:
    return F.interpolate(numbers[None, None].float(), size, mode="nearest-exact")[0, 0]


def size_for(photo: Photo, area: int, multiple: int = 1) -> tuple[int, int]:
    zoom = (area / photo.pixels[0].numel()) ** 0.5
    rows, columns = (max(round(n * zoom / multiple), 1) * multiple for n in photo.pixels.shape[1:])
    return rows, columns


def allowed_by_labels(labels: Tensor) -> Tensor:
    allowed = (labels == torch.tensor(CLASS_LABELS).view(-1, 1, 1)) | (labels == 0)
    allowed[STRUCTURE:] |= labels == VERTICAL_LABEL
    return allowed


def allowed_indoors(depth: Tensor) -> Tensor:
    # At full size, steps between the depth's levels would hide the planes.
    coarse = shrink(depth, tuple(3 * side // 4 for side in depth.shape))
    floor, doubtful = (
        shrink(torch.from_numpy(mask), depth.shape).bool() for mask in find_floor(coarse.numpy())
    )
    allowed = torch.zeros(CLASSES, *depth.shape, dtype=torch.bool)
    allowed[GROUND] = floor | doubtful
    allowed[STRUCTURE] = allowed[OBJECT] = ~floor
    return allowed


def guess(photo: Photo, base: Base) -> Guess:
    size = size_for(photo, AREA)
    looks, heights = [], []
    for area in GUESS_AREAS:
        image = resized(photo.pixels.to(DEVICE), size_for(photo, area, 32))
        *_, votes, logits = base.values(torch.cat([image, image.flip(3)]))
        looks.append(F.interpolate((logits[:1] + logits[1:].flip(3)) / 2, size, mode="bilinear"))
        heights.append(0.5 + float(count_votes(votes.cpu())[0].mean()) / image.shape[2])
    likelihoods = torch.cat(looks).mean(0).softmax(0).cpu() + 1e-5
    if photo.labels is not None:
        allowed = allowed_by_labels(shrink(photo.labels, size))
    elif photo.depth is not None:
        allowed = allowed_indoors(shrink(photo.depth, size))
    else:
        allowed = allowed_classes(photo.name, *size)
    height = float(np.mean(heights))
    return Guess(
        F.normalize(likelihoods * allowed, 1, 0),
        torch.where(allowed.all(0), GUESS_WEIGHT, 1.0),
        known_horizon(photo) or (height, height),
    )


def doubt_near_sky(first: Guess, disparity: Tensor) -> None:
    """The first stage takes ceilings and bare walls for sky."""
    farthest_around = torch.from_numpy(ndimage.minimum_filter(disparity.numpy(), 9))
    near = (farthest_around > SKY_DISPARITY * disparity.quantile(0.9)) & (first.weights < 1)
    first.shares[STRUCTURE, near] += (1 - UNLIKELY) * first.shares[SKY, near]
    first.shares[SKY, near] *= UNLIKELY
    if first.shares[[SKY, VEGETATION, TERRAIN]].sum(0).mean() < 0.03:
        first.weights[first.weights < 1] = INDOOR_GUESS_WEIGHT


def confirm_things(first: Guess, masks: Masks, indoors: bool) -> None:
    things, _ = detected_things(masks)
    if things and not indoors:
        # The first stage's objects spill over SAM's. In a crowd, the rims are other people's.
        outlined = np.any(things, 0)
        others = ndimage.binary_opening(
            (first.shares.argmax(0).numpy() == OBJECT) & ~outlined, BLOB
        )
        crowd = ndimage.binary_closing(outlined, BLOB) | others
        first.shares[OBJECT, surroundings(outlined) & ~crowd] *= UNLIKELY
    for thing in things:
        first.shares[:, thing] = torch.eye(CLASSES)[:, OBJECT, None]
        first.weights[thing] = 1
    first.shares = F.normalize(first.shares, 1, 0)


def furnish(first: Guess, masks: Masks, log_depth: np.ndarray) -> None:
    """In a room, what stands out is an object, and what is large and does not is a wall."""
    upright = first.shares[GROUND].numpy() < 0.5
    left = upright.copy()
    for mask in masks.others.numpy():
        if (mask & left).sum() < 0.6 * mask.sum():
            continue
        is_object = stands_out(mask, log_depth, upright)
        if is_object or mask.mean() > LARGE:
            first.shares[:, mask & left] = torch.eye(CLASSES)[
                :, OBJECT if is_object else STRUCTURE, None
            ]
            left &= ~mask


def pool_by_piece(first: Guess, pieces: np.ndarray) -> None:
    """SAM's outlines are truer than the first stage's."""
    for number in np.unique(pieces[pieces >= FIRST_OUTLINED]):
        mask = torch.from_numpy(pieces == number)
        first.shares[:, mask & (first.weights < 1)] = first.shares[:, mask].mean(1, True)


def without_slivers(pieces: np.ndarray) -> np.ndarray:
    """What is thin, upright and beside an outline was only missed by it."""
    unoutlined = (pieces > 1 + SKY) & (pieces < FIRST_OUTLINED)
    slivers = unoutlined & ~ndimage.binary_opening(unoutlined, BLOB)
    slivers &= surroundings(pieces >= FIRST_OUTLINED)
    nearest = ndimage.distance_transform_edt(slivers, return_distances=False, return_indices=True)
    return pieces[tuple(nearest)]


def find_pieces(
    photo: Photo, first: Guess, masks: Masks | None, log_depth: np.ndarray
) -> np.ndarray:
    classes = first.shares.argmax(0).numpy()
    if masks is None:
        regions = shrink(photo.regions, classes.shape).long().numpy()
        return drawn_pieces(np.where(first.weights.numpy() == 1, classes, -1), regions)
    sure = first.shares.amax(0).numpy() > SURE_GUESS
    if photo.depth is not None:
        sure = classes == GROUND
    pieces = np.where(sure, classes + 1, UNOUTLINED)
    outline_pieces(pieces, classes, masks, log_depth)
    pool_by_piece(first, pieces)
    return without_slivers(pieces)


def find_truth(
    photo: Photo, first: Guess, masks: Masks | None, disparity: Disparity | None
) -> Truth:
    """Without `masks` the photo has drawn regions, and without `disparity` measured depth."""
    size = size_for(photo, AREA)
    if disparity is None:
        depth = shrink(photo.depth, size).numpy()
        log_depth, weights = np.log(depth.clip(1)), (depth > 0).astype(float)
        if masks is not None:
            furnish(first, masks, log_depth)
    else:
        doubt_near_sky(first, disparity.at(size))
    if masks is not None:
        confirm_things(first, masks, indoors=disparity is None)
    classes = first.shares.argmax(0).numpy()
    if disparity is not None:
        log_depth, weights = from_disparity(disparity.at(size).numpy(), classes, first.horizon)
    pieces = find_pieces(photo, first, masks, log_depth)
    if disparity is not None:
        log_depth = sharpen(log_depth, pieces)
        stand_small_things(log_depth, pieces, classes)
    return Truth(
        (255 * first.shares * first.weights).round().byte(),
        torch.from_numpy(pieces).short(),
        torch.from_numpy(log_depth).half(),
        torch.from_numpy(weights).half(),
    )
