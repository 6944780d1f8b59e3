"""Boxes that say which labels a part of an unlabelled photo may have.

They are model-labelled, and lie where the teacher went wrong: on snow, hair, hoardings and the
surroundings of people. marks.csv gives their edges in per cent of the photo.
"""

import csv
from collections import defaultdict
from functools import cache
from pathlib import Path

import torch
from torch import Tensor

from .photos import CLASS_LABELS, CLASSES


@cache
def marks_by_photo() -> dict[str, list[dict[str, str]]]:
    marks = defaultdict(list)
    with Path(__file__).with_suffix(".csv").open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            marks[row["name"]].append(row)
    return marks


def allowed_classes(name: str, rows: int, columns: int) -> Tensor:
    """CLASSES x rows x columns of booleans. A later box overrules an earlier one."""
    allowed = torch.ones(CLASSES, rows, columns, dtype=torch.bool)
    for mark in marks_by_photo().get(name, []):
        top, bottom = (round(int(mark[edge]) * rows / 100) for edge in ("top", "bottom"))
        left, right = (round(int(mark[edge]) * columns / 100) for edge in ("left", "right"))
        chosen = torch.tensor([str(label) in mark["labels"].split() for label in CLASS_LABELS])
        allowed[:, top:bottom, left:right] = chosen.view(-1, 1, 1)
    return allowed
