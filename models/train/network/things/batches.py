"""Draws views of the lessons: cropped, rolled, recoloured and crowded."""

import math
import random
from collections import Counter
from itertools import accumulate
from typing import NamedTuple

import torch
from torch import Tensor

from ..photos import GROUND, OBJECT
from ..student import LABEL_STRIDE
from ..views import chance, choose_crop, develop, log_uniform, sample
from .pasting import cut_outs, paste
from .pieces import FIRST_OUTLINED
from .study import Lesson
from .truth import Truth

# Rows and columns, as the plug-in sizes photos of these shapes, and the odds of each.
FRAMES = {(352, 480): 7, (352, 512): 3, (416, 416): 4, (480, 352): 4, (256, 672): 1.5}
STEP = 0.08  # of log depth; less is no occlusion
SHIFTS = ((0, 1), (1, 0), (0, 2), (2, 0), (2, 2), (2, -2))


class Batch(NamedTuple):
    pixels: Tensor
    classes: Tensor
    pieces: Tensor
    log_depth: Tensor
    depth_weights: Tensor
    front: Tensor  # 1 on the near side of an occlusion, and -1 on the far side


def find_front(truth: Truth, measured: bool) -> Tensor:
    """Compares each cell with its neighbours in other pieces. An object hides what is beside it."""
    depth = torch.where(truth.depth_weights > 0, truth.log_depth, 20)
    is_object = (truth.classes.max(0).indices == OBJECT) & (truth.pieces >= FIRST_OUTLINED)
    is_ground = truth.pieces == 1 + GROUND
    front = torch.zeros_like(depth)
    rows, columns = depth.shape
    for down, across in SHIFTS:
        here = (slice(rows - down), slice(max(-across, 0), columns - max(across, 0)))
        there = (slice(down, None), slice(max(across, 0), columns - max(-across, 0)))
        gap = depth[there] - depth[here]
        sign = gap.sign() * (gap.abs() > STEP)
        if not measured:
            order = is_object[here].float() - is_object[there].float()
            at_foot = is_ground[here] | is_ground[there]
            sign = torch.where((gap.abs() < STEP) & ~at_foot, order, sign)
            sign *= truth.pieces[here] != truth.pieces[there]
        front[here] += sign
        front[there] -= sign
    return front.clamp(-1, 1)


def crop_truth(truth: Truth, crop: Tensor, frame: tuple[int, int]) -> Truth:
    """With one cell for each of the heads' outputs."""
    planes = torch.stack([truth.pieces, truth.log_depth, truth.depth_weights])
    pieces, log_depth, depth_weights = sample(planes, crop, frame, LABEL_STRIDE, "nearest")
    classes = sample(truth.classes, crop, frame, LABEL_STRIDE).div_(255)
    return Truth(classes, pieces.long(), log_depth, depth_weights)


def odds_of(lessons: list[Lesson]) -> list[float]:
    """Small sources are drawn more often, and so are photos with things."""
    sizes = Counter(lesson.photo.source for lesson in lessons)
    odds = []
    for lesson in lessons:
        things = (lesson.truth.classes[OBJECT] > 230) & (lesson.truth.pieces >= FIRST_OUTLINED)
        odds.append(
            sizes[lesson.photo.source] ** -0.5 * (1 + 8 * min(float(things.float().mean()), 0.1))
        )
    return odds


class Batches:
    def __init__(self, lessons: list[Lesson], size: int) -> None:
        self.lessons, self.size = lessons, size
        self.stock = [
            thing for lesson in lessons if lesson.photo.depth is None for thing in cut_outs(lesson)
        ]
        odds = odds_of(lessons)
        aspects = [
            lesson.photo.pixels.shape[1] / lesson.photo.pixels.shape[2] for lesson in lessons
        ]
        # A frame prefers the photos of which it shows most.
        self.summed_odds = {
            (rows, columns): list(
                accumulate(
                    own * math.exp(-2 * abs(math.log(aspect * columns / rows)))
                    for own, aspect in zip(odds, aspects, strict=True)
                )
            )
            for rows, columns in FRAMES
        }

    def view(self, frame: tuple[int, int]) -> Batch:
        (lesson,) = random.choices(self.lessons, cum_weights=self.summed_odds[frame])
        pixels = lesson.photo.pixels
        closest = max(1.2, min(pixels.shape[1:]) / 180)
        crop = choose_crop(pixels, frame, 1 if chance(0.45) else log_uniform(1, closest))
        colours = sample(pixels, crop, frame, 1).div_(255)
        truth = crop_truth(lesson.truth, crop, frame)
        for _ in range(random.choice((0, 0, 0, 1, 2, 4)) if self.stock else 0):
            paste(random.choice(self.stock), colours, truth)
        return Batch(
            develop(colours).mul_(255).round_().clamp_(0, 255).byte(),
            truth.classes.half(),
            truth.pieces.short(),
            truth.log_depth,
            truth.depth_weights.half(),
            find_front(truth, lesson.photo.depth is not None).half(),
        )

    def draw(self, progress: float) -> Batch:
        (frame,) = random.choices(list(FRAMES), list(FRAMES.values()))
        views = [self.view(frame) for _ in range(self.size)]
        return Batch(*(torch.stack(parts) for parts in zip(*views, strict=True)))
