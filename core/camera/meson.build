core_sources += files('camera.c', 'lens.c')
