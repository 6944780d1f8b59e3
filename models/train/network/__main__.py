"""Makes the network's model file from folders of photos. See docs/training.md."""

import argparse
from pathlib import Path

import torch

from .export import export
from .photos import read_folder
from .teacher import Lesson, Teacher, features_of
from .training import save, train

STEPS = 28000


def prepare_lessons(folders: list[Path], seed: int, cache: Path) -> list[Lesson]:
    if not cache.exists():
        photos = [photo for folder in folders for photo in read_folder(folder)]
        print(f"The teacher studies {len(photos)} photos.", flush=True)
        features = features_of(photos)
        torch.manual_seed(seed)
        teacher = Teacher(photos, features)
        save([vars(teacher.lesson(*pair)) for pair in zip(photos, features, strict=True)], cache)
    return [Lesson(**fields) for fields in torch.load(cache)]


def claim(work: Path, settings: str) -> None:
    """Keeps a run from going on with the lessons and the checkpoint of another."""
    work.mkdir(parents=True, exist_ok=True)
    path = work / "settings.txt"
    if any(work.glob("*.pt")) and path.exists() and path.read_text() != settings:
        raise SystemExit(f"{work} holds a run with other settings: {path.read_text()}")
    path.write_text(settings)


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run train", description=__doc__)
    parser.add_argument(
        "folders", nargs="+", type=Path, help="data folders, with or without labels"
    )
    parser.add_argument("--work", required=True, type=Path, help="for checkpoints and the model")
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    folders = " ".join(str(folder.resolve()) for folder in arguments.folders)
    claim(arguments.work, f"{folders} --steps {arguments.steps} --seed {arguments.seed}")
    lessons = prepare_lessons(arguments.folders, arguments.seed, arguments.work / "lessons.pt")
    student = train(lessons, arguments.steps, arguments.seed, arguments.work / "checkpoint.pt")
    (arguments.work / "network.model").write_bytes(export(student))
    print(f"Wrote {arguments.work / 'network.model'}")


main()
