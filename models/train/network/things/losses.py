"""What the heads are asked to get right."""

import torch
from torch import Tensor
from torch.nn import functional as F

from ..photos import OBJECT, STRUCTURE
from .pieces import FIRST_OUTLINED, NUMBERS, UNOUTLINED, wholeness

SAME_PIECE = 4.0  # the squared distance in the embedding at which the odds are even
SEEDS = 32
NEARBY_CELLS = 12
FAR_WEIGHT = 0.15  # pieces that never touch may look alike
SMALL_THING_CELLS = 110


def areas_of(pieces: Tensor) -> Tensor:
    """For each cell of each view, the cells in its piece."""
    numbers = pieces.flatten(1)
    counts = numbers.new_zeros(len(numbers), NUMBERS)
    counts.scatter_add_(1, numbers, torch.ones_like(numbers))
    return counts.gather(1, numbers).view_as(pieces)


def label_loss(logits: Tensor, classes: Tensor, pieces: Tensor) -> Tensor:
    """Cross-entropy of the kinds, and of ground, vertical and sky. Small things count more."""
    logs = logits.log_softmax(1)
    terms = classes * logs
    vertical = classes[:, STRUCTURE:].sum(1) * logs[:, STRUCTURE:].logsumexp(1)
    both = 0.5 * terms.sum(1) + terms[:, :STRUCTURE].sum(1) + vertical
    small = (areas_of(pieces) < SMALL_THING_CELLS) * classes[:, OBJECT]
    return -(both * (1 + 4 * small)).mean()


def near_boxes(masks: Tensor) -> Tensor:
    """1 in and around the box of each mask."""
    by_row, by_column = (
        F.max_pool1d(masks.amax(axis), 2 * NEARBY_CELLS + 1, 1, NEARBY_CELLS) for axis in (3, 2)
    )
    return by_row[..., None] * by_column[..., None, :]


def piece_loss(embedding: Tensor, pieces: Tensor, objects: Tensor) -> Tensor:
    """The cells near a seed's embedding should be its piece, as after a click."""
    numbers, vectors = pieces.flatten(1), embedding.flatten(2).mT
    trust, areas = wholeness(numbers), areas_of(numbers)
    odds = trust * areas**-0.65 * (areas >= 4) * (1 + 3 * objects.flatten(1))
    seeds = torch.multinomial(odds + 1e-12, SEEDS, replacement=True)
    own_number, own_area, own_odds = (x.gather(1, seeds)[..., None] for x in (numbers, areas, odds))
    numbers, trust = numbers[:, None], trust[:, None]
    same = (own_number == numbers).float()
    centres = vectors.take_along_dim(seeds[..., None], 1)
    centres = centres.lerp(same @ vectors / own_area, torch.rand_like(own_odds))
    logits = SAME_PIECE - centres.square().sum(2, True) - vectors.square().sum(2)[:, None]
    logits = logits + 2 * centres @ vectors.mT

    nearby = near_boxes(same.unflatten(2, pieces.shape[1:])).flatten(2).clamp(min=FAR_WEIGHT)
    other = (numbers > 0) & ((numbers != UNOUTLINED) | (own_number >= FIRST_OUTLINED))
    weights = torch.where(same > 0, trust, other * nearby) * (own_odds > 0)
    chances = logits.sigmoid() * weights
    dice = 1 - (2 * (chances * same).sum(2) + 1) / ((chances + same * weights).sum(2) + 1)
    entropy = F.binary_cross_entropy_with_logits(logits, same, weights, reduction="none").sum(2)
    return (dice + 0.25 * entropy / (own_area[..., 0] + 0.1 * weights.sum(2))).mean()


def border_loss(logits: Tensor, pieces: Tensor) -> Tensor:
    """A border cell has a neighbour in another piece."""
    numbers = pieces[:, None].float()
    highest, lowest = (sign * F.max_pool2d(sign * numbers, 3, 1, 1)[:, 0] for sign in (1, -1))
    border = highest != lowest
    weights = torch.where(border, (lowest > 0) & (highest != UNOUTLINED), wholeness(pieces))
    return F.binary_cross_entropy_with_logits(logits, border.float(), weights)


def depth_loss(log_depth: Tensor, truth: Tensor, weights: Tensor) -> Tensor:
    """Errors and their gradients, with each view's scale left free."""
    errors = log_depth - truth
    total = weights.sum((1, 2), True) + 1e-3
    loss = ((errors - (errors * weights).sum((1, 2), True) / total).abs() * weights).mean()
    for step in (1, 4):
        for axis in (1, 2):
            coarse, known = errors[:, ::step, ::step], weights[:, ::step, ::step]
            length = coarse.shape[axis] - 1
            both = known.narrow(axis, 0, length).minimum(known.narrow(axis, 1, length))
            loss = loss + 0.4 * (coarse.diff(dim=axis).abs() * both).mean()
    return loss


def front_loss(front: Tensor, truth: Tensor) -> Tensor:
    return ((front - truth).square() * (1 + 2 * truth.abs())).mean()
