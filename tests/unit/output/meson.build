unit_tests += files('test-export.c', 'test-render.c', 'test-view.c')
