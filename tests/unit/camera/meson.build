unit_tests += files('test-camera.c')
