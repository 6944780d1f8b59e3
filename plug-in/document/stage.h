/* Progress through one part of a longer task. */
#pragma once

#include "base/task.h"

typedef struct {
  const PopupTask *whole;
  double from, to;
  PopupTask task;
} PopupStage;

const PopupTask *popup_stage_start(PopupStage *stage);

/* A task that moves `whole` from `from` to `to`. It lasts until the end of the block. */
#define POPUP_STAGE(whole, from, to) popup_stage_start(&(PopupStage){whole, from, to, {0}})
