"""The benchmark's table: each row is some work, beside a baseline from the same run."""

import statistics
from collections import defaultdict
from dataclasses import dataclass


@dataclass(frozen=True)
class Time:
    wall: float  # seconds
    processor: float | None = None  # seconds on all cores together


class Timings:
    """For each piece of work, the median over the photos of its quickest run on each."""

    def __init__(self):
        self.runs = defaultdict(lambda: defaultdict(list))

    def add(self, work, photo, time):
        self.runs[work][photo].append(time)

    def __iter__(self):
        return iter(self.runs)

    def __getitem__(self, work):
        best = [min(times, key=lambda time: time.wall) for times in self.runs[work].values()]
        processor = [time.processor for time in best if time.processor is not None]
        wall = statistics.median(time.wall for time in best)
        return Time(wall, statistics.median(processor) if processor else None)


def heading(title):
    print(f"\n{title:52}{'ms':>8}{'CPU ms':>8}{'ratio':>8}  target", flush=True)


def verdict(value, target):
    return "" if target is None else f"  {target:g} {'met' if value <= target else 'MISSED'}"


def row(work, time, baseline=None, target=None):
    line = f"  {work:50}{time.wall * 1000:8.1f}"
    line += " " * 8 if time.processor is None else f"{time.processor * 1000:8.1f}"
    if baseline:
        ratio = time.wall / baseline.wall
        line += f"{ratio:8.2f}{verdict(ratio, target)}"
    print(line.rstrip(), flush=True)
