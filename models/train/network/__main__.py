"""Makes the network's model files from folders of photos. See docs/training.md."""

import argparse
from pathlib import Path

import torch

from . import export, training
from .dino import Dino
from .fitting import Run
from .model_file import read_sections
from .photos import Photo, read_folder
from .pretrained import DINO_SMALL
from .teacher import Lesson, Teacher, features_of
from .things import export as head_export
from .things import training as head_training
from .things.base import Base
from .things.encoder import BUILT_IN, TAPPED_LAYERS, Encoder, pack
from .things.study import study
from .work import claim, save

STEPS = 28000
HEAD_STEPS = 3500


def train_first_stage(photos: list[Photo], run: Run, work: Path) -> dict[str, bytes]:
    cache = work / "lessons.pt"
    if not cache.exists():
        photos = [photo for photo in photos if photo.depth is None]
        print(f"The teacher studies {len(photos)} photos.", flush=True)
        features = features_of(photos)
        torch.manual_seed(run.seed)
        teacher = Teacher(photos, features)
        save([vars(teacher.lesson(*pair)) for pair in zip(photos, features, strict=True)], cache)
    lessons = [Lesson(**fields) for fields in torch.load(cache)]
    return export.export(training.train(lessons, run))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="./run train", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="+", type=Path, help="data folders, with or without labels")
    add("--work", required=True, type=Path, help="for checkpoints and the model")
    add("--first-stage", type=Path, metavar="MODEL", help="keep this model's, and train the heads")
    add("--steps", type=int, default=STEPS, help="of the first stage")
    add("--head-steps", type=int, default=HEAD_STEPS)
    add("--new-encoder", action="store_true", help="tune one too, for a build of your own")
    add("--workers", type=int, default=0, help="processes that study photos and draw batches")
    add("--seed", type=int, default=0)
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    work, seed, workers = arguments.work, arguments.seed, arguments.workers
    folders = " ".join(str(folder.resolve()) for folder in arguments.folders)
    claim(work, f"{folders} --steps {arguments.steps} --seed {seed}")
    photos = [photo for folder in arguments.folders for photo in read_folder(folder)]
    if arguments.first_stage:
        base = Base(read_sections(arguments.first_stage.read_bytes()))
    else:
        run = Run(arguments.steps, seed, work / "checkpoint.pt", workers)
        base = Base(train_first_stage(photos, run, work))

    print(f"The heads' teachers study {len(photos)} photos.", flush=True)
    # What was learned on one first stage is of no use on another.
    folder = work / f"heads-{base.fingerprint}"
    lessons = study(photos, base, folder, workers)
    steps = arguments.head_steps
    stem = f"{len(lessons)}-photos-{steps}-steps"
    if arguments.new_encoder:
        dino = Dino(DINO_SMALL.weights(), TAPPED_LAYERS)
        run = Run(steps, seed, folder / f"{stem}-frozen.pt", workers)
        heads = head_training.train(lessons, base, dino, run)
        run = Run(steps, seed + 1, folder / f"{stem}-tuned.pt", workers)
        dino, heads = head_training.tune(lessons, base, dino, heads, run)
        encoder = Encoder(pack(dino))
        (work / "encoder.model").write_bytes(encoder.file)
    else:
        encoder = Encoder(BUILT_IN.read_bytes())
        run = Run(steps, seed, folder / f"{stem}-{encoder.fingerprint}.pt", workers)
        heads = head_training.train(lessons, base, encoder, run)
    (work / "network.model").write_bytes(head_export.export(base, encoder, heads))
    print(f"Wrote {work / 'network.model'}")


main()
