tool_support = declare_dependency(
  link_with: static_library(
    'tool-support',
    'command.c',
    'data-folder.c',
    'simulated-user.c',
    dependencies: core.partial_dependency(compile_args: true, includes: true),
  ),
  include_directories: '.',
  dependencies: core,
)

popup_evaluate = executable('popup-evaluate', 'evaluate.c', dependencies: tool_support)
executable('popup-evaluate-camera', 'evaluate-camera.c', 'photo-copy.c', dependencies: tool_support)
executable('popup-sheet', 'sheet.c', dependencies: tool_support)

png = dependency('libpng', required: false)
if png.found()
  executable(
    'popup-evaluate-scene',
    'evaluate-scene.c',
    'scene-scores.c',
    'truth.c',
    dependencies: [tool_support, png],
  )
endif
executable('popup-evaluate-strokes', 'evaluate-strokes.c', dependencies: tool_support)
