"""Asks DETR (Carion et al., 2020) what things a photo has, and SAM 2 (Ravi et al., 2024) for the
outlines of those and of whatever else is upright."""

from dataclasses import dataclass

import torch
from scipy import ndimage
from torch import Tensor
from torch.nn import functional as F

from ..photos import OBJECT, STRUCTURE, normalise
from ..pretrained import DETR, SAM

DETR_AREA = 512 * 384
LEAST_SCORE = 0.5
MOST_THINGS = 20
SAM_SIDE = 448  # fills the encoder's windows without padding
MASK_SIDE = SAM_SIDE // 4
MOST_POINTS = 8
LOGIT_STEPS = 8  # to a unit, so that a byte holds a logit


@dataclass
class Masks:
    """Logits over the whole photo, in squares of MASK_SIDE, times LOGIT_STEPS."""

    things: Tensor  # one for each detection
    categories: list[str]
    scores: Tensor
    others: Tensor  # for each point, three: a whole, and its parts
    qualities: Tensor  # SAM's estimate of their intersection over union


def to_bytes(logits: Tensor) -> Tensor:
    return (logits * LOGIT_STEPS).clamp(-127, 127).round().to(torch.int8)


def resized(pixels: Tensor, size: tuple[int, ...]) -> Tensor:
    return normalise(F.interpolate(pixels[None] / 255, size, mode="bicubic", antialias=True))


def innermost(regions: list[Tensor]) -> tuple[int, int] | None:
    """The column and row deepest inside any region. The last region goes first if it is thick."""
    depths = torch.stack(
        [torch.from_numpy(ndimage.distance_transform_edt(F.pad(r, (1,) * 4))) for r in regions]
    )[:, 1:-1, 1:-1]
    depth = depths[-1] if depths[-1].max() >= 2 else depths.amax(0)
    row, column = divmod(int(depth.argmax()), MASK_SIDE)
    return (column, row) if depth.max() >= 2 else None


class Outliner:
    def __init__(self) -> None:
        # Imported here, so that the tests need only PyTorch.
        from transformers import DetrForObjectDetection, Sam2Config, Sam2Model

        self.detr = DetrForObjectDetection.from_pretrained(DETR.name, revision=DETR.revision)
        self.detr.to(memory_format=torch.channels_last)
        config = Sam2Config.from_pretrained(SAM.name, revision=SAM.revision)
        config.prompt_encoder_config.image_size = SAM_SIDE
        config.vision_config.backbone_feature_sizes = [[SAM_SIDE // s] * 2 for s in (4, 8, 16)]
        self.sam = Sam2Model.from_pretrained(SAM.name, revision=SAM.revision, config=config)

    def detect(self, pixels: Tensor) -> tuple[Tensor, list[str], Tensor]:
        """Boxes, as their edges in shares of the photo, with categories and scores."""
        zoom = (DETR_AREA / pixels[0].numel()) ** 0.5
        size = tuple(round(side * zoom / 32) * 32 for side in pixels.shape[1:])
        found = self.detr(resized(pixels, size).contiguous(memory_format=torch.channels_last))
        scores, categories = found.logits[0].softmax(1)[:, :-1].max(1)
        best = scores.argsort(descending=True)[:MOST_THINGS]
        best = best[scores[best] > LEAST_SCORE]
        centres, sizes = found.pred_boxes[0, best].chunk(2, 1)
        names = [self.detr.config.id2label[number] for number in categories[best].tolist()]
        return torch.cat([centres - sizes / 2, centres + sizes / 2], 1), names, scores[best]

    @torch.no_grad()
    def outline(self, pixels: Tensor, classes: Tensor) -> Masks:
        """`classes` holds each class's likelihood, at any size."""
        boxes, categories, scores = self.detect(pixels)
        seen = self.sam.get_image_embeddings(resized(pixels, (SAM_SIDE, SAM_SIDE)))
        things = torch.zeros(0, MASK_SIDE, MASK_SIDE)
        if categories:
            answer = self.sam(
                image_embeddings=seen, input_boxes=boxes[None] * SAM_SIDE, multimask_output=False
            )
            things = answer.pred_masks[0, :, 0]

        kinds = F.interpolate(classes[None].float(), things.shape[1:], mode="area")[0].argmax(0)
        left = ~(things[scores > 0.8] > -1).any(0)
        others, qualities = [torch.zeros(0, 3, MASK_SIDE, MASK_SIDE)], [torch.zeros(0, 3)]
        for _ in range(MOST_POINTS):
            point = innermost([left & (kinds == kind) for kind in range(STRUCTURE, OBJECT + 1)])
            if point is None:
                break
            place = (torch.tensor(point).view(1, 1, 1, 2) + 0.5) * SAM_SIDE / MASK_SIDE
            answer = self.sam(image_embeddings=seen, input_points=place)
            masks, quality = answer.pred_masks[0], answer.iou_scores[0]
            others.append(masks)
            qualities.append(quality)
            left &= ~(masks[quality >= min(0.6, quality.max())] > -1).any(0)
            left[max(point[1] - 3, 0) : point[1] + 4, max(point[0] - 3, 0) : point[0] + 4] = False
        return Masks(
            to_bytes(things), categories, scores, to_bytes(torch.cat(others)), torch.cat(qualities)
        )
