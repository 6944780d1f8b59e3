"""DINOv2 features (Oquab et al., 2023), one vector for each patch of a photo."""

import torch
from torch import Tensor
from torch.nn import functional as F

from .photos import normalise

PATCH_PX = 14
HEAD_WIDTH = 64


class Dino:
    def __init__(self, weights: dict[str, Tensor], tapped_layers: tuple[int, ...]) -> None:
        """It computes in the type of its weights."""
        self.weights = weights
        self.tapped_layers = tapped_layers

    def pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def norm(self, x: Tensor, name: str) -> Tensor:
        return F.layer_norm(x, x.shape[-1:], *self.pair(name), eps=1e-6)

    def embed(self, image: Tensor) -> Tensor:
        projection = self.pair("embeddings.patch_embeddings.projection")
        patches = F.conv2d(image, *projection, stride=PATCH_PX)
        places = self.weights["embeddings.position_embeddings"]
        side = round((places.shape[1] - 1) ** 0.5)
        grid = places[:, 1:].unflatten(1, (side, side)).permute(0, 3, 1, 2)
        patches += F.interpolate(grid.float(), patches.shape[2:], mode="bicubic")
        summary = self.weights["embeddings.cls_token"] + places[:, :1]
        return torch.cat([summary.expand(len(image), -1, -1), patches.flatten(2).mT], 1)

    def layer(self, x: Tensor, name: str) -> Tensor:
        y = self.norm(x, f"{name}.norm1")
        query, key, value = (
            F.linear(y, *self.pair(f"{name}.attention.attention.{part}"))
            .unflatten(2, (-1, HEAD_WIDTH))
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        y = F.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
        y = F.linear(y, *self.pair(f"{name}.attention.output.dense"))
        x = x + y * self.weights[f"{name}.layer_scale1.lambda1"]
        y = F.gelu(F.linear(self.norm(x, f"{name}.norm2"), *self.pair(f"{name}.mlp.fc1")))
        y = F.linear(y, *self.pair(f"{name}.mlp.fc2"))
        return x + y * self.weights[f"{name}.layer_scale2.lambda1"]

    def encode(self, image: Tensor) -> Tensor:
        """For each normalised image, rows x columns x the tapped layers' features."""
        x = self.embed(image.to(self.weights["layernorm.bias"].dtype))
        taps = []
        for index in range(max(self.tapped_layers) + 1):
            x = self.layer(x, f"encoder.layer.{index}")
            if index in self.tapped_layers:
                taps.append(self.norm(x[:, 1:], "layernorm"))
        return torch.cat(taps, 2).unflatten(1, (image.shape[2] // PATCH_PX, -1))

    def features(self, pixels: Tensor, zoom: float) -> Tensor:
        size = [round(side * zoom / PATCH_PX) * PATCH_PX for side in pixels.shape[1:]]
        return self.encode(normalise(F.interpolate(pixels[None] / 255, size, mode="bicubic")))[0]
