core_sources += files('error.c', 'parallel.c', 'task.c')
