#include "document/stage.h"

static void advance(double fraction, gpointer data) {
  const PopupStage *stage = data;
  popup_task_advance(stage->whole, stage->from + fraction * (stage->to - stage->from), NULL);
}

const PopupTask *popup_stage_start(PopupStage *stage) {
  stage->task = (PopupTask){stage->whole ? stage->whole->cancellable : NULL, advance, stage};
  return &stage->task;
}
