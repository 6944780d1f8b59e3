"""Where the heads and their teachers run: on a GPU if there is one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.data import DataLoader

# Asked in this way, CUDA does not start yet, so forked workers can still use it.
ON_GPU = torch.cuda.device_count() > 0
DEVICE = torch.device("cuda" if ON_GPU else "cpu")
FROZEN_TYPE = torch.bfloat16 if ON_GPU else torch.float32  # most processors are slower in 16 bits


def low_precision() -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=ON_GPU)


@contextmanager
def without_cudnn() -> Iterator[None]:
    """It takes seconds to plan for each new shape, and most photos bring their own."""
    others = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
    with torch.backends.cudnn.flags(enabled=False), sdpa_kernel(others):
        yield


class Made[Item]:
    def __init__(self, make: Callable[[int], Item]) -> None:
        self.make = make

    def __getitem__(self, number: int) -> Item:
        return self.make(number)


def made_ahead[Item](make: Callable[[int], Item], numbers: range, workers: int) -> Iterator[Item]:
    """What `make` gives for each number, in order. Without workers, this process makes them."""
    loader = DataLoader(
        Made(make),
        batch_size=None,
        sampler=numbers,
        num_workers=workers,
        pin_memory=torch.cuda.is_initialized(),
        multiprocessing_context="fork" if workers else None,
    )
    return iter(loader)
