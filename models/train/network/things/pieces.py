"""What counts as one piece, from drawn regions or from the teachers' masks."""

import numpy as np
import torch
from scipy import ndimage
from torch import Tensor
from torch.nn import functional as F

from ..photos import CLASSES, OBJECT, SKY, STRUCTURE
from .masks import LOGIT_STEPS, Masks

# In a map of pieces, 0 is unknown, and 1 + a class is all of that class that has no outline.
UNOUTLINED = 1 + CLASSES  # of any class
FIRST_OUTLINED = UNOUTLINED + 1

SURE_SCORE = 0.8
SURE_QUALITY = 0.8
PINHOLE_AREA = 12
WORN = {"tie", "backpack", "handbag", "baseball glove"}
UNDERFOOT = {"dining table"}  # its box is full of other things, which SAM outlines instead


def surroundings(mask: np.ndarray) -> np.ndarray:
    return ndimage.binary_dilation(mask, iterations=3) & ~mask


def drawn_pieces(classes: np.ndarray, regions: np.ndarray) -> np.ndarray:
    """Upright regions, with windows and doors given to their walls. A class of -1 is unknown."""
    pieces = np.where((classes >= 0) & (classes <= SKY), classes + 1, 0)
    upright = (regions > 0) & (pieces == 0)
    areas = np.bincount(regions[upright])
    for count, number in enumerate(np.argsort(-areas)[: np.count_nonzero(areas)]):
        mask = upright & (regions == number)
        kind = np.bincount(classes[mask] + 1).argmax() - 1
        if kind < STRUCTURE:
            continue
        ring = surroundings(mask)
        hosts = np.bincount(pieces[ring & (classes == kind)], minlength=2)
        hosts[0] = 0
        enclosed = hosts.max() > 0.7 * ring.sum()
        pieces[mask] = hosts.argmax() if enclosed else FIRST_OUTLINED + count
    return pieces


def to_mask(logits: Tensor, size: tuple[int, ...]) -> np.ndarray:
    """The mask, without the pinholes that SAM leaves."""
    mask = F.interpolate(logits[None, None].float(), size, mode="bilinear")[0, 0].numpy() > 0
    gaps = ndimage.label(~mask)[0]
    return mask | (np.bincount(gaps.ravel()) < PINHOLE_AREA)[gaps]


def detected_things(masks: Masks, size: tuple[int, ...]) -> tuple[list[np.ndarray], np.ndarray]:
    """Each sure thing, largest first, and where the doubtful ones are."""
    sure: list[np.ndarray] = []
    doubtful = np.zeros(size, bool)
    for logits, category, score in zip(masks.things, masks.categories, masks.scores, strict=True):
        mask = to_mask(logits, size)
        repeated = any((mask & other).sum() > 0.6 * (mask | other).sum() for other in sure)
        if score < SURE_SCORE or category in WORN | UNDERFOOT:
            doubtful |= mask
        elif mask.any() and not repeated:
            sure.append(mask)
    return sorted(sure, key=lambda mask: -mask.sum()), doubtful


def wholes(masks: Masks, size: tuple[int, ...]) -> list[np.ndarray]:
    """At each point the largest mask that SAM is sure of, largest first."""
    found = []
    for logits, qualities in zip(masks.others, masks.qualities, strict=True):
        inner, outer = ((logits > level * LOGIT_STEPS).sum((1, 2)) for level in (1, -1))
        areas = inner * (qualities > SURE_QUALITY) * (inner > 0.8 * outer)
        if areas.any():
            found.append(to_mask(logits[areas.argmax()], size))
    return sorted(found, key=lambda mask: -mask.sum())


def is_a_piece(mask: np.ndarray, classes: np.ndarray, indoors: bool) -> bool:
    """A mask amid more of its own kind is only a part, as a window is of a wall."""
    kind = np.bincount(classes[mask] + 1).argmax() - 1
    if (classes[mask] >= STRUCTURE).mean() < 0.6:
        return False
    alike = (classes[surroundings(mask)] == kind).sum() > 0.5 * surroundings(mask).sum()
    return kind == OBJECT or not alike or mask.mean() > (0.01 if indoors else 0.08)


def outline_pieces(pieces: np.ndarray, classes: np.ndarray, masks: Masks, indoors: bool) -> None:
    """Numbers the teachers' masks in `pieces`."""
    things, doubtful = detected_things(masks, pieces.shape)
    pieces[doubtful] = 0
    taken = np.any([np.zeros_like(doubtful), *things], 0)
    number = FIRST_OUTLINED
    for mask in wholes(masks, pieces.shape):
        if (mask & taken).sum() < 0.5 * mask.sum() and is_a_piece(mask, classes, indoors):
            pieces[mask & ~taken] = number
            taken |= mask
            number += 1
    for mask in things:
        pieces[mask] = number
        number += 1


def wholeness(pieces: Tensor) -> Tensor:
    """How far to trust that two cells of one number are one piece."""
    trust = torch.ones(FIRST_OUTLINED + 1)
    trust[0] = trust[UNOUTLINED] = 0
    trust[1 + STRUCTURE : 1 + OBJECT] = 0.5
    trust[1 + OBJECT] = 0.1
    return trust[pieces.clamp(max=FIRST_OUTLINED)]
