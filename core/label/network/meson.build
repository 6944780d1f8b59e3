core_sources += files('grouping.c', 'network.c', 'reading.c', 'votes.c')
