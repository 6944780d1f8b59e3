executable('popup-stages', 'stages.c', dependencies: tool_support)
