core_sources += files('image.c', 'image-file.c', 'resample.c')
core_sources += files('components.c', 'field.c', 'plane.c')
