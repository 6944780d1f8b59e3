"""Writes the model file: one graph of the first stage and the heads."""

import torch

from ..dino import PATCH_PX
from ..export import Node, Operation, Recording, probe_image
from ..model_file import checksum, plain_bytes, write_sections
from ..student import Computation, count_votes
from .base import CELL_PX, TAPS, Base
from .encoder import Encoder
from .heads import Heads, with_places

PROBE_PATCHES = (4, 6)


def probe(base: Base, encoder: Encoder, heads: Heads) -> dict[str, bytes]:
    """What PyTorch makes of a fixed input, for the C code to be compared with."""
    encoded = encoder.encode(probe_image(*(count * PATCH_PX for count in PROBE_PATCHES)))
    patches = with_places(encoded.permute(0, 3, 1, 2))
    values = base.values(probe_image(*(count * CELL_PX for count in PROBE_PATCHES)))
    outputs = [*values[-2:], *heads(Computation(), patches, *(values[n] for n in TAPS))]
    return {
        "probe-patches": plain_bytes(patches.permute(0, 2, 3, 1)),
        "probe-outputs": plain_bytes(*(output.permute(0, 2, 3, 1) for output in outputs)),
        "probe-horizon": plain_bytes(*count_votes(outputs[0])),
    }


@torch.no_grad()
def export(base: Base, encoder: Encoder, heads: Heads) -> bytes:
    recording = Recording(len(base.nodes))
    patches = recording.record(Node(Operation.PATCHES, 0, 0, heads.project.conv.in_channels))
    heads.eval()(recording, patches, *TAPS)
    graph = {name: base.sections[name] + data for name, data in recording.sections().items()}
    needs = {"encoder": checksum(encoder.file)}
    return write_sections("network", graph | needs | probe(base, encoder, heads))
