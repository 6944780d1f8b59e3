unit_tests += files('test-image.c')
