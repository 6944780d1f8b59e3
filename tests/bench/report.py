"""The benchmark's table: each row is some work, beside a baseline from the same run."""

import itertools
import statistics
from collections import defaultdict
from typing import NamedTuple


class Cost(NamedTuple):
    wall: float  # seconds
    processor: float | None = None  # seconds on all cores together
    memory: float | None = None  # MB at the peak


class Costs:
    """For each piece of work, the median over the photos of its least cost on each."""

    def __init__(self):
        self.runs = defaultdict(lambda: defaultdict(list))

    def add(self, work, photo, cost):
        self.runs[work][photo].append(cost)

    def all(self):
        return [cost for photos in self.runs.values() for runs in photos.values() for cost in runs]

    def __iter__(self):
        return iter(self.runs)

    def __getitem__(self, work):
        def combine(costs, pick):
            return Cost(
                *(None if None in part else pick(part) for part in zip(*costs, strict=True))
            )

        return combine([combine(runs, min) for runs in self.runs[work].values()], statistics.median)


def heading(title):
    print(f"\n{title:52}{'ms':>8}{'CPU ms':>8}{'MB':>6}{'ratio':>8}  target", flush=True)


def verdict(value, target):
    return "" if target is None else f"  {target:.3g} {'met' if value <= target else 'MISSED'}"


def row(work, cost, baseline=None, target=None):
    line = f"  {work:50}{cost.wall * 1000:8.1f}"
    line += " " * 8 if cost.processor is None else f"{cost.processor * 1000:8.1f}"
    line += " " * 6 if cost.memory is None else f"{cost.memory:6.0f}"
    if baseline:
        ratio = cost.wall / baseline.wall
        line += f"{ratio:8.2f}{verdict(ratio, target)}"
    print(line.rstrip(), flush=True)


def figure(name, value, target):
    print(f"  {name:72}{value:8.2f}{verdict(value, target)}", flush=True)


def growth(title, work, costs_by_size):
    """Time and memory should grow no faster than the pixels."""
    sizes = sorted(costs_by_size)
    if len(sizes) > 1:
        heading(f"{title}: growth of “{work}”")
    for small, large in itertools.pairwise(sizes):
        before, after = costs_by_size[small][work], costs_by_size[large][work]
        figure(f"time, {small:g} to {large:g} MP", after.wall / before.wall, large / small)
        figure(f"memory, {small:g} to {large:g} MP", after.memory / before.memory, large / small)
