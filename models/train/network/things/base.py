"""The first stage's network, frozen, as its model file holds it."""

import struct
import zlib
from itertools import takewhile

import torch
from torch import Tensor
from torch.nn import functional as F

from ..export import Node, Operation

CELL_PX = 16
# The values that the heads read: two of its encoder, and the last of its decoder.
TAPS = (52, 17, 162)


class Base:
    def __init__(self, sections: dict[str, bytes], device: torch.device | str = "cpu") -> None:
        """Leaves out any heads that `sections` have."""
        nodes = (Node(*fields) for fields in struct.iter_unpack("<6i", sections["nodes"]))
        self.nodes = list(takewhile(lambda node: node.operation != Operation.PATCHES, nodes))
        filters = torch.frombuffer(bytearray(sections["filters"]), dtype=torch.float32).view(-1, 2)
        weights = torch.frombuffer(bytearray(sections["weights"]), dtype=torch.int8)
        channels = [3]
        self.parameters = {}
        for number, node in enumerate(self.nodes, 1):
            channels.append(node.channels or channels[node.first])
            if node.channels:
                depth = 1 if node.operation == Operation.DEPTHWISE else channels[node.first]
                count = node.channels * node.size**2 * depth
                scale, bias = filters[: node.channels].unbind(1)
                kernel = weights[:count].view(-1, node.size, node.size, depth).permute(0, 3, 1, 2)
                kernel = kernel * scale.view(-1, 1, 1, 1)
                self.parameters[number] = (kernel.to(device), bias.contiguous().to(device))
                filters, weights = filters[node.channels :], weights[count:]
        self.sections = {
            "nodes": sections["nodes"][: 24 * len(self.nodes)],
            "filters": sections["filters"][: len(sections["filters"]) - filters.nbytes],
            "weights": sections["weights"][: len(sections["weights"]) - weights.nbytes],
        }

    @property
    def fingerprint(self) -> str:
        return f"{zlib.crc32(self.sections['filters']):08x}"

    def values(self, image: Tensor) -> list[Tensor]:
        """The image, and then the result of each node. The last holds the classes' logits."""
        values = [image.contiguous(memory_format=torch.channels_last)]
        for number, node in enumerate(self.nodes, 1):
            x, y = values[node.first], values[node.second]
            match node.operation:
                case Operation.CONVOLUTION | Operation.DEPTHWISE:
                    groups = node.channels if node.operation == Operation.DEPTHWISE else 1
                    kernel, bias = self.parameters[number]
                    x = F.conv2d(x, kernel, bias, node.stride, node.size // 2, 1, groups)
                case Operation.RELU:
                    x = x.relu()
                case Operation.UNIT_CLAMP:
                    x = x.clamp(0, 1)
                case Operation.HARD_SWISH:
                    x = F.hardswish(x)
                case Operation.ADD:
                    x = x + y
                case Operation.MULTIPLY:
                    x = x * y
                case Operation.MEAN:
                    x = x.mean((2, 3), keepdim=True)
                case Operation.DOUBLE:
                    x = F.interpolate(x, scale_factor=2, mode="bilinear")
            values.append(x)
        return values
