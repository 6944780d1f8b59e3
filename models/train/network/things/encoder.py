"""The frozen encoder that ships: DINOv2 small, with its matrices rounded to bytes.

core/learn/transformer.h defines its file.
"""

import struct

import torch
from torch import Tensor

from ..dino import HEAD_WIDTH, PATCH_PX, Dino
from ..model_file import plain_bytes, write_sections

TAPPED_LAYERS = (2, 5, 8, 11)


class Encoder(Dino):
    def __init__(self, weights: dict[str, Tensor], tapped_layers: tuple[int, ...]) -> None:
        super().__init__(dict(weights), tapped_layers)
        self.width = len(weights["layernorm.bias"])
        self.floats = [
            weights[f"embeddings.{name}"] for name in ("cls_token", "position_embeddings")
        ]
        self.floats += self.pair("layernorm")
        self.matrices: list[Tensor] = []
        projection, bias = self.pair("embeddings.patch_embeddings.projection")
        self.floats += [projection.permute(0, 2, 3, 1), bias]
        for index in range(max(tapped_layers) + 1):
            layer = f"encoder.layer.{index}"
            self.floats += self.pair(f"{layer}.norm1")
            self.round(f"{layer}.attention.attention.query", HEAD_WIDTH**-0.5)
            self.round(f"{layer}.attention.attention.key")
            self.round(f"{layer}.attention.attention.value")
            self.round(f"{layer}.attention.output.dense", weights[f"{layer}.layer_scale1.lambda1"])
            self.floats += self.pair(f"{layer}.norm2")
            self.round(f"{layer}.mlp.fc1")
            self.round(f"{layer}.mlp.fc2", weights[f"{layer}.layer_scale2.lambda1"])

    def round(self, name: str, gain: Tensor | float = 1) -> None:
        """In the file, the matrix takes over the `gain` that follows it."""
        matrix, bias = self.pair(name)
        scale = matrix.abs().amax(1).clamp(min=1e-12) / 127
        rounded = (matrix / scale[:, None]).round()
        self.weights[f"{name}.weight"] = rounded * scale[:, None]
        scale = scale * gain
        self.matrices.append((rounded * scale.sign()[:, None]).to(torch.int8))
        self.floats += [scale.abs().clamp(min=1e-20), bias * gain]

    def file(self) -> bytes:
        side = round((self.weights["embeddings.position_embeddings"].shape[1] - 1) ** 0.5)
        taps = sum(1 << layer for layer in self.tapped_layers)
        sections = {
            "shape": struct.pack("<4i", self.width, PATCH_PX, side, taps),
            "floats": plain_bytes(*self.floats),
            "matrices": plain_bytes(*self.matrices),
        }
        return write_sections("encoder", sections)
