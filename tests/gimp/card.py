"""A folder of photos, and the folder of its models."""

import hashlib
import json
import re

import numpy as np
import pictures
from PIL import Image

TIMES = rb'(seconds=|-time=|"seconds" : ).*'


class Card:
    def __init__(self, gimp, photos, models):
        self.gimp, self.photos, self.models = gimp, photos, models
        photos.mkdir(exist_ok=True)

    def add(self, *names):
        """Small photos, each with another shape."""
        for name in names:
            width = 160 + 2 * len(list(self.photos.rglob("*")))
            (self.photos / name).parent.mkdir(parents=True, exist_ok=True)
            pictures.street().resize((width, 120)).save(self.photos / name)

    def run(self, **arguments):
        """Returns the outcomes."""
        self.gimp.plug_in_photo_popup_folder(input=self.photos, output=self.models, **arguments)
        return self.column("outcome")

    @property
    def report(self):
        return json.loads((self.models / "report.json").read_text(encoding="utf-8"))

    def column(self, member):
        """From the report, by photo."""
        return {entry["photo"]: entry.get(member) for entry in self.report["photos"]}

    def preview(self, model, kind):
        stem = hashlib.md5(model.encode()).hexdigest()[:16]
        return np.asarray(Image.open(self.models / f"index-files/{stem}-{kind}.jpg"), float)

    def files(self):
        """Every file that is in the output, hidden ones too, by its path there."""
        paths = (path for path in self.models.rglob("*") if path.is_file())
        return {str(path.relative_to(self.models)): path for path in paths}

    def contents(self):
        """The same with a digest of their bytes, less the times that a report or record holds."""
        return {
            name: hashlib.md5(re.sub(TIMES, b"", path.read_bytes())).hexdigest()
            for name, path in self.files().items()
        }

    def written_by(self, action):
        """The names of the models that `action` writes."""

        def stamps():
            return {(path.name, path.stat().st_mtime_ns) for path in self.models.rglob("*.glb")}

        before = stamps()
        action()
        return {name for name, _ in stamps() - before}
