"""What counts as one piece, from drawn regions or from the teachers' masks."""

import numpy as np
import torch
from scipy import ndimage
from torch import Tensor

from ..photos import CLASSES, OBJECT, SKY, STRUCTURE
from .masks import Masks

# In a map of pieces, 0 is unknown, and 1 + a class is all of that class that has no outline.
UNOUTLINED = 1 + CLASSES  # of any class
FIRST_OUTLINED = UNOUTLINED + 1
NUMBERS = 512

SURE_SCORE = 0.8
WORN = {"tie", "backpack", "handbag", "baseball glove"}
UNDERFOOT = {"dining table"}  # its box is full of other things, which SAM outlines instead
RIM_PX = 3  # on either side of an outline, where depth is blurred
STEP = 0.05  # of log depth across an outline
STANDS_OUT = 0.25  # the share of its outline that is such a step
LARGE = 0.04  # of the photo


def surroundings(mask: np.ndarray) -> np.ndarray:
    return ndimage.binary_dilation(mask, iterations=3) & ~mask


def commonest(classes: np.ndarray) -> int:
    return int(np.bincount(classes + 1).argmax()) - 1


def host_of(ring: np.ndarray, pieces: np.ndarray) -> int:
    """The piece that has most of the `ring`, or 0."""
    hosts = np.bincount(pieces[ring], minlength=2)
    hosts[0] = 0
    return int(hosts.argmax()) if hosts.max() > 0.7 * ring.sum() else 0


def drawn_pieces(classes: np.ndarray, regions: np.ndarray) -> np.ndarray:
    """Upright regions, with windows and doors given to their walls. A class of -1 is unknown."""
    pieces = np.where((classes >= 0) & (classes <= SKY), classes + 1, 0)
    upright = (regions > 0) & (pieces == 0)
    areas = np.bincount(regions[upright])
    for count, number in enumerate(np.argsort(-areas)[: np.count_nonzero(areas)]):
        mask = upright & (regions == number)
        kind = commonest(classes[mask])
        if kind < STRUCTURE:
            continue
        host = host_of(surroundings(mask), pieces * (classes == kind))
        pieces[mask] = host or FIRST_OUTLINED + count
    return pieces


def detected_things(masks: Masks) -> tuple[list[np.ndarray], np.ndarray]:
    """Each sure thing, largest first, and where the doubtful ones are."""
    sure: list[np.ndarray] = []
    doubtful = np.zeros(masks.things.shape[1:], bool)
    found = zip(masks.things.numpy(), masks.categories, masks.scores, strict=True)
    for mask, category, score in found:
        repeated = any((mask & other).sum() > 0.6 * (mask | other).sum() for other in sure)
        if score < SURE_SCORE or category in WORN | UNDERFOOT:
            doubtful |= mask
        elif mask.any() and not repeated:
            sure.append(mask)
    return sorted(sure, key=lambda mask: -mask.sum()), doubtful


def stands_out(mask: np.ndarray, log_depth: np.ndarray, among: np.ndarray) -> bool:
    """Whether it is nearer than those pixels `among` which it lies, beside and above it."""
    last = np.array(mask.shape)[:, None] - 1
    steps = []
    for inwards in ((0, 1), (0, -1), (1, 0)):
        edge = np.array((mask & np.roll(among & ~mask, inwards, (0, 1))).nonzero())
        inner, outer = (
            log_depth[tuple((edge + reach * np.array(inwards)[:, None]).clip(0, last))]
            for reach in (RIM_PX, -1 - RIM_PX)
        )
        steps += list(outer - inner > STEP)
    return sum(steps) > STANDS_OUT * len(steps)


def is_whole(mask: np.ndarray, classes: np.ndarray, log_depth: np.ndarray) -> bool:
    """What is flush with more of its own kind is only a part, as a window or a roof is.

    A wall or a building is large, and rises to the sky or out of the photo.
    """
    kind, ring = commonest(classes[mask]), classes[surroundings(mask)]
    beside = ring[(ring != SKY) & ((ring != OBJECT) | (kind == OBJECT))]
    if (beside == kind).sum() <= 0.45 * len(beside):
        return True
    rises = mask[:RIM_PX].any() or SKY in ring
    return (rises and mask.mean() > LARGE) or stands_out(mask, log_depth, classes == kind)


def outline_pieces(
    pieces: np.ndarray, classes: np.ndarray, masks: Masks, log_depth: np.ndarray
) -> None:
    """Numbers the teachers' masks in `pieces`. A window goes with its wall."""
    things, doubtful = detected_things(masks)
    pieces[doubtful] = 0
    taken = np.any([np.zeros_like(doubtful), *things], 0)
    for number, whole in enumerate(masks.others.numpy(), FIRST_OUTLINED + len(things)):
        mask = whole & ~taken
        if mask.sum() <= 0.6 * whole.sum() or (classes[mask] >= STRUCTURE).mean() < 0.7:
            continue
        if (classes[mask] == commonest(classes[mask])).mean() < 0.6:
            continue
        if is_whole(mask, classes, log_depth):
            pieces[mask] = number
        elif (host := host_of(surroundings(mask), pieces)) >= FIRST_OUTLINED:
            pieces[mask] = host
        else:
            continue
        taken |= mask
    for number, mask in enumerate(things, FIRST_OUTLINED):
        pieces[mask] = number


def wholeness(pieces: Tensor) -> Tensor:
    """How far to trust that two cells of one number are one piece."""
    unoutlined = (pieces > 1 + SKY) & (pieces < FIRST_OUTLINED)
    trust = torch.where(unoutlined, torch.where(pieces == 1 + OBJECT, 0.1, 0.4), 1)
    return trust * ((pieces > 0) & (pieces != UNOUTLINED))
