core_sources += files(
  'components.c',
  'field.c',
  'image.c',
  'image-file.c',
  'morphology.c',
  'plane.c',
  'resample.c',
)
