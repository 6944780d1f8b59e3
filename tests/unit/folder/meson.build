unit_tests += files('test-plan.c')
