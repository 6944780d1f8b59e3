"""Cuts things out of photos and pastes them into views, where they crowd and hide one another."""

import random
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional as F

from ..photos import GROUND, OBJECT
from ..student import LABEL_STRIDE
from ..views import chance, log_uniform
from .pieces import FIRST_OUTLINED
from .study import Lesson
from .truth import Truth

SHARES = (0.01, 0.4)  # of its photo, for a thing to be cut out
MOST_ZOOM = 2
CLOSER = 0.25  # in log depth, than what a close-up hides


@dataclass
class CutOut:
    planes: Tensor  # colours and opacity, as bytes
    close_up: bool  # the photo's lower edge cut it


def cut_outs(lesson: Lesson) -> list[CutOut]:
    """Each object that neither the top nor a side of the photo cuts."""
    pieces, pixels = lesson.truth.pieces.long(), lesson.photo.pixels
    areas = pieces.flatten().bincount()
    objects = pieces[lesson.truth.classes[OBJECT] > 230].bincount(minlength=len(areas))
    fit = (areas > SHARES[0] * pieces.numel()) & (areas < SHARES[1] * pieces.numel())
    fit &= objects > 0.95 * areas
    fit[:FIRST_OUTLINED] = False
    for edge in (pieces[:2], pieces[:, :2], pieces[:, -2:]):
        fit[edge] = False
    found = []
    for number in fit.nonzero():
        mask = pieces == number
        alpha = F.interpolate(255.0 * mask[None, None], pixels.shape[1:], mode="bilinear")[0].byte()
        (top, left), (bottom, right) = alpha[0].nonzero().aminmax(dim=0)
        planes = torch.cat([pixels, alpha])[:, top : bottom + 1, left : right + 1]
        found.append(CutOut(planes.clone(), bool(mask[-2:].any())))
    return found


def choose_place(cut_out: CutOut, truth: Truth) -> tuple[int, int, float] | None:
    """The row and column of its foot, and its height, in the truth's cells."""
    rows, columns = truth.pieces.shape
    if cut_out.close_up:
        return rows, random.randrange(columns), rows * random.uniform(0.3, 0.9)
    ground = (truth.pieces == 1 + GROUND).nonzero()
    if len(ground) == 0:
        return None
    objects = truth.pieces[(truth.classes[OBJECT] > 0.9) & (truth.pieces >= FIRST_OUTLINED)]
    if len(objects) and chance(0.5):
        neighbour = (truth.pieces == random.choice(objects)).nonzero()
        (top, left), (bottom, right) = (ends.tolist() for ends in neighbour.aminmax(dim=0))
        height = (bottom - top) * random.uniform(0.7, 1.1)
        return min(bottom + random.randint(1, 6), rows), random.choice((left, right)), height
    foot, middle = random.choice(ground).tolist()
    return foot, middle, rows * log_uniform(0.035, 0.3)


def paste(cut_out: CutOut, colours: Tensor, truth: Truth) -> None:
    place = choose_place(cut_out, truth)
    if place is None:
        return
    (foot, middle, height), (rows, columns) = place, truth.pieces.shape
    _, own_height, own_width = cut_out.planes.shape
    zoom = min(height / own_height, 0.55 * columns / own_width, MOST_ZOOM / LABEL_STRIDE)
    high, wide = (max(round(side * zoom), 1) for side in (own_height, own_width))
    if high > foot:
        return
    planes = (cut_out.planes.flip(2) if chance(0.5) else cut_out.planes) / 255
    size = (LABEL_STRIDE * high, LABEL_STRIDE * wide)
    layer = F.interpolate(planes[None], size, mode="bilinear", antialias=True)[0]
    opacity = (2 * layer[3:] - 0.5).clamp(0, 1)
    left, top = min(max(middle - wide // 2, 0), columns - wide), foot - high
    colours[:, LABEL_STRIDE * top :, LABEL_STRIDE * left :][:, : size[0], : size[1]].lerp_(
        layer[:3], opacity
    )
    margins = (left, columns - left - wide, top, rows - foot)
    cover = F.pad(F.avg_pool2d(opacity, LABEL_STRIDE)[0], margins)
    mask = cover > 0.5
    hidden = truth.log_depth[mask & (truth.depth_weights > 0)]
    under = (min(foot, rows - 1), middle)
    nearest = torch.cat([hidden, truth.log_depth[under][None]]).min()
    truth.log_depth[mask] = nearest - CLOSER * cut_out.close_up
    # How near a close-up is cannot be seen, only that it is nearer.
    truth.depth_weights[mask] = truth.depth_weights[under] * (0.3 if cut_out.close_up else 1)
    truth.pieces[mask] = max(int(truth.pieces.max()) + 1, FIRST_OUTLINED)
    truth.classes *= 1 - cover
    truth.classes[OBJECT] += cover
