"""The network that ships: MobileNetV3-Large (Howard et al., 2019) and a light decoder.

It is written once, against `Operations`. Training computes them, and the export records them.
"""

from typing import Protocol

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from .photos import CLASSES
from .pretrained import MOBILENET
from .teacher import HINTS

FROZEN_STAGES = 2  # the largest maps cost the most to train, and hold only edges and colours
LABEL_STRIDE = 4
VOTE_STRIDE = 16
OFFSET_UNIT_PX = 64
SLOPE_UNIT = 0.1


class Operations[Value](Protocol):
    def convolve(self, x: Value, conv: nn.Conv2d, norm: nn.BatchNorm2d | None = None) -> Value: ...
    def relu(self, x: Value) -> Value: ...
    def hard_swish(self, x: Value) -> Value: ...
    def hard_sigmoid(self, x: Value) -> Value: ...
    def add(self, x: Value, y: Value) -> Value: ...
    def multiply(self, x: Value, y: Value) -> Value: ...
    def mean(self, x: Value) -> Value: ...
    def double(self, x: Value) -> Value: ...


class Computation:
    relu = staticmethod(F.relu_)
    hard_swish = staticmethod(F.hardswish)
    hard_sigmoid = staticmethod(F.hardsigmoid)
    add = staticmethod(torch.add)
    multiply = staticmethod(torch.mul)

    def convolve(self, x: Tensor, conv: nn.Conv2d, norm: nn.BatchNorm2d | None = None) -> Tensor:
        if conv.groups > 1 and conv.stride[0] > 1 and x.requires_grad:
            x = StridedDepthwise.apply(x, conv.weight.to(x.dtype))
        else:
            x = conv(x)
        return x if norm is None else nn.BatchNorm2d.forward(norm, x)

    def mean(self, x: Tensor) -> Tensor:
        return F.avg_pool2d(x, x.shape[2:])

    def double(self, x: Tensor) -> Tensor:
        return F.interpolate(x, scale_factor=2, mode="bilinear")


class StridedDepthwise(torch.autograd.Function):
    """A fixed depthwise filter at stride 2. PyTorch's own gradient for it is many times slower."""

    @staticmethod
    def forward(context: torch.autograd.Function, x: Tensor, weight: Tensor) -> Tensor:
        context.save_for_backward(x, weight)
        return F.conv2d(x, weight, None, 2, weight.shape[2] // 2, groups=len(weight))

    @staticmethod
    def backward(context: torch.autograd.Function, gradient: Tensor) -> tuple[Tensor, None]:
        x, weight = context.saved_tensors
        spread = torch.zeros_like(x)
        spread[:, :, ::2, ::2] = gradient
        padding = weight.shape[2] // 2
        return F.conv2d(spread, weight.flip(2, 3), None, 1, padding, groups=len(weight)), None


class Layer(nn.Module):
    def __init__(self, inputs: int, outputs: int, size: int = 1, stride: int = 1) -> None:
        super().__init__()
        self.conv = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
        self.norm = nn.BatchNorm2d(outputs)

    def forward[Value](self, ops: Operations[Value], x: Value) -> Value:
        return ops.relu(ops.convolve(x, self.conv, self.norm))


class Rise(nn.Module):
    """Doubles the resolution, and takes in the encoder's map of that size."""

    def __init__(self, coarse: int, fine: int, outputs: int) -> None:
        super().__init__()
        self.coarse = Layer(coarse, outputs)
        self.fine = Layer(fine, outputs)
        self.mix = Layer(outputs, outputs, 3)

    def forward[Value](self, ops: Operations[Value], coarse: Value, fine: Value) -> Value:
        return self.mix(ops, ops.add(ops.double(self.coarse(ops, coarse)), self.fine(ops, fine)))


def encoder_layer[Value](
    ops: Operations[Value], x: Value, conv: nn.Conv2d, norm: nn.Module
) -> Value:
    x = ops.convolve(x, conv, norm)
    if isinstance(norm.act, nn.Identity):
        return x
    return ops.relu(x) if isinstance(norm.act, nn.ReLU) else ops.hard_swish(x)


def encoder_block[Value](ops: Operations[Value], x: Value, block: nn.Module) -> Value:
    if hasattr(block, "conv_pwl"):
        y = encoder_layer(ops, x, block.conv_pw, block.bn1)
        y = encoder_layer(ops, y, block.conv_dw, block.bn2)
        if not isinstance(block.se, nn.Identity):
            squeezed = ops.relu(ops.convolve(ops.mean(y), block.se.conv_reduce))
            y = ops.multiply(y, ops.hard_sigmoid(ops.convolve(squeezed, block.se.conv_expand)))
        y = encoder_layer(ops, y, block.conv_pwl, block.bn3)
    else:
        y = encoder_layer(ops, x, block.conv_dw, block.bn1)
        y = encoder_layer(ops, y, block.conv_pw, block.bn2)
    return ops.add(x, y) if block.has_skip else y


class Student(nn.Module):
    def __init__(self) -> None:
        import timm  # here, so that the tests need only PyTorch

        super().__init__()
        whole = timm.create_model("mobilenetv3_large_100")
        whole.load_state_dict(MOBILENET.weights())
        self.encoder = nn.ModuleDict(
            {"stem": whole.conv_stem, "norm": whole.bn1, "stages": whole.blocks[:6]}
        )
        self.widen = Layer(160, 256)
        self.context = nn.Conv2d(256, 256, 1)
        self.rise16 = Rise(256, 112, 112)
        self.rise8 = Rise(112, 40, 56)
        self.rise4 = Rise(56, 24, 32)
        self.classify = nn.Conv2d(32, CLASSES, 1)
        self.survey = Layer(112, 64, 3)
        self.vote = nn.Conv2d(64, 6, 1)
        self.imitate = nn.Conv2d(112, HINTS, 1)  # for training only
        for part in (self.encoder.stem, self.encoder.norm, self.encoder.stages[:FROZEN_STAGES]):
            part.requires_grad_(False).eval()
        for conv in self.encoder.modules():
            if isinstance(conv, nn.Conv2d) and conv.groups > 1:
                conv.requires_grad_(False)  # their gradients would take most of a step

    def forward[Value](self, ops: Operations[Value], image: Value) -> tuple[Value, Value, Value]:
        """Class logits, votes for the horizon, and the features that imitate the teacher's."""
        x = encoder_layer(ops, image, self.encoder.stem, self.encoder.norm)
        maps = []
        for stage in self.encoder.stages:
            for block in stage:
                x = encoder_block(ops, x, block)
            maps.append(x)
        x = self.widen(ops, x)
        x = ops.add(x, ops.convolve(ops.mean(x), self.context))
        features = self.rise16(ops, x, maps[4])
        x = self.rise4(ops, self.rise8(ops, features, maps[2]), maps[1])
        votes = ops.convolve(self.survey(ops, features), self.vote)
        return ops.convolve(x, self.classify), votes, features


def cell_centres(count: int) -> Tensor:
    """In pixels from the middle of the input."""
    return (torch.arange(count) + 0.5 - count / 2) * VOTE_STRIDE


def count_votes(votes: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The horizon's height at the middle, its slope, and the logs of their Laplace scales.

    Each cell gives the way down to the horizon and the slope, each with a weight and a log scale.
    Heights are in pixels below the middle. core/label/network/votes.c counts in the same way.
    """
    offset, weight, log_scale, slope, slope_weight, slope_log_scale = votes.unbind(1)

    def mean(values: Tensor, logits: Tensor) -> Tensor:
        return (values.flatten(1) * logits.flatten(1).softmax(1)).sum(1)

    tilt = mean(slope, slope_weight) * SLOPE_UNIT
    y, x = cell_centres(votes.shape[2])[:, None], cell_centres(votes.shape[3])
    height = mean(y + offset * OFFSET_UNIT_PX - tilt.detach().view(-1, 1, 1) * x, weight)
    return height, tilt, mean(log_scale, weight), mean(slope_log_scale, slope_weight)
