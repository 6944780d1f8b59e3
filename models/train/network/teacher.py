"""Fits small heads on frozen DINOv2 features, and lets them complete each photo's truth."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .dino import Dino
from .marks import allowed_classes
from .photos import (
    CLASS_LABELS,
    CLASSES,
    GROUND,
    LABEL_COUNT,
    OBJECT,
    SKY,
    STRUCTURE,
    VERTICAL_LABEL,
    Photo,
)
from .pretrained import DINO_BASE

TAPPED_LAYERS = (8, 11)
WIDTH = 768
FEATURES = WIDTH * len(TAPPED_LAYERS)
HINTS = 48  # principal components of the features, which the student learns to imitate
CELLS = 2  # the label head predicts CELLS x CELLS places in each patch
UNLABELLED_ZOOM = 1.25  # their outlines come from the teacher alone, so it looks closer
TRUTH_SHARE = 0.8  # labels are coarse polygons, so the teacher keeps a say
GUESSED_HORIZON_WEIGHT = 0.4
FORBIDDEN_LOGIT = 12
BACKGROUND_KEEPS = 0.6
PATCHES_PER_STEP = 768


@dataclass
class Lesson:
    """A photo with all that the student should say of it."""

    source: str
    labelled: bool
    pixels: Tensor
    classes: Tensor  # CLASSES x height / 2 x width / 2, bytes that add up to 255
    hints: Tensor  # HINTS x rows x columns
    horizon: tuple[float, float]
    horizon_weight: float


def features_of(photos: list[Photo]) -> list[Tensor]:
    weights = {name: value.bfloat16() for name, value in DINO_BASE.weights().items()}
    dino = Dino(weights, TAPPED_LAYERS)
    return [dino.features(p.pixels, UNLABELLED_ZOOM if p.labels is None else 1) for p in photos]


def label_shares(labels: Tensor, size: tuple[int, ...]) -> Tensor:
    """The share of each label number in each cell of a grid."""
    planes = labels == torch.arange(LABEL_COUNT).view(-1, 1, 1)
    return F.interpolate(planes[None].float(), size, mode="area")[0]


def by_patch(cells: Tensor) -> Tensor:
    return F.pixel_unshuffle(cells, CELLS).permute(1, 2, 0).contiguous()


def level_edge(labels: Tensor) -> tuple[float, float] | None:
    """The horizon, where a sea or a plain meets the sky along a straight, level line."""
    meets = (labels[:-3] == CLASS_LABELS[SKY]) & (labels[3:] == CLASS_LABELS[GROUND])
    heights = (meets.nonzero()[:, 0] + 2) / len(labels)
    if meets.any(0).float().mean() < 0.25 or heights.std() > 0.012:
        return None
    return float(heights.mean()), float(heights.mean())


def known_horizon(photo: Photo) -> tuple[float, float] | None:
    return photo.horizon or (None if photo.labels is None else level_edge(photo.labels))


def horizon_offsets(horizon: tuple[float, float], rows: int, columns: int) -> Tensor:
    """From each patch down to the horizon, as a share of the height."""
    return torch.linspace(*horizon, columns) - ((torch.arange(rows) + 0.5) / rows)[:, None]


def fit_head(
    examples: list[tuple[str, Tensor, Tensor]],
    outputs: int,
    loss: Callable[[Tensor, Tensor], Tensor],
    steps: int,
) -> nn.Module:
    """Each example is a source, features and targets. Small sources are drawn more often."""
    sizes = Counter(source for source, _, _ in examples)
    odds = torch.tensor([sizes[source] ** -0.8 for source, _, _ in examples])
    head = nn.Sequential(nn.Linear(FEATURES, 256), nn.GELU(), nn.Linear(256, outputs))
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.2, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, steps, pct_start=0.1)
    photos_per_step = 48
    for _ in range(steps):
        inputs, targets = [], []
        for index in torch.multinomial(odds, photos_per_step, replacement=True).tolist():
            features, target = (part.flatten(0, 1) for part in examples[index][1:])
            chosen = torch.randint(len(features), (PATCHES_PER_STEP // photos_per_step,))
            inputs.append(features[chosen])
            targets.append(target[chosen])
        kept = (torch.rand(photos_per_step, 1, FEATURES) > 0.25).bfloat16() / 0.75
        with torch.autocast("cpu"):
            output = head((torch.stack(inputs) * kept).flatten(0, 1))
        optimiser.zero_grad()
        loss(output.float(), torch.cat(targets)).backward()
        optimiser.step()
        schedule.step()
    return head.requires_grad_(False)


def label_loss(output: Tensor, shares: Tensor) -> Tensor:
    logs = output.unflatten(1, (CLASSES, -1)).log_softmax(1)
    shares = shares.unflatten(1, (LABEL_COUNT, -1))
    any_kind = shares[:, VERTICAL_LABEL] * logs[:, STRUCTURE:].logsumexp(1)
    by_class = shares[:, CLASS_LABELS] * logs
    return -(by_class.sum(1) + 0.5 * by_class[:, OBJECT] + any_kind).mean()


def offset_loss(output: Tensor, offsets: Tensor) -> Tensor:
    """The negative log of a Laplace distribution."""
    offset, log_spread = output.unbind(1)
    return ((offset / 4 - offsets).abs() * 16 * (-log_spread).exp() + log_spread).mean()


def snap_to_edges(classes: Tensor, colours: Tensor, rounds: int = 5) -> Tensor:
    """Averages each pixel with near ones of like colour (Araslanov and Roth, 2020)."""
    reach = 6
    height, width = colours.shape[1:]
    shifts = [(y * d, x * d) for d in (1, 3, reach) for y in (-1, 0, 1) for x in (-1, 0, 1)]

    def neighbours(planes: Tensor) -> list[Tensor]:
        padded = F.pad(planes, (reach,) * 4, mode="replicate")
        return [padded[:, reach + y :, reach + x :][:, :height, :width] for y, x in shifts]

    gaps = torch.stack([(near - colours).abs().mean(0) for near in neighbours(colours)])
    likeness = (-gaps / (0.3 * gaps.mean(0) + 0.004)).exp()
    likeness /= likeness.sum(0)
    for _ in range(rounds):
        near = neighbours(classes)
        classes = torch.zeros_like(classes)
        for weight, planes in zip(likeness, near, strict=True):
            classes.addcmul_(planes, weight)
    return classes


class Teacher:
    def __init__(self, photos: list[Photo], features: list[Tensor], steps: int = 1500) -> None:
        labels, horizons = [], []
        for photo, grid in zip(photos, features, strict=True):
            rows, columns = grid.shape[:2]
            if photo.labels is not None:
                shares = label_shares(photo.labels, (rows * CELLS, columns * CELLS))
                labels.append((photo.source, grid, by_patch(shares)))
            if horizon := known_horizon(photo):
                horizons.append((photo.source, grid, horizon_offsets(horizon, rows, columns)))
        if not labels or not horizons:
            raise SystemExit("Training needs some photos with labels, and some with horizons.")
        self.label_head = fit_head(labels, CLASSES * CELLS**2, label_loss, steps)
        # A second head also learns from the marks, whose choices the first one settles.
        for photo, grid in zip(photos, features, strict=True):
            if photo.labels is None and (shares := self.marked_shares(photo, grid)).any():
                labels.append((photo.source, grid, by_patch(shares)))
        self.label_head = fit_head(labels, CLASSES * CELLS**2, label_loss, 2 * steps)
        self.horizon_head = fit_head(horizons, 2, offset_loss, steps // 2)
        # Photos without labels are few but varied, so they are sampled more densely.
        sample = torch.cat(
            [
                grid.flatten(0, 1)[:: 11 if photo.labels is None else 29, -WIDTH:]
                for photo, grid in zip(photos, features, strict=True)
            ]
        ).float()
        self.centre = sample.mean(0)
        variances, axes = torch.linalg.eigh(sample.T.cov())
        self.axes = axes[:, -HINTS:] / variances[-HINTS:] ** 0.25

    def logits(self, photo: Photo, grid: Tensor) -> Tensor:
        logits = F.pixel_shuffle(self.label_head(grid.float()).permute(2, 0, 1), CELLS)
        marked = logits - FORBIDDEN_LOGIT * ~allowed_classes(photo.name, *logits.shape[1:])
        # What one background loses goes mostly to the others, or objects would swell.
        lost = logits[:OBJECT].logsumexp(0) - marked[:OBJECT].logsumexp(0)
        marked[:OBJECT] += BACKGROUND_KEEPS * lost
        return marked

    def marked_shares(self, photo: Photo, grid: Tensor) -> Tensor:
        guess = self.logits(photo, grid).softmax(0)
        shares = torch.zeros(LABEL_COUNT, *guess.shape[1:])
        shares[CLASS_LABELS, :] = guess * ~allowed_classes(photo.name, *guess.shape[1:]).all(0)
        return shares

    def classes(self, photo: Photo, grid: Tensor) -> Tensor:
        colours = F.avg_pool2d(photo.pixels.contiguous() / 255, 2)
        logits = self.logits(photo, grid)
        guess = F.interpolate(logits[None].contiguous(), colours.shape[1:], mode="bilinear")[0]
        guess = guess.softmax(0)
        if photo.labels is None:
            sharpened = snap_to_edges(guess, colours) ** 2 * guess**0.5
            return sharpened / sharpened.sum(0)
        shares = label_shares(photo.labels, colours.shape[1:])
        truth = shares[CLASS_LABELS, :]
        kinds = guess[STRUCTURE:] + 1e-6
        truth[STRUCTURE:] += shares[VERTICAL_LABEL] * kinds / kinds.sum(0)
        return TRUTH_SHARE * truth + (1 - TRUTH_SHARE * truth.sum(0)) * guess

    def horizon(self, grid: Tensor) -> tuple[float, float]:
        offset, log_spread = self.horizon_head(grid).unbind(2)
        votes = offset / 4 - horizon_offsets((0, 0), *offset.shape)
        height = float(votes.flatten() @ (-2 * log_spread).flatten().softmax(0))
        return height, height

    def lesson(self, photo: Photo, features: Tensor) -> Lesson:
        grid = features.float()
        hints = F.normalize((grid[..., -WIDTH:] - self.centre) @ self.axes, dim=2)
        horizon = known_horizon(photo)
        return Lesson(
            source=photo.source,
            labelled=photo.labels is not None,
            pixels=photo.pixels,
            classes=(self.classes(photo, grid) * 255).round().byte(),
            hints=hints.permute(2, 0, 1).half(),
            horizon=horizon or self.horizon(grid),
            horizon_weight=1 if horizon else GUESSED_HORIZON_WEIGHT,
        )
