"""The container that core/learn/model-file.h describes."""

import hashlib
import struct

from torch import Tensor

VERSION = 2
HEADER = struct.Struct("<8sI16s20s")
SECTION = struct.Struct("<44sI")


def write_sections(method: str, sections: dict[str, bytes]) -> bytes:
    body = struct.pack("20s", method.encode())
    for name, data in sections.items():
        body += SECTION.pack(name.encode(), len(data)) + data + bytes(-len(data) % 16)
    return struct.pack("<8sI", b"POPUPMDL", VERSION) + hashlib.md5(body).digest() + body


def read_sections(file: bytes) -> dict[str, bytes]:
    sections, at = {}, HEADER.size
    while at < len(file):
        name, size = SECTION.unpack_from(file, at)
        at += SECTION.size
        sections[name.rstrip(b"\0").decode()] = file[at : at + size]
        at += size + -size % 16
    return sections


def checksum(file: bytes) -> bytes:
    return HEADER.unpack_from(file)[2]


def plain_bytes(*tensors: Tensor) -> bytes:
    return b"".join(tensor.numpy().tobytes() for tensor in tensors)
