"""What the heads are asked to get right."""

import torch
from torch import Tensor
from torch.nn import functional as F

from ..photos import OBJECT, STRUCTURE
from .pieces import FIRST_OUTLINED, UNOUTLINED, wholeness

SAME_PIECE = 4.0  # the squared distance in the embedding at which the odds are even
SEEDS = 16
NEARBY_CELLS = 12
FAR_WEIGHT = 0.15  # pieces that never touch may look alike
SMALL_THING_CELLS = 70


def label_loss(logits: Tensor, classes: Tensor, pieces: Tensor) -> Tensor:
    """Cross-entropy of the kinds, and of ground, vertical and sky. Small things count more."""
    logs = logits.log_softmax(1)
    terms = classes * logs
    vertical = classes[:, STRUCTURE:].sum(1) * logs[:, STRUCTURE:].logsumexp(1)
    both = 0.5 * terms.sum(1) + terms[:, :STRUCTURE].sum(1) + vertical
    areas = torch.stack([numbers.flatten().bincount()[numbers] for numbers in pieces])
    small = (areas < SMALL_THING_CELLS) * classes[:, OBJECT]
    return -(both * (1 + 4 * small)).mean()


def piece_loss(embedding: Tensor, pieces: Tensor, objects: Tensor) -> Tensor:
    """For one view: the cells near a seed's embedding should be its piece, as after a click."""
    numbers, vectors = pieces.flatten(), embedding.flatten(1).T
    trust = wholeness(numbers)
    areas = numbers.bincount()[numbers]
    odds = trust * areas**-0.65 * (areas >= 4) * (1 + 3 * objects.flatten())
    if not odds.any():
        return embedding.sum() * 0
    seeds = torch.multinomial(odds, SEEDS, replacement=True)
    same = (numbers[seeds, None] == numbers).float()
    centres = vectors[seeds].lerp(same @ vectors / areas[seeds, None], torch.rand(SEEDS, 1))
    logits = SAME_PIECE - centres.square().sum(1, True) - vectors.square().sum(1)
    logits = logits + 2 * centres @ vectors.T

    by_row, by_column = (
        F.max_pool1d(
            same.view(SEEDS, *pieces.shape).amax(axis), 2 * NEARBY_CELLS + 1, 1, NEARBY_CELLS
        )
        for axis in (2, 1)
    )
    nearby = (by_row[:, :, None] * by_column[:, None]).flatten(1).clamp(min=FAR_WEIGHT)
    other = (numbers > 0) & ((numbers != UNOUTLINED) | (numbers[seeds, None] >= FIRST_OUTLINED))
    weights = torch.where(same > 0, trust, other * nearby)
    chances = logits.sigmoid() * weights
    dice = 1 - (2 * (chances * same).sum(1) + 1) / ((chances + same * weights).sum(1) + 1)
    entropy = F.binary_cross_entropy_with_logits(logits, same, weights, reduction="none").sum(1)
    return (dice + 0.25 * entropy / (areas[seeds] + 0.1 * weights.sum(1))).mean()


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
