core_sources += files(
  'classic.c',
  'constellation.c',
  'context.c',
  'enclosed.c',
  'features.c',
  'long-lines.c',
  'superpixels.c',
  'survey.c',
  'texture.c',
)
