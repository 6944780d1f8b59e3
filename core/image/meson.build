core_sources += files('image.c', 'image-file.c', 'resample.c')
