unit_tests = []
foreach folder : ['base', 'image', 'learn', 'camera', 'label', 'scene', 'output', 'folder']
  subdir(folder)
endforeach

foreach source : unit_tests
  name = import('fs').stem(source)
  test(
    name,
    executable(name, source, dependencies: plain),
    env: {'G_TEST_SRCDIR': meson.project_source_root()},
    protocol: 'tap',
    suite: 'unit',
    timeout: 300,
  )
endforeach
