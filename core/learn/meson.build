core_sources += files('boosting.c', 'density.c', 'model-file.c', 'trees.c')
core_sources += files('graph.c')
if with_network
  core_sources += files('runner.c')
  core_libraries += xnnpack
endif
