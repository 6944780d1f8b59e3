core_sources += files('pieces.c', 'subject.c')
