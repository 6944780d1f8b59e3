"""The training loop that the network's two stages share."""

import random

import pytest
import torch
from network import fitting


def fit_line(checkpoint, seed=0, stop_at=1):
    """Learns that y = 3 x, from noisy points and with noise in the loss."""
    torch.manual_seed(0)
    line = torch.nn.Linear(1, 1)
    drawn = []

    def draw(progress):
        if progress >= stop_at:
            raise InterruptedError
        drawn.append(progress)
        return torch.randn(8, 1) + random.random()

    def find_losses(x, _):
        return {"error": (line(x) - 3 * x + 0.1 * torch.randn(8, 1)).square().mean()}

    course = fitting.Course(draw, find_losses, [torch.optim.Adam(line.parameters(), 0.1)])
    return fitting.fit(line, course, fitting.Run(300, seed, checkpoint)).weight.item(), drawn


def test_a_stopped_run_goes_on_from_its_checkpoint_to_the_same_result(tmp_path):
    whole, _ = fit_line(tmp_path / "whole.pt")
    assert whole == pytest.approx(3, abs=0.1)
    with pytest.raises(InterruptedError):
        fit_line(tmp_path / "broken.pt", stop_at=0.9)
    resumed, drawn = fit_line(tmp_path / "broken.pt")
    assert resumed == whole
    assert len(drawn) == 300 - fitting.CHECKPOINT_STEPS
    assert fit_line(tmp_path / "other.pt", seed=1)[0] != whole
