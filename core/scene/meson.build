core_sources += files('scene.c')
