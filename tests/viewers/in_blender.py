"""Runs inside Blender: imports MODEL and renders PICTURE from its camera, as the manual says to."""

import sys

import bpy

model, width, height, picture = sys.argv[sys.argv.index("--") + 1 :]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=model)

scene = bpy.context.scene
scene.camera = scene.objects["camera"]
scene.render.resolution_x, scene.render.resolution_y = int(width), int(height)
scene.view_settings.view_transform = "Standard"

# One sample at the middle of each pixel, to compare with the photo.
scene.render.engine = "CYCLES"
scene.cycles.samples = 1
scene.cycles.filter_width = 0.01
scene.cycles.use_denoising = False
scene.render.dither_intensity = 0
scene.render.film_transparent = True
scene.render.filepath = picture
bpy.ops.render.render(write_still=True)
