popup_train = executable(
  'popup-train',
  'classic/main.c',
  'classic/stages.c',
  'classic/textons.c',
  'classic/training-set.c',
  dependencies: tool_support,
)
