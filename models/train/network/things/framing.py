"""The views of each photo. They are few and fixed, since the encoder takes a second for each."""

import random
from dataclasses import dataclass

import torch
from torch import Tensor

from ..photos import Photo
from ..views import choose_crop, develop, log_uniform, sample

# Rows and columns. Batches need views of one size, so there are few.
FRAMES = ((288, 384), (384, 288), (320, 320), (256, 416))
LARGE_FRAMES = ((352, 480), (480, 352))


@dataclass
class Framing:
    frame: tuple[int, int]
    crop: Tensor
    colours: Tensor  # 0..1


def frame_photo(photo: Photo, number: int) -> Framing:
    """The first view shows nearly all of the photo. Later ones are larger, or closer."""
    random.seed(f"{photo.key} {number}")
    torch.manual_seed(random.getrandbits(32))
    aspect = photo.pixels.shape[1] / photo.pixels.shape[2]
    frames = LARGE_FRAMES if number == 1 else FRAMES
    frame = min(frames, key=lambda frame: abs(frame[0] / frame[1] - aspect))
    crop = choose_crop(photo.pixels, frame, log_uniform(1.2, 2) if number > 1 else 1)
    return Framing(frame, crop, sample(photo.pixels, crop, frame, 1) / 255)


def expose(colours: Tensor) -> Tensor:
    return (develop(colours) * 255).round().clamp(0, 255).byte()
