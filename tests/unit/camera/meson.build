unit_tests += files('test-camera.c')
unit_tests += files('test-lens.c')
