"""Records a network as the sections of a graph, which core/learn/graph.h defines."""

import struct
from dataclasses import astuple, dataclass
from enum import IntEnum

import torch
from torch import Tensor, nn

from .model_file import plain_bytes
from .student import Student


class Operation(IntEnum):
    CONVOLUTION = 0
    DEPTHWISE = 1
    RELU = 2
    UNIT_CLAMP = 3
    HARD_SWISH = 4
    ADD = 5
    MULTIPLY = 6
    MEAN = 7
    DOUBLE = 8
    PATCHES = 9


@dataclass
class Node:
    operation: Operation
    first: int
    second: int = 0
    channels: int = 0
    size: int = 0
    stride: int = 0


class Recording:
    """Operations on value numbers: 0 is the image, and n is the result of the nth node.

    It rounds the student's weights to those of the file, so that both give the same results.
    """

    def __init__(self, earlier_nodes: int = 0) -> None:
        self.earlier_nodes = earlier_nodes
        self.nodes: list[Node] = []
        self.weights: list[Tensor] = []
        self.filters: list[Tensor] = []  # a scale and a bias for each output channel

    def record(self, node: Node) -> int:
        self.nodes.append(node)
        return self.earlier_nodes + len(self.nodes)

    def convolve(self, x: int, conv: nn.Conv2d, norm: nn.BatchNorm2d | None = None) -> int:
        scale = conv.weight.abs().amax((1, 2, 3), keepdim=True).clamp(min=1e-12) / 127
        weights = (conv.weight / scale).round()
        conv.weight.copy_(weights * scale)
        scale, bias = scale.flatten(), conv.bias
        if norm is not None:
            gain = norm.weight / (norm.running_var + norm.eps).sqrt()
            scale, bias = scale * gain, norm.bias - norm.running_mean * gain
        self.weights.append(weights.permute(0, 2, 3, 1).flatten().to(torch.int8))
        self.filters.append(torch.stack([scale, bias], 1))
        operation = Operation.DEPTHWISE if conv.groups > 1 else Operation.CONVOLUTION
        return self.record(Node(operation, x, 0, len(bias), conv.kernel_size[0], conv.stride[0]))

    def relu(self, x: int) -> int:
        return self.record(Node(Operation.RELU, x))

    def hard_swish(self, x: int) -> int:
        return self.record(Node(Operation.HARD_SWISH, x))

    def hard_sigmoid(self, x: int) -> int:
        """The convolution that made `x` takes over the x / 6 + 1 / 2."""
        assert self.nodes[-1].operation == Operation.CONVOLUTION
        self.filters[-1] = self.filters[-1] / 6 + torch.tensor([0, 0.5])
        return self.record(Node(Operation.UNIT_CLAMP, x))

    def add(self, x: int, y: int) -> int:
        return self.record(Node(Operation.ADD, x, y))

    def multiply(self, x: int, y: int) -> int:
        return self.record(Node(Operation.MULTIPLY, x, y))

    def mean(self, x: int) -> int:
        return self.record(Node(Operation.MEAN, x))

    def double(self, x: int) -> int:
        return self.record(Node(Operation.DOUBLE, x))

    def sections(self) -> dict[str, bytes]:
        return {
            "nodes": b"".join(struct.pack("<6i", *astuple(node)) for node in self.nodes),
            "filters": plain_bytes(*self.filters),
            "weights": plain_bytes(*self.weights),
        }


def probe_image(rows: int, columns: int) -> Tensor:
    """An input that tests/unit/label/test-network.c also computes."""
    places = torch.arange(rows * columns * 3, dtype=torch.float64)
    return (places * places * 1e-6).sin().float().view(1, rows, columns, 3).permute(0, 3, 1, 2)


@torch.no_grad()
def export(student: Student) -> dict[str, bytes]:
    recording = Recording()
    student.eval()(recording, 0)
    return recording.sections()
