/* Progress and cancelling for long calls. Wherever a task is taken, NULL means neither. */
#pragma once

#include <gio/gio.h>

typedef struct {
  GCancellable *cancellable;                        /* may be NULL */
  void (*progress)(double fraction, gpointer data); /* may be NULL; runs on the caller's thread */
  gpointer data;
} PopupTask;

/* Reports `fraction` (0..1) of the call as done. FALSE, with G_IO_ERROR_CANCELLED, to stop. */
gboolean popup_task_advance(const PopupTask *task, double fraction, GError **error);
