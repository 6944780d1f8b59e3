"""Orthogonalised momentum (Jordan et al., 2024), which needs far fewer steps than Adam.

PyTorch's own takes no convolutions, and computes in bfloat16, which most processors lack.
"""

import torch
from torch import Tensor

DECAY = 0.05
MOMENTUM = 0.9


class Muon(torch.optim.Optimizer):
    def __init__(self, filters: list[Tensor], rate: float) -> None:
        super().__init__(filters, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        for weight in group["params"]:
            gradient = weight.grad.flatten(1)
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(gradient))
            update = gradient.lerp(momentum.lerp_(gradient, 1 - MOMENTUM), MOMENTUM)
            update /= update.norm() + 1e-7
            for _ in range(4):
                gram = update @ update.T
                update = torch.addmm(
                    update, 2.0315 * gram @ gram - 4.775 * gram, update, beta=3.4445
                )
            update *= 0.2 * max(update.shape) ** 0.5
            weight.mul_(1 - group["lr"] * DECAY).sub_(update.view(weight.shape), alpha=group["lr"])
