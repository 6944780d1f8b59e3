unit_tests = []
foreach folder : ['base', 'image', 'learn', 'camera', 'label', 'scene', 'output']
  subdir(folder)
endforeach

foreach source : unit_tests
  name = import('fs').stem(source)
  test(
    name,
    executable(name, source, dependencies: core),
    env: {'G_TEST_SRCDIR': meson.project_source_root()},
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach
