"""Runs the slow, frozen teachers on each photo once."""

from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from ..hardware import DEVICE, made_ahead, without_cudnn
from ..photos import Photo
from ..work import cached
from .base import Base
from .disparity import Disparity, Surveyor
from .masks import Masks, Outliner
from .truth import Truth, find_truth, guess


@dataclass
class Lesson:
    photo: Photo
    truth: Truth


class Teachers:
    """Each is loaded when it is first needed, in the process that needs it."""

    def __init__(self, sections: dict[str, bytes], work: Path) -> None:
        self.sections, self.work = sections, work

    @cached_property
    def base(self) -> Base:
        return Base(self.sections, DEVICE)

    @cached_property
    def outliner(self) -> Outliner:
        return Outliner()

    @cached_property
    def surveyor(self) -> Surveyor:
        return Surveyor()

    @without_cudnn()
    def consult(self, photo: Photo) -> Truth:
        """They are not asked for what the photo's own truth says."""
        first, masks, disparity = guess(photo, self.base), None, None
        if photo.regions is None:
            classes = first.shares.argmax(0).numpy()
            path = self.work / "masks" / photo.key
            masks = cached(path, Masks, lambda: self.outliner.outline(photo.pixels, classes))
        if photo.depth is None:
            path = self.work / "disparity" / photo.key
            disparity = cached(path, Disparity, lambda: self.surveyor.survey(photo.pixels))
        return find_truth(photo, first, masks, disparity)

    def truth_of(self, photo: Photo) -> Truth:
        return cached(self.work / "truth" / photo.key, Truth, partial(self.consult, photo))


def study(photos: list[Photo], base: Base, work: Path, workers: int = 0) -> list[Lesson]:
    teachers = Teachers(base.sections, work)

    def fill_cache(number: int) -> None:
        teachers.truth_of(photos[number])

    lessons = []
    for photo, _ in zip(photos, made_ahead(fill_cache, range(len(photos)), workers), strict=True):
        lessons.append(Lesson(photo, teachers.truth_of(photo)))
        if len(lessons) % 250 == 0:
            print(f"photo {len(lessons)}", flush=True)
    return lessons
