core_sources += files(
  'depth-map.c',
  'export.c',
  'flight.c',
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
