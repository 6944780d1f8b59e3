unit_tests += files('test-pieces.c')
foreach name : ['test-border', 'test-folds', 'test-objects', 'test-properties']
  test(
    name,
    executable(name, name + '.c', 'synthetic.c', dependencies: core),
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach
