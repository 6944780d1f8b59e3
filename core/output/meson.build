core_sources += files('raster.c', 'render.c', 'view.c')
