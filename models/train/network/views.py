"""Turns lessons into the varied views that users' photos are: cropped, tilted, faded, crowded."""

import math
import random
from collections import Counter
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional as F

from .photos import CLASSES, GROUND, OBJECT, SKY, STRUCTURE, TERRAIN, normalise
from .student import LABEL_STRIDE, VOTE_STRIDE
from .teacher import HINTS, Lesson

# Rows and columns, in multiples of 32. The last steps use frames near the plug-in's size.
SMALL_FRAMES = ((224, 288), (224, 288), (256, 256), (288, 224), (192, 352))
LARGE_FRAMES = ((288, 384), (288, 384), (320, 320), (384, 288), (256, 416))
LARGE_FRAMES_FROM = 0.85  # a share of the training's steps
LUMA = torch.tensor([0.299, 0.587, 0.114])


@dataclass
class View:
    colours: Tensor  # 0..1
    classes: Tensor  # at half the size
    hints: Tensor
    horizon: Tensor  # pixels below the middle, slope, and weight


def chance(probability: float) -> bool:
    return random.random() < probability


def log_uniform(low: float, high: float) -> float:
    return math.exp(random.uniform(math.log(low), math.log(high)))


def choose_crop(pixels: Tensor, frame: tuple[int, int], zoom: float) -> Tensor:
    """A 2x3 map from the frame into the photo, both from -1 to 1."""
    height, width = pixels.shape[1:]
    roll = math.radians(random.gauss(0, 6)) if chance(0.5) else 0
    cos, sin = math.cos(roll), math.sin(roll)
    across = frame[1] * log_uniform(0.87, 1.15) * random.choice((-1, 1))
    linear = torch.tensor(
        [
            [cos * across / width, -sin * frame[0] / width],
            [sin * across / height, cos * frame[0] / height],
        ]
    )
    linear /= linear.abs().sum(1).max() * zoom
    shift = (1 - linear.abs().sum(1)) * (2 * torch.rand(2) - 1)
    return torch.cat([linear, shift[:, None]], 1)


def sample(
    planes: Tensor, crop: Tensor, frame: tuple[int, int], stride: int, mode: str = "bilinear"
) -> Tensor:
    y, x = ((torch.arange(side // stride) + 0.5) * (2 * stride / side) - 1 for side in frame)
    rows, columns = y[:, None] * crop[:, 1] + crop[:, 2], x[:, None] * crop[:, 0]
    grid = rows.repeat(1, len(x)) + columns.flatten()
    grid = grid.view(1, len(y), len(x), 2)
    return F.grid_sample(planes[None].float(), grid, mode, "border", False)[0]


def crop_view(lesson: Lesson, frame: tuple[int, int], zoom: float) -> View:
    crop = choose_crop(lesson.pixels, frame, zoom)
    left, right = lesson.horizon
    # The line a x + b y + c = 0, first in the photo and then in the frame.
    a, b, c = (torch.tensor([left - right, 1.0]) @ crop).tolist()
    c -= left + right - 1
    horizon = (-c / b * frame[0] / 2, -a / b * frame[0] / frame[1], lesson.horizon_weight)
    return View(
        sample(lesson.pixels, crop, frame, 1).div_(255),
        sample(lesson.classes, crop, frame, 2).div_(255),
        sample(lesson.hints, crop, frame, VOTE_STRIDE),
        torch.tensor(horizon),
    )


def full_size(mask: Tensor) -> Tensor:
    return F.interpolate(mask[None, None], scale_factor=2, mode="bilinear")[0]


def paste_objects(view: View, donor: View) -> None:
    mask = ((donor.classes[OBJECT] - 0.35) / 0.3).clamp_(0, 1)
    view.colours.lerp_(donor.colours, full_size(mask))
    view.classes *= 1 - mask
    view.classes[OBJECT] += mask
    view.hints.lerp_(donor.hints, F.avg_pool2d(mask[None], VOTE_STRIDE // 2))
    view.horizon[2] *= 0.5


def repaint(view: View, region: int, colour: Tensor, contrast: float) -> None:
    """Gives a class another mean colour, and keeps its texture."""
    mask = full_size(view.classes[region] ** 2)
    luma = view.colours.mean(0, keepdim=True)
    texture = (luma - (luma * mask).sum() / (mask.sum() + 1)) * contrast
    view.colours.lerp_(texture + colour.view(3, 1, 1), mask)


def change_weather(view: View) -> None:
    if chance(0.1):  # snow
        snow = random.uniform(0.65, 0.95) + torch.tensor([-1, 0, 1]) * random.uniform(0, 0.07)
        repaint(view, GROUND, snow, random.uniform(0.25, 0.8))
    elif chance(0.08):  # courts, tracks and sand
        repaint(view, GROUND, 0.2 + 0.5 * torch.rand(3), random.uniform(0.3, 1))
    if chance(0.06):  # dusk and night
        repaint(view, SKY, torch.rand(3) * torch.tensor([1, 0.6, 0.7]) * random.random(), 0.8)


def flatten(view: View) -> None:
    """Plain, grainy colours, as in fog, at night or in a drawing: only the layout tells."""
    contrast = random.uniform(0, 0.15)
    colours = F.avg_pool2d(view.colours, 2)
    for region, mask in enumerate(view.classes):
        mean = (colours * mask).sum((1, 2)) / (mask.sum() + 1e-3)
        repaint(view, region, mean + 0.06 * torch.randn(3), contrast)
    if chance(0.6):
        view.colours += torch.randn(view.colours.shape[1:]) * random.uniform(0, 0.035)


def level_snowfields(view: View) -> None:
    """Labelled snow is nearly all on mountains, but snow that people stand on is ground."""
    classes = view.classes
    if classes[OBJECT].mean() < 0.003 or classes[TERRAIN, -1].mean() < 0.15:
        return
    luma = F.avg_pool2d(view.colours.mean(0, keepdim=True), 2)[0]
    snow = classes[TERRAIN] * (luma > 0.42)
    obstacles = classes[STRUCTURE:OBJECT].sum(0) - snow
    if obstacles[-len(snow) // 4 :].mean() < 0.15:
        snow *= obstacles.flip(0).cumsum(0).flip(0) < 0.08 * len(snow)
        classes[TERRAIN] -= snow
        classes[GROUND] += snow


def develop(colours: Tensor) -> Tensor:
    """Exposure, colour casts, black and white, and faded prints."""
    saturation = 0 if chance(0.15) else log_uniform(0.6, 1.5)
    mix = saturation * torch.eye(3) + (1 - saturation) * LUMA
    cast = 0.12 if chance(0.2) else 0.03 * bool(saturation)
    mix *= (1 + cast * torch.randn(3, 1)) * log_uniform(0.45 if chance(0.15) else 0.8, 1.25)
    colours = (mix @ colours.flatten(1)).view_as(colours).clamp_(0, 1)
    colours.lerp_(colours * colours, random.uniform(-0.6, 0.6))
    if chance(0.15):
        colours.lerp_(0.5 + 0.3 * torch.rand(3, 1, 1), random.uniform(0.1, 0.35))
    return colours


def drawing(frame: tuple[int, int]) -> View:
    """Boxes on a plain, as in a diagram or a render. No photo is this bare."""
    rows, columns = frame
    colours, classes = torch.zeros(3, rows, columns), torch.zeros(CLASSES, rows, columns)
    grain = random.uniform(0, 0.05) if chance(0.6) else 0

    def fill(box: tuple[float, ...], region: int, colour: Tensor) -> None:
        left, top, right, bottom = box
        y, x = (
            slice(int(top * rows), int(bottom * rows)),
            slice(int(left * columns), int(right * columns)),
        )
        noise = torch.randn(colours[0, y, x].shape) * grain * random.random()
        colours[:, y, x] = colour.view(3, 1, 1) + noise
        classes[:, y, x] = (torch.arange(CLASSES) == region).view(-1, 1, 1)

    horizon = random.uniform(0.35, 0.72)
    fill((0, 0, 1, horizon), SKY, torch.tensor([0.55, 0.7, 0.9]) + 0.08 * torch.randn(3))
    fill((0, horizon, 1, 1), GROUND, torch.tensor([0.38, 0.48, 0.28]) + 0.1 * torch.randn(3))
    for _ in range(random.choice((0, 1, 1, 1, 2))):
        left, top = random.uniform(0, 0.6), random.uniform(0.05, horizon - 0.15)
        right, foot = left + random.uniform(0.15, 0.65), horizon + max(random.gauss(0.04, 0.1), 0)
        fill((left, top, right, foot), STRUCTURE, 0.2 + 0.6 * torch.rand(3))
        pitch, glass = random.uniform(0.07, 0.16), 0.3 * torch.rand(3)
        for bay in range(int((right - left) / pitch) * chance(0.5)):
            for storey in range(int((foot - top) / pitch)):
                x, y = left + (bay + 0.3) * pitch, top + (storey + 0.2) * pitch
                fill((x, y, x + 0.45 * pitch, y + 0.6 * pitch), STRUCTURE, glass)
    hints = torch.zeros(HINTS, rows // VOTE_STRIDE, columns // VOTE_STRIDE)
    line = torch.tensor([(horizon - 0.5) * rows, 0, 0.5])
    return View(colours.clamp_(0, 1), F.avg_pool2d(classes, 2), hints, line)


class Views:
    def __init__(self, lessons: list[Lesson]) -> None:
        self.lessons = lessons
        # Every source gets a like share of the views, however few photos it has.
        sizes = Counter(lesson.source for lesson in lessons)
        objects = [float(lesson.classes[OBJECT].float().mean()) / 255 for lesson in lessons]
        self.odds = [
            sizes[lesson.source] ** -0.65 * (1 + 4 * min(share, 0.1))
            for lesson, share in zip(lessons, objects, strict=True)
        ]
        self.donor_odds = [
            odds * (0.04 < share < 0.5) + 1e-9
            for odds, share in zip(self.odds, objects, strict=True)
        ]

    def view(self, frame: tuple[int, int]) -> View:
        if chance(0.012):
            return drawing(frame)
        (lesson,) = random.choices(self.lessons, self.odds)
        closest = max(1.3, min(lesson.pixels.shape[1:]) / 160)
        view = crop_view(lesson, frame, 1 if chance(0.35) else log_uniform(1, closest))
        change_weather(view)
        if chance(0.35):
            (donor,) = random.choices(self.lessons, self.donor_odds)
            paste_objects(view, crop_view(donor, frame, log_uniform(1, 1.8)))
        level_snowfields(view)
        if chance(0.03):
            flatten(view)
        view.colours = develop(view.colours)
        return view

    def batch(self, size: int, progress: float) -> View:
        """Ready for the network: normalised, and with classes at the size of its output."""
        frame = random.choice(LARGE_FRAMES if progress >= LARGE_FRAMES_FROM else SMALL_FRAMES)
        views = [self.view(frame) for _ in range(size)]
        colours = torch.stack([normalise(view.colours).bfloat16() for view in views])
        return View(
            colours.contiguous(memory_format=torch.channels_last),
            F.avg_pool2d(torch.stack([view.classes for view in views]), LABEL_STRIDE // 2),
            torch.stack([view.hints for view in views]),
            torch.stack([view.horizon for view in views]),
        )
