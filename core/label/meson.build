core_sources += files('labels.c')
