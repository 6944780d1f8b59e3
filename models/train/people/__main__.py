"""Makes people.model from folders of photos. See models/people.md."""

import argparse
from functools import partial
from pathlib import Path

import torch
from network.model_file import checksum
from network.photos import read_folder
from network.things.encoder import BUILT_IN, Encoder
from network.work import cached
from torch import Tensor

from . import probe
from .patches import Patches, study

HELD_OUT_EVERY = 6


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run train-people", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="+", type=Path, help="data folders; labels are not needed")
    add("--work", required=True, type=Path, help="for the teacher's results and the model")
    add("--sources", nargs="+", metavar="SOURCE", help="learn only from these")
    add("--most", type=int, default=300, help="photos, as an even sample")
    return parser.parse_args()


def joined(studies: list[Patches]) -> tuple[Tensor, Tensor]:
    features = torch.cat([patches.features for patches in studies])
    return features.float(), torch.cat([patches.people for patches in studies])


def main() -> None:
    arguments = parse_arguments()
    photos = [
        photo
        for folder in arguments.folders
        for photo in read_folder(folder)
        if not arguments.sources or photo.source in arguments.sources
    ]
    count = min(arguments.most, len(photos))
    if count < HELD_OUT_EVERY:
        raise SystemExit(f"It needs at least {HELD_OUT_EVERY} photos.")
    photos = [photos[index * len(photos) // count] for index in range(count)]
    print(f"The teacher and the encoder study {count} photos.", flush=True)
    encoder = Encoder(BUILT_IN.read_bytes())
    folder = arguments.work / f"patches-{encoder.fingerprint}"
    studies = [cached(folder / p.key, Patches, partial(study, p, encoder)) for p in photos]

    features, people = joined(studies[::HELD_OUT_EVERY])
    del studies[::HELD_OUT_EVERY]
    weights, bias = probe.fit(*joined(studies))
    found = features @ weights + bias > 0
    for name, kind in ("people", people), ("other", ~people):
        share = found[kind].float().mean()
        print(f"Held out: {share:.1%} of {kind.sum()} {name} patches are taken for people.")
    path = arguments.work / "people.model"
    path.write_bytes(probe.file(weights, bias, checksum(encoder.file)))
    print(f"Wrote {path}")


main()
