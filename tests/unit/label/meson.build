unit_tests += files(
  'test-analysis.c',
  'test-constellation.c',
  'test-long-lines.c',
  'test-superpixels.c',
)
