core_sources += files('camera.c')
