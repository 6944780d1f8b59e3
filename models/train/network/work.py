"""Files in the work folder, from which a stopped run goes on."""

import gzip
import io
import os
from collections.abc import Callable
from pathlib import Path

import torch


def save(value: object, path: Path) -> None:
    """Compressed, if the name ends in .gz."""
    data = io.BytesIO()
    torch.save(value, data)
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}.partial")
    whole = data.getbuffer()
    partial.write_bytes(gzip.compress(whole, 1) if path.suffix == ".gz" else whole)
    partial.replace(path)


def cached[Record](stem: Path, kind: Callable[..., Record], make: Callable[[], Record]) -> Record:
    """The dataclass that `make` gives, or gave in an earlier run."""
    path = stem.with_name(f"{stem.name}.pt.gz")
    if not path.exists():
        save(vars(make()), path)
    return kind(**torch.load(io.BytesIO(gzip.decompress(path.read_bytes()))))


def claim(work: Path, settings: str) -> None:
    """Keeps a run from going on with the lessons and the checkpoint of another."""
    work.mkdir(parents=True, exist_ok=True)
    path = work / "settings.txt"
    if any(work.rglob("*.pt*")) and path.exists() and path.read_text() != settings:
        raise SystemExit(f"{work} holds a run with other settings: {path.read_text()}")
    path.write_text(settings)
