unit_tests += files('test-distance.c', 'test-image.c')
