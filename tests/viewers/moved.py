"""Copies of a model whose camera has stepped aside, so that viewers show its depth."""

import json
import re
import struct

STEP = (1.0, 0.5, 0.0)  # camera heights to the right, up and back


def _stepped(position):
    return [place + step * position[1] for place, step in zip(position, STEP, strict=True)]


def _glb(content):
    (length,) = struct.unpack_from("<I", content, 12)
    document, binary = json.loads(content[20 : 20 + length]), content[20 + length :]
    camera = next(node for node in document["nodes"] if "camera" in node)
    camera["translation"] = _stepped(camera["translation"])
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    sizes = struct.pack("<II", 20 + len(text) + len(binary), len(text))
    return content[:8] + sizes + b"JSON" + text + binary


def _vrml(content):
    def step(match):
        return b"position %f %f %f" % tuple(_stepped([float(n) for n in match.groups()]))

    return re.sub(rb"position (\S+) (\S+) (\S+)", step, content, count=1)


def copy(model):
    """Writes it beside the model, and returns its path."""
    path = model.with_suffix(".moved" + model.suffix)
    path.write_bytes((_glb if model.suffix == ".glb" else _vrml)(model.read_bytes()))
    return path
