core_sources += files('boosting.c', 'density.c', 'graph.c', 'model-file.c', 'tensor.c', 'trees.c')
if with_network
  core_sources += files('runner.c', 'subgraph.c', 'token-ops.c', 'transformer.c')
  core_libraries += xnnpack
endif
