core_sources += files('enlarge.c', 'settle.c', 'skyline.c')
