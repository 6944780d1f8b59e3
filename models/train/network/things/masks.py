"""Asks DETR (Carion et al., 2020) what things a photo has, and SAM 2 (Ravi et al., 2024) for the
outlines of those and of whatever else is upright."""

from dataclasses import dataclass

import numpy as np
import torch
from scipy import ndimage
from torch import Tensor
from torch.nn import functional as F

from ..hardware import DEVICE, low_precision
from ..photos import OBJECT, STRUCTURE, normalise
from ..pretrained import DETR, SAM

DETR_SIDE = 704  # of a square with the area that it sees
LEAST_SCORE = 0.5
MOST_THINGS = 40
SAM_SIDE = 896  # fills the encoder's windows without padding
GRID = 10  # points across and down
MOST_ISLANDS = 24
POINTS_AT_ONCE = 40
SURE_QUALITY = 0.65  # SAM's estimate of intersection over union
STEADY = 0.8  # the share of a mask that is left when its logits fall by 2
REPEAT = 0.8  # intersection over union
MOST_OTHERS = 64
PINHOLE_AREA = 20


@dataclass
class Masks:
    things: Tensor  # one for each detection
    categories: list[str]
    scores: Tensor
    others: Tensor  # wholes and their parts, largest first


def resized(pixels: Tensor, size: tuple[int, ...]) -> Tensor:
    return normalise(F.interpolate(pixels[None] / 255, size, mode="bicubic", antialias=True))


def choose_points(classes: np.ndarray, free: np.ndarray) -> Tensor:
    """Upright places, as x and y from 0 to 1: a grid, and the small objects that it misses."""
    size = np.array(classes.shape)
    grid = ((np.indices((GRID, GRID)).reshape(2, -1).T + 0.5) / GRID * size).astype(int)
    points = list(grid[(free & (classes >= STRUCTURE))[tuple(grid.T)]])
    islands, count = ndimage.label(free & (classes == OBJECT))
    depths = ndimage.distance_transform_edt(islands)
    innermost = ndimage.maximum_position(depths, islands, range(1, count + 1))
    points += sorted(innermost, key=lambda place: -depths[place])[:MOST_ISLANDS]
    return torch.from_numpy((np.reshape(points, (-1, 2)) + 0.5) / size).float().flip(1)


def distinct(logits: Tensor, qualities: Tensor) -> Tensor:
    """The masks that SAM is sure of, each once, largest first."""
    inner, outer = ((logits > level).sum((1, 2)) for level in (1, -1))
    sure = (qualities > SURE_QUALITY) & (inner > STEADY * outer)
    logits = logits[sure][qualities[sure].argsort(descending=True)]
    masks = (logits > 0).flatten(1).float()
    shared = masks @ masks.T
    areas = shared.diagonal()
    repeats = (shared > REPEAT * (areas[:, None] + areas - shared)).triu(1).any(0)
    return logits[~repeats][areas[~repeats].argsort(descending=True)[:MOST_OTHERS]]


def to_masks(logits: Tensor, size: tuple[int, ...]) -> Tensor:
    """Without the pinholes and specks that SAM leaves."""
    masks = (F.interpolate(logits[:, None].float(), size, mode="bilinear")[:, 0] > 0).cpu()
    for mask in masks.numpy():
        gaps, _ = ndimage.label(~mask)
        mask |= (np.bincount(gaps.ravel()) < PINHOLE_AREA)[gaps]
        parts, count = ndimage.label(mask)
        areas = np.bincount(parts.ravel())
        if count > 1:
            mask &= (areas >= 0.02 * areas[1:].max())[parts]
    return masks


class Outliner:
    def __init__(self) -> None:
        # Imported here, so that the tests need only PyTorch.
        from transformers import DetrForObjectDetection, Sam2Config, Sam2Model

        self.detr = DetrForObjectDetection.from_pretrained(DETR.name, revision=DETR.revision)
        self.detr.to(DEVICE, memory_format=torch.channels_last)
        config = Sam2Config.from_pretrained(SAM.name, revision=SAM.revision)
        config.prompt_encoder_config.image_size = SAM_SIDE
        config.vision_config.backbone_feature_sizes = [[SAM_SIDE // s] * 2 for s in (4, 8, 16)]
        self.sam = Sam2Model.from_pretrained(SAM.name, revision=SAM.revision, config=config)
        self.sam.to(DEVICE)

    def detect(self, pixels: Tensor) -> tuple[Tensor, list[str], Tensor]:
        """Boxes, as their edges in shares of the photo, with categories and scores."""
        zoom = DETR_SIDE / pixels[0].numel() ** 0.5
        size = tuple(round(side * zoom / 32) * 32 for side in pixels.shape[1:])
        found = self.detr(resized(pixels, size).contiguous(memory_format=torch.channels_last))
        scores, categories = found.logits[0].softmax(1)[:, :-1].max(1)
        best = scores.argsort(descending=True)[:MOST_THINGS]
        best = best[scores[best] > LEAST_SCORE]
        centres, sizes = found.pred_boxes[0, best].chunk(2, 1)
        names = [self.detr.config.id2label[number] for number in categories[best].tolist()]
        boxes = torch.cat([centres - sizes / 2, centres + sizes / 2], 1)
        return boxes.cpu(), names, scores[best].cpu()

    def ask_at(self, seen: list[Tensor], points: Tensor) -> Tensor:
        answers = [
            self.sam(image_embeddings=seen, input_points=some[None, :, None] * SAM_SIDE)
            for some in points.split(POINTS_AT_ONCE)
        ]
        logits = torch.cat([answer.pred_masks[0].flatten(0, 1) for answer in answers])
        return distinct(logits, torch.cat([answer.iou_scores.flatten() for answer in answers]))

    @torch.no_grad()
    def outline(self, pixels: Tensor, classes: np.ndarray) -> Masks:
        """The masks get the size of `classes`."""
        pixels = pixels.to(DEVICE)
        boxes, categories, scores = self.detect(pixels)
        things = others = torch.zeros(0, *classes.shape, dtype=torch.bool)
        with low_precision():
            seen = self.sam.get_image_embeddings(resized(pixels, (SAM_SIDE, SAM_SIDE)))
            if categories:
                prompts = {
                    "input_boxes": boxes[None].to(DEVICE) * SAM_SIDE,
                    "multimask_output": False,
                }
                answer = self.sam(image_embeddings=seen, **prompts)
                things = to_masks(answer.pred_masks[0, :, 0], classes.shape)
            points = choose_points(classes, ~things[scores > 0.8].any(0).numpy()).to(DEVICE)
            if len(points):
                others = to_masks(self.ask_at(seen, points), classes.shape)
        return Masks(things, categories, scores, others)
