"""Trains the student on views of the teacher's lessons."""

from functools import partial

import torch
from torch import Tensor
from torch.nn import functional as F

from .fitting import Course, Run, fit
from .photos import OBJECT, STRUCTURE
from .student import OFFSET_UNIT_PX, SLOPE_UNIT, Computation, Student, cell_centres, count_votes
from .teacher import Lesson
from .views import View, Views

BATCH = 8
ENCODER_RATE = 4e-4
DECODER_RATE = 2e-3
OBJECT_WEIGHT = 2.0
HINT_WEIGHT = 1.5
HORIZON_WEIGHT = 0.08


def label_loss(logits: Tensor, classes: Tensor) -> Tensor:
    """Cross-entropy of the kinds, and again of ground, vertical and sky."""
    logs = logits.log_softmax(1)
    terms = classes * logs
    vertical = classes[:, STRUCTURE:].sum(1) * (logs[:, STRUCTURE:].exp().sum(1) + 1e-8).log()
    both = terms.sum(1) + terms[:, :STRUCTURE].sum(1) + vertical
    # What lies next to an object counts as much as it does, or outlines would swell.
    near_object = F.avg_pool2d(classes[:, OBJECT], 5, 1, 2).mul_(3).clamp_(max=1)
    return -(both * (1 + (OBJECT_WEIGHT - 1) * near_object)).mean() / 2


def spread_loss(error: Tensor, log_scale: Tensor) -> Tensor:
    """Fits the scale of a Laplace distribution to the errors, without changing them."""
    return 0.3 * (error.detach() * (-log_scale).exp() + log_scale)


def horizon_loss(votes: Tensor, truth: Tensor) -> Tensor:
    true_height, true_slope, weight = truth.unbind(1)
    height, slope, log_scale, slope_log_scale = count_votes(votes)
    y, x = cell_centres(votes.shape[2])[:, None], cell_centres(votes.shape[3])
    offsets = (true_height.view(-1, 1, 1) + true_slope.view(-1, 1, 1) * x - y) / OFFSET_UNIT_PX
    each_cell = (votes[:, 0] - offsets).abs().mean((1, 2))
    height_error = (height - true_height).abs() / OFFSET_UNIT_PX
    by_height = each_cell + 3 * height_error + spread_loss(height_error, log_scale)
    # Squared errors: half of the views are level, so absolute ones would settle on no slope at all.
    each_slope = (votes[:, 3] - true_slope.view(-1, 1, 1) / SLOPE_UNIT).square().mean((1, 2))
    slope_error = (slope - true_slope).abs() / SLOPE_UNIT
    by_slope = each_slope + 2 * slope_error.square() + spread_loss(slope_error, slope_log_scale)
    return (weight * by_height + by_slope).mean()


def find_losses(student: Student, batch: View) -> dict[str, Tensor]:
    with torch.autocast("cpu"):
        logits, votes, features = student(Computation(), batch.colours)
        hints = student.imitate(features)
    return {
        "labels": label_loss(logits.float().contiguous(), batch.classes),
        "hints": HINT_WEIGHT * (1 - F.cosine_similarity(hints.float(), batch.hints).mean()),
        "horizon": HORIZON_WEIGHT * horizon_loss(votes.float(), batch.horizon),
    }


def train(lessons: list[Lesson], run: Run) -> Student:
    torch.manual_seed(run.seed)
    student = Student().to(memory_format=torch.channels_last)
    encoder = [p for p in student.encoder.parameters() if p.requires_grad]
    decoder = [p for name, p in student.named_parameters() if not name.startswith("encoder")]
    groups = [{"params": encoder, "lr": ENCODER_RATE}, {"params": decoder, "lr": DECODER_RATE}]
    course: Course[View] = Course(
        partial(Views(lessons).batch, BATCH),
        lambda batch, _: find_losses(student, batch),
        [torch.optim.AdamW(groups, weight_decay=0.02, fused=True)],
    )
    return fit(student, course, run)
