core_sources += files('enlarge.c', 'islands.c', 'settle.c', 'skyline.c')
