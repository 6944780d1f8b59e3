core_sources += files('boosting.c', 'density.c', 'model-file.c', 'trees.c')
