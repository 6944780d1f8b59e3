unit_tests += files('test-boosting.c', 'test-density.c', 'test-model-file.c')
unit_tests += files('test-graph.c')
