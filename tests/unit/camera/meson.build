unit_tests += files('test-camera.c')
unit_tests += files('test-lens.c')
unit_tests += files('test-estimate.c')
unit_tests += files('test-segments.c')
