core_sources += files('network.c', 'votes.c')
