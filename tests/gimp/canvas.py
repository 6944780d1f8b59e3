"""An image that is open in GIMP, with the things that tests do to it."""

import itertools

import numpy as np
import pytest
from pictures import Model
from PIL import Image
from script_fu import SchemeError, Symbol

LABELS, CORRECTIONS = "Pop-up labels", "Pop-up corrections"
BATCH = Symbol("RUN-NONINTERACTIVE")
serial = itertools.count()


class Canvas:
    def __init__(self, gimp, image, folder):
        self.gimp, self.image, self.folder = gimp, image, folder
        self.photo = gimp.gimp_image_get_layers(image)[-1]

    @classmethod
    def load(cls, gimp, path, folder):
        image = gimp.gimp_file_load(BATCH, path)
        gimp.gimp_image_clean_all(image)
        return cls(gimp, image, folder)

    def __getattr__(self, name):
        """`canvas.crop(...)` calls gimp-image-crop on this image."""
        call = getattr(self.gimp, "gimp_image_" + name)
        return lambda *arguments: call(self.image, *arguments)

    def new_path(self, extension):
        return self.folder / f"{next(serial)}.{extension}"

    def label(self, **arguments):
        arguments.setdefault("drawables", self.get_selected_drawables())
        return self.gimp.plug_in_photo_popup(image=self.image, **arguments)

    def label_or_skip(self, **arguments):
        """For what needs the network."""
        try:
            self.label(**arguments)
        except SchemeError as error:
            if "in this build" not in str(error):
                raise
            pytest.skip("this build has no network")

    def set_horizon(self, left, right):
        self.gimp.plug_in_photo_popup_set_horizon(image=self.image, left=left, right=right)

    def export(self, **arguments):
        path = self.new_path("glb")
        self.gimp.file_popup_gltf_export(image=self.image, file=path, **arguments)
        return Model(path)

    def saved(self, extension):
        """The picture that gimp-file-save writes."""
        path = self.new_path(extension)
        self.gimp.gimp_file_save(BATCH, self.image, path)
        return Image.open(path)

    def reopened(self):
        path = self.new_path("xcf")
        self.gimp.gimp_file_save(BATCH, self.image, path)
        return Canvas.load(self.gimp, path, self.folder)

    def layer(self, name):
        return self.get_layer_by_name(name)

    def names(self):
        """Of the layers, and then of the paths."""
        return [self.gimp.gimp_item_get_name(item) for item in self.get_layers() + self.get_paths()]

    def guide_ids(self):
        ids = [0]
        while guide := self.find_next_guide(ids[-1]):
            ids.append(guide)
        return ids[1:]

    def guides(self):
        return sorted(map(self.get_guide_position, self.guide_ids()))

    def guide_at(self, position):
        return next(g for g in self.guide_ids() if self.get_guide_position(g) == position)

    def drag_guide(self, start, end):
        self.delete_guide(self.guide_at(start))
        self.add_hguide(end)

    def draw_path(self, name, *points):
        """Replaces the strokes of the path with that name, or adds it."""
        if name not in self.names():
            self.insert_path(self.gimp.gimp_path_new(self.image, name), 0, 0)
        path = self.get_path_by_name(name)
        for stroke in self.gimp.gimp_path_get_strokes(path):
            self.gimp.gimp_path_remove_stroke(path, stroke)
        numbers = [float(number) for point in points for number in point * 3]
        self.gimp.gimp_path_stroke_new_from_points(path, 0, numbers, False)

    def fill(self, layer, box, colour):
        """Paints a rectangle (left, top, right, bottom), or erases it if `colour` is None."""
        left, top, right, bottom = box
        self.select_rectangle(Symbol("CHANNEL-OP-REPLACE"), left, top, right - left, bottom - top)
        if colour:
            self.gimp.gimp_context_set_foreground(colour)
            self.gimp.gimp_drawable_edit_fill(layer, Symbol("FILL-FOREGROUND"))
        else:
            self.gimp.gimp_drawable_edit_clear(layer)
        self.gimp.gimp_selection_none(self.image)

    def add_picture(self, picture, name="picture"):
        path = self.new_path("png")
        picture.save(path)
        layer = self.gimp.gimp_file_load_layer(BATCH, self.image, path)
        self.insert_layer(layer, 0, 0)
        self.gimp.gimp_item_set_name(layer, name)
        return layer

    def pixels(self, layer):
        """RGBA, in 8-bit sRGB."""
        gimp, path = self.gimp, self.new_path("png")
        size = gimp.gimp_drawable_get_width(layer), gimp.gimp_drawable_get_height(layer)
        scratch = gimp.gimp_image_new(*size, 0)
        copy = gimp.gimp_layer_new_from_drawable(layer, scratch)
        gimp.gimp_image_insert_layer(scratch, copy, 0, 0)
        gimp.gimp_layer_set_opacity(copy, 100)
        gimp.gimp_item_set_lock_position(copy, False)
        gimp.gimp_layer_set_offsets(copy, 0, 0)
        gimp.gimp_item_set_visible(copy, True)
        gimp.file_png_export(image=scratch, file=path, compression=1)
        gimp.gimp_image_delete(scratch)
        return np.asarray(Image.open(path).convert("RGBA"))

    def label_colours(self):
        return self.pixels(self.layer(LABELS))[..., :3]
