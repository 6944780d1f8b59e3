"""The part that learns: a small U-shaped network on the frozen features.

Like the first stage's, it is written once against `Operations`.
"""

import torch
from torch import Tensor, nn

from ..photos import CLASSES
from ..student import Layer, Operations, Rise

EMBEDDING = 16
# The channels of the relief; core/label/network/network.h has the same.
LOG_DEPTH, FRONT, BORDER = range(3)
PLACE_RANGE = 4  # the frame's edges, in the two features that give a patch's place


def with_places(patches: Tensor) -> Tensor:
    count, _, rows, columns = patches.shape
    y, x = (
        (torch.arange(n, device=patches.device) + 0.5) * (2 * PLACE_RANGE / n) - PLACE_RANGE
        for n in (rows, columns)
    )
    places = torch.stack(torch.meshgrid(x, y, indexing="xy")).expand(count, -1, -1, -1)
    return torch.cat([patches, places], 1).contiguous(memory_format=torch.channels_last)


class Residual(nn.Module):
    def __init__(self, channels: int, inner: int) -> None:
        super().__init__()
        self.first = Layer(channels, inner, 3)
        self.second = nn.Conv2d(inner, channels, 3, padding=1, bias=False)
        self.norm = nn.BatchNorm2d(channels)
        nn.init.constant_(self.norm.weight, 0.3)

    def forward[Value](self, ops: Operations[Value], x: Value) -> Value:
        return ops.add(x, ops.convolve(self.first(ops, x), self.second, self.norm))


class Heads(nn.Module):
    def __init__(self, patches: int, edges8: int, edges4: int, decoded4: int) -> None:
        """The arguments are the inputs' channels."""
        super().__init__()
        self.project = Layer(patches, 192)
        self.near = Residual(192, 48)
        self.shrink = Layer(192, 128, 3, stride=2)
        self.context = nn.Conv2d(128, 128, 1)
        self.far = nn.ModuleList(Residual(128, 128) for _ in range(2))
        self.rise16 = Rise(128, 192, 128)
        self.blend = Residual(128, 64)
        self.rise8 = Rise(128, edges8, 64)
        self.rise4 = Rise(64, edges4, 32)
        self.classify = nn.Conv2d(32, CLASSES, 1)
        # The first stage's decoder stays out of the labels, so that the two err apart.
        self.outline = nn.Conv2d(decoded4, 32, 1)
        self.sharpen = Layer(32, 32, 3)
        self.coarse_embed = nn.Conv2d(64, EMBEDDING, 1)
        self.embed = nn.Conv2d(32, EMBEDDING, 1)
        self.coarse_relief = nn.Conv2d(64, 3, 1)
        self.relief = nn.Conv2d(32, 3, 1)

    def forward[Value](
        self, ops: Operations[Value], patches: Value, edges8: Value, edges4: Value, decoded4: Value
    ) -> tuple[Value, Value, Value]:
        """Class logits, an embedding in which a piece's cells lie close, and the relief."""
        near = self.near(ops, self.project(ops, patches))
        x = self.shrink(ops, near)
        x = ops.add(x, ops.convolve(ops.mean(x), self.context))
        for block in self.far:
            x = block(ops, x)
        coarse = self.rise8(ops, self.blend(ops, self.rise16(ops, x, near)), edges8)
        x = self.rise4(ops, coarse, edges4)
        logits = ops.convolve(x, self.classify)
        x = self.sharpen(ops, ops.add(x, ops.convolve(decoded4, self.outline)))
        embedding, relief = (
            ops.add(ops.double(ops.convolve(coarse, rough)), ops.convolve(x, fine))
            for rough, fine in ((self.coarse_embed, self.embed), (self.coarse_relief, self.relief))
        )
        return logits, embedding, relief
