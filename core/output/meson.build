core_sources += files(
  'export.c',
  'gltf.c',
  'jpeg.c',
  'raster.c',
  'render.c',
  'replace.c',
  'texture-files.c',
  'view.c',
  'viewpoint.c',
  'vrml.c',
)
