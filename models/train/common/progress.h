/* A trainer's long steps, each shown as a row of dots. */
#pragma once

#include "base/task.h"

typedef struct {
  PopupTask task;
  int marks;
} PopupProgress;

/* The task lives in `progress`. */
const PopupTask *popup_progress_start(PopupProgress *progress, const char *step);

/* Calls `func` in parallel with each index below `count`, and reports progress. */
void popup_for_each(int count, void (*func)(int index, gpointer data), gpointer data,
                    const PopupTask *task);
