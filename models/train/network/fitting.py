"""The training loop of both stages."""

import copy
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from .hardware import made_ahead
from .work import save

WARM_UP_STEPS = 150
AVERAGE_STEPS = 250  # the weights that ship are a running mean over about so many
CHECKPOINT_STEPS = 250


@dataclass
class Run:
    steps: int
    seed: int
    checkpoint: Path
    workers: int = 0  # processes that draw batches

    def reseed(self, purpose: str) -> None:
        """Chance depends on nothing before it, so a run can go on from any step."""
        random.seed(f"{self.seed} {purpose}")
        torch.manual_seed(random.getrandbits(32))


@dataclass
class Course[Batch]:
    """Both functions are told the share of the steps that is done."""

    draw: Callable[[float], Batch]
    find_losses: Callable[[Batch, float], dict[str, Tensor]]
    optimisers: list[torch.optim.Optimizer]

    @property
    def groups(self) -> list[dict[str, Any]]:
        """Not kept, since loading a checkpoint replaces them."""
        return [group for optimiser in self.optimisers for group in optimiser.param_groups]


def rate_factor(step: int, steps: int) -> float:
    """Up, level for the first 40% of the steps, then straight down."""
    return min((step + 1) / WARM_UP_STEPS, 1, (1 - step / steps) / 0.6)


def floats_of(model: nn.Module) -> list[Tensor]:
    return [value for value in model.state_dict().values() if value.is_floating_point()]


def fit[Model: nn.Module, Batch](model: Model, course: Course[Batch], run: Run) -> Model:
    """Goes on from the run's checkpoint if it exists, to the same result as without a break."""
    average = copy.deepcopy(model)
    parts = [model, average, *course.optimisers]
    rates = [group["lr"] for group in course.groups]
    first = 0
    if run.checkpoint.exists():
        first, states = torch.load(run.checkpoint, "cpu")
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)

    def draw(step: int) -> Batch:
        run.reseed(f"{step}")
        return course.draw(step / run.steps)

    means, latest = floats_of(average), floats_of(model)
    recent = []
    for step, batch in enumerate(made_ahead(draw, range(first, run.steps), run.workers), first):
        run.reseed(f"{step} losses")
        losses = course.find_losses(batch, step / run.steps)
        terms = torch.stack(list(losses.values()))
        model.zero_grad()
        terms.sum().backward()
        for group, rate in zip(course.groups, rates, strict=True):
            group["lr"] = rate * rate_factor(step, run.steps)
        for optimiser in course.optimisers:
            optimiser.step()
        torch._foreach_lerp_(means, latest, max(1 / AVERAGE_STEPS, 1 / (1 + step / 8)))
        recent.append(terms.detach())
        if (step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == run.steps:
            save((step + 1, [part.state_dict() for part in parts]), run.checkpoint)
            values = zip(losses, torch.stack(recent).mean(0).tolist(), strict=True)
            print(f"step {step + 1}:", *(f"{name}={x:.3f}" for name, x in values), flush=True)
            recent.clear()
    return average.eval().cpu()
