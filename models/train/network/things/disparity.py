"""Asks DPT (Ranftl et al., 2021) for a photo's inverse depth, up to a scale and an offset."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional as F

from ..hardware import DEVICE, FROZEN_TYPE
from ..pretrained import DPT

SIDE = 256
ROOT_STEPS = 32  # to a unit of the square root, so that bytes are fine enough near and far


@dataclass
class Disparity:
    roots: Tensor  # bytes, in a square of SIDE over the whole photo

    def at(self, size: tuple[int, int]) -> Tensor:
        values = (self.roots / ROOT_STEPS).square()
        return F.interpolate(values[None, None], size, mode="bilinear")[0, 0]


class Surveyor:
    def __init__(self) -> None:
        from transformers import DPTForDepthEstimation  # here, so that the tests need only PyTorch

        self.dpt = DPTForDepthEstimation.from_pretrained(DPT.name, revision=DPT.revision)
        self.dpt.to(DEVICE, FROZEN_TYPE)

    def look(self, colours: Tensor, side: int) -> Tensor:
        image = F.interpolate(2 * colours - 1, (side, side), mode="bicubic", antialias=True)
        disparity = self.dpt(image.to(FROZEN_TYPE)).predicted_depth
        return F.interpolate(disparity[None].float(), (SIDE, SIDE), mode="area")[0, 0]

    @torch.no_grad()
    def survey(self, pixels: Tensor) -> Disparity:
        """The mean of two looks: at the size that it learned on, and more closely in a mirror."""
        colours = pixels[None].to(DEVICE) / 255
        mean = (self.look(colours, 384) + self.look(colours.flip(3), 512).flip(1)) / 2
        return Disparity((mean.sqrt() * ROOT_STEPS).round().clamp(max=255).byte().cpu())
