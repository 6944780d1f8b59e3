core_sources += files(
  'beliefs.c',
  'camera.c',
  'edges.c',
  'estimate.c',
  'evidence.c',
  'hypothesis.c',
  'lens.c',
  'refine.c',
  'search.c',
  'segments.c',
  'supporting-lines.c',
  'votes.c',
)
