core_sources += files('clues.c', 'patches.c', 'routes.c', 'spread.c')
