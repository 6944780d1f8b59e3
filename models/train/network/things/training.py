"""Fits the heads to views of the lessons, and then the encoder with them."""

from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from ..dino import PATCH_PX, Dino
from ..fitting import Course, Run, fit
from ..hardware import DEVICE, ON_GPU, low_precision
from ..photos import OBJECT, normalise
from ..student import Computation
from . import losses
from .base import CELL_PX, TAPS, Base
from .batches import Batch, Batches
from .heads import BORDER, FRONT, LOG_DEPTH, Heads, with_places
from .muon import Muon
from .study import Lesson

BATCH = 24 if ON_GPU else 6
RATE = 2e-3
TUNING_RATE = 5e-4  # of the heads, once the encoder learns too
ENCODER_RATE = 4e-5  # of its last layer
LAYER_DECAY = 0.8  # from each layer's rate to that of the one before
DROPOUT = 0.1  # of the encoder's channels
# A batch is of one frame, and so of few sources. In the end all share their statistics.
FIXED_NORMS_FROM = 0.85
NORM_MOMENTUM = 0.02
WEIGHTS = {"labels": 1.5, "pieces": 1.5, "borders": 0.7, "depth": 3.0, "front": 0.5}


class Backbones:
    """The two networks that the heads read."""

    def __init__(self, base: Base, encoder: Dino) -> None:
        self.base = Base(base.sections, DEVICE)
        weights = {name: value.to(DEVICE, copy=True) for name, value in encoder.weights.items()}
        self.encoder = Dino(weights, encoder.tapped_layers)

    def look(self, pixels: Tensor) -> list[Tensor]:
        image = normalise(pixels / 255)
        size = [side // CELL_PX * PATCH_PX for side in image.shape[2:]]
        smaller = F.interpolate(image, size, mode="bilinear", antialias=True)
        with low_precision():
            patches = self.encoder.encode(smaller).permute(0, 3, 1, 2)
        values = self.base.values(image)
        return [with_places(F.dropout2d(patches.float(), DROPOUT)), *(values[tap] for tap in TAPS)]


def find_losses(
    heads: Heads, backbones: Backbones, batch: Batch, progress: float
) -> dict[str, Tensor]:
    pixels, classes, pieces, log_depth, depth_weights, front = (
        part.to(DEVICE, non_blocking=True) for part in batch
    )
    classes, pieces = classes.float(), pieces.long()
    heads.train(progress < FIXED_NORMS_FROM)
    logits, embedding, relief = (
        output.contiguous() for output in heads(Computation(), *backbones.look(pixels))
    )
    found = {
        "labels": losses.label_loss(logits, classes, pieces),
        "pieces": losses.piece_loss(embedding, pieces, classes[:, OBJECT]),
        "borders": losses.border_loss(relief[:, BORDER], pieces),
        "depth": losses.depth_loss(relief[:, LOG_DEPTH], log_depth, depth_weights.float()),
        "front": losses.front_loss(relief[:, FRONT], front.float()),
    }
    return {name: weight * found[name] for name, weight in WEIGHTS.items()}


def new_heads(backbones: Backbones) -> Heads:
    blank = torch.zeros(1, 3, 2 * CELL_PX, 2 * CELL_PX, device=DEVICE)
    heads = Heads(*(features.shape[1] for features in backbones.look(blank)))
    for module in heads.modules():
        if isinstance(module, nn.BatchNorm2d):
            module.momentum = NORM_MOMENTUM
    return heads.to(DEVICE, memory_format=torch.channels_last)


def course_for(heads: Heads, backbones: Backbones, lessons: list[Lesson], rate: float) -> Course:
    torch.backends.cuda.matmul.allow_tf32 = True
    filters = [p for p in heads.parameters() if p.dim() == 4 and 32 <= len(p) <= p[0].numel()]
    others = [p for p in heads.parameters() if all(p is not other for other in filters)]
    optimisers = [Muon(filters, rate), torch.optim.AdamW(others, rate, fused=True)]
    return Course(Batches(lessons, BATCH).draw, partial(find_losses, heads, backbones), optimisers)


def train(lessons: list[Lesson], base: Base, encoder: Dino, run: Run) -> Heads:
    torch.manual_seed(run.seed)
    backbones = Backbones(base, encoder)
    heads = new_heads(backbones)
    return fit(heads, course_for(heads, backbones, lessons, RATE), run)


def tune(
    lessons: list[Lesson], base: Base, encoder: Dino, heads: Heads, run: Run
) -> tuple[Dino, Heads]:
    """A new encoder, and heads for it. Untrained `heads` would spoil it."""
    backbones = Backbones(base, encoder)
    weights = backbones.encoder.weights
    layers = {name: int(name.split(".")[2]) for name in weights if name.startswith("encoder.layer")}
    weights |= {name: nn.Parameter(weights[name]) for name in layers}
    last = max(layers.values())
    groups = [
        {
            "params": [weights[name] for name in layers if layers[name] == layer],
            "lr": ENCODER_RATE * LAYER_DECAY ** (last - layer),
        }
        for layer in range(last + 1)
    ]
    course = course_for(heads.to(DEVICE), backbones, lessons, TUNING_RATE)
    course.optimisers.append(torch.optim.AdamW(groups, weight_decay=0, fused=True))
    both = nn.ModuleList([nn.ParameterList(weights[name] for name in layers), heads])
    tuned, heads = fit(both, course, run)
    learned = dict(zip(layers, (parameter.detach() for parameter in tuned), strict=True))
    return Dino(encoder.weights | learned, encoder.tapped_layers), heads
