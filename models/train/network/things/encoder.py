"""The encoder that ships: DINOv2 small, with its matrices rounded to bytes.

core/learn/transformer.h defines its file.
"""

import math
import struct
from pathlib import Path

import torch
from torch import Tensor

from ..dino import HEAD_WIDTH, PATCH_PX, Dino
from ..model_file import checksum, plain_bytes, read_sections, write_sections

BUILT_IN = Path(__file__).parents[3] / "encoder.model"
TAPPED_LAYERS = (2, 5, 8, 11)
EXPANSION = 4
SHAPE = struct.Struct("<4i")
PROJECTION = "embeddings.patch_embeddings.projection"
QUERY = "attention.attention.query"

# A layer's parts in the file's order. A matrix has its outputs and inputs, in widths.
PARTS = {
    "norm1": None,
    QUERY: (1, 1),
    "attention.attention.key": (1, 1),
    "attention.attention.value": (1, 1),
    "attention.output.dense": (1, 1),
    "norm2": None,
    "mlp.fc1": (EXPANSION, 1),
    "mlp.fc2": (1, EXPANSION),
}
# In the file, these matrices take over the gains that follow them.
GAINS = {"attention.output.dense": "layer_scale1.lambda1", "mlp.fc2": "layer_scale2.lambda1"}


def pack(dino: Dino) -> bytes:
    weights = dino.weights
    places = weights["embeddings.position_embeddings"]
    projection, bias = dino.pair(PROJECTION)
    floats = [weights["embeddings.cls_token"], places, *dino.pair("layernorm")]
    floats += [projection.permute(0, 2, 3, 1), bias]
    matrices = []
    for index in range(max(dino.tapped_layers) + 1):
        layer = f"encoder.layer.{index}"
        gains = {part: weights[f"{layer}.{name}"] for part, name in GAINS.items()}
        for part, widths in PARTS.items():
            weight, bias = dino.pair(f"{layer}.{part}")
            if widths is None:
                floats += [weight, bias]
                continue
            gain = HEAD_WIDTH**-0.5 if part == QUERY else gains.get(part, 1)
            step = weight.abs().amax(1).clamp(min=1e-12) / 127
            scale = step * gain
            matrices.append(((weight / step[:, None]).round() * scale.sign()[:, None]).char())
            floats += [scale.abs().clamp(min=1e-20), bias * gain]
    side = math.isqrt(places.shape[1] - 1)
    taps = sum(1 << layer for layer in dino.tapped_layers)
    sections = {
        "shape": SHAPE.pack(places.shape[2], PATCH_PX, side, taps),
        "floats": plain_bytes(*floats),
        "matrices": plain_bytes(*matrices),
    }
    return write_sections("encoder", sections)


class Numbers:
    """Reads a section from its start."""

    def __init__(self, section: bytes, kind: torch.dtype) -> None:
        self.rest = torch.frombuffer(bytearray(section), dtype=kind)

    def take(self, *shape: int) -> Tensor:
        taken, self.rest = self.rest.tensor_split([math.prod(shape)])
        return taken.view(shape)


class Encoder(Dino):
    """What a file holds."""

    def __init__(self, file: bytes) -> None:
        self.file = file
        sections = read_sections(file)
        width, patch, side, taps = SHAPE.unpack(sections["shape"])
        floats = Numbers(sections["floats"], torch.float32)
        matrices = Numbers(sections["matrices"], torch.int8)
        weights = {
            "embeddings.cls_token": floats.take(1, 1, width),
            "embeddings.position_embeddings": floats.take(1, 1 + side**2, width),
            "layernorm.weight": floats.take(width),
            "layernorm.bias": floats.take(width),
            f"{PROJECTION}.weight": floats.take(width, patch, patch, 3).permute(0, 3, 1, 2),
            f"{PROJECTION}.bias": floats.take(width),
        }
        for index in range(taps.bit_length()):
            layer = f"encoder.layer.{index}"
            weights |= {f"{layer}.{name}": torch.ones(width) for name in GAINS.values()}
            for part, widths in PARTS.items():
                outputs = width * (widths[0] if widths else 1)
                weight, bias = floats.take(2, outputs) * (HEAD_WIDTH**0.5 if part == QUERY else 1)
                if widths:
                    weight = weight[:, None] * matrices.take(outputs, width * widths[1])
                weights |= {f"{layer}.{part}.weight": weight, f"{layer}.{part}.bias": bias}
        super().__init__(weights, tuple(n for n in range(taps.bit_length()) if taps >> n & 1))

    @property
    def fingerprint(self) -> str:
        return checksum(self.file).hex()[:8]
