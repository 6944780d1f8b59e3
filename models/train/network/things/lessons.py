"""Views of the photos, each with its frozen features and its truth."""

import random
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional as F

from ..dino import Dino
from ..photos import CLASSES, GROUND, OBJECT, Photo
from ..student import LABEL_STRIDE
from ..views import sample
from ..work import cached
from .base import Base
from .framing import Framing, expose, frame_photo
from .pieces import FIRST_OUTLINED
from .study import Features, features_of, masks_of
from .truth import Truth, find_truth

STEP = 0.08  # of log depth; less is no occlusion
SHIFTS = ((0, 1), (1, 0), (0, 2), (2, 0), (2, 2), (2, -2))
PASTED_SHARES = (0.012, 0.3)  # of its photo, for a thing to be pasted into others
PASTED_PER_VIEW = 3


@dataclass
class Lesson:
    source: str
    features: Features
    truth: Truth  # with one cell for each of the heads' outputs
    front: Tensor  # 1 on the near side of an occlusion, and -1 on the far side


def crop_truth(truth: Truth, framing: Framing) -> Truth:
    """At the view's full size."""
    pieces, log_depth, depth_weights = (
        sample(plane[None], framing.crop, framing.frame, 1, "nearest")[0]
        for plane in (truth.pieces, truth.log_depth, truth.depth_weights)
    )
    classes = sample(truth.classes, framing.crop, framing.frame, 1)
    return Truth(classes, pieces.long(), log_depth, depth_weights, truth.measured)


def to_cells(truth: Truth) -> Truth:
    middle = slice(LABEL_STRIDE // 2, None, LABEL_STRIDE)
    return Truth(
        F.avg_pool2d(truth.classes, LABEL_STRIDE).half(),
        truth.pieces[middle, middle].clone(),
        truth.log_depth[middle, middle].clone(),
        truth.depth_weights[middle, middle].clone(),
        truth.measured,
    )


def find_front(truth: Truth) -> Tensor:
    """Compares each cell with its neighbours in other pieces. An object hides what is beside it."""
    depth = torch.where(truth.depth_weights > 0, truth.log_depth, torch.inf).clamp(max=20)
    is_object = (truth.classes.argmax(0) == OBJECT) & (truth.pieces >= FIRST_OUTLINED)
    front = torch.zeros_like(depth)
    rows, columns = depth.shape
    for down, across in SHIFTS:
        here = (slice(rows - down), slice(max(-across, 0), columns - max(across, 0)))
        there = (slice(down, None), slice(max(across, 0), columns - max(-across, 0)))
        gap = depth[there] - depth[here]
        sign = gap.sign() * (gap.abs() > STEP)
        if not truth.measured:
            order = is_object[here].float() - is_object[there].float()
            underfoot = truth.pieces[there] == 1 + GROUND
            sign = torch.where((order != 0) & ~underfoot & (gap.abs() < STEP), order, sign)
            sign *= truth.pieces[here] != truth.pieces[there]
        front[here] += sign
        front[there] -= sign
    return front.clamp(-1, 1)


def cut_outs(photo: Photo, truth: Truth) -> list[Tensor]:
    """Each object that is whole in the photo, as colours and a mask."""
    found = []
    for number in truth.pieces.unique()[truth.pieces.unique() >= FIRST_OUTLINED]:
        mask = truth.pieces == number
        inside = mask[2:-2, 2:-2].sum() == mask.sum()
        large = PASTED_SHARES[0] < mask.float().mean() < PASTED_SHARES[1]
        if inside and large and truth.classes[OBJECT][mask].min() > 0.9:
            alpha = F.interpolate(mask[None, None].float(), photo.pixels.shape[1:], mode="bilinear")
            (top, left), (bottom, right) = alpha[0, 0].nonzero().aminmax(dim=0)
            found.append(
                torch.cat([photo.pixels / 255, alpha[0]])[:, top:bottom, left:right].clone()
            )
    return found


def paste(cut_out: Tensor, colours: Tensor, truth: Truth) -> None:
    """Stands it on the ground: small and anywhere, or large and overlapping another object."""
    ground = (truth.pieces == 1 + GROUND).nonzero()
    if len(ground) == 0:
        return
    rows, columns = truth.pieces.shape
    objects = ((truth.classes[OBJECT] > 0.9) & (truth.pieces >= FIRST_OUTLINED)).nonzero()
    foot, middle = random.choice(ground).tolist()
    height = rows * random.uniform(0.05, 0.14)
    if len(objects) and random.random() < 0.5:
        neighbour = (truth.pieces == truth.pieces[tuple(random.choice(objects))]).nonzero()
        (top, left), (bottom, right) = (ends.tolist() for ends in neighbour.aminmax(dim=0))
        foot = min(bottom + random.randint(2, 24), rows - 1)
        middle, height = random.choice((left, right)), (bottom - top) * random.uniform(0.7, 1.1)
    zoom = min(height / cut_out.shape[1], 0.4 * columns / cut_out.shape[2], 1.5)
    size = [max(round(side * zoom), 4) for side in cut_out.shape[1:]]
    scaled = F.interpolate(cut_out[None], size, mode="bilinear", antialias=True)[0]
    left = middle - size[1] // 2
    layer = F.pad(scaled, (left, columns - left - size[1], foot - size[0], rows - foot))
    mask = layer[3] > 0.5
    if not mask.any():
        return
    colours.lerp_(layer[:3], (2 * layer[3] - 0.5).clamp(0, 1))
    hidden = truth.log_depth[mask & (truth.depth_weights > 0)]
    truth.log_depth[mask] = torch.cat([hidden, truth.log_depth[foot, middle, None]]).min()
    truth.depth_weights[mask] = truth.depth_weights[foot, middle].clone()
    truth.pieces[mask] = max(int(truth.pieces.max()) + 1, FIRST_OUTLINED)
    truth.classes[:, mask] = torch.eye(CLASSES)[:, OBJECT, None]


def has_things(truth: Truth) -> bool:
    outlined = truth.classes[OBJECT] * (truth.pieces >= FIRST_OUTLINED)
    return not truth.measured and outlined.float().mean() > 0.08


def prepare_lessons(
    photos: list[tuple[Photo, bool]], base: Base, encoder: Dino, work: Path
) -> list[Lesson]:
    """One view of each photo. One with things gets a larger view too, with more pasted in."""
    truths = []
    for photo, outlined in photos:
        masks = masks_of(photo, base, work) if outlined else None
        path = work / "truth" / f"{photo.key}.pt"
        truths.append(cached(path, Truth, partial(find_truth, photo, base, masks)))
    pairs = [(photo, truth) for (photo, _), truth in zip(photos, truths, strict=True)]
    stock = [thing for pair in pairs if has_things(pair[1]) for thing in cut_outs(*pair)]

    lessons = []
    for photo, truth in pairs:
        for number in range(1 + has_things(truth)):
            framing = frame_photo(photo, number)
            seen = crop_truth(truth, framing)
            for _ in range(PASTED_PER_VIEW if number and stock else 0):
                paste(random.choice(stock), framing.colours, seen)
            features = features_of(expose(framing.colours), base, encoder, work)
            cells = to_cells(seen)
            lessons.append(Lesson(photo.source, features, cells, find_front(cells)))
    return lessons
