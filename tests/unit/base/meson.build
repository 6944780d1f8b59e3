unit_tests += files('test-parallel.c', 'test-task.c')
