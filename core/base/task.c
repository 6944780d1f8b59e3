#include "base/task.h"

gboolean popup_task_advance(const PopupTask *task, double fraction, GError **error) {
  if (!task)
    return TRUE;
  if (task->progress)
    task->progress(fraction, task->data);
  return !g_cancellable_set_error_if_cancelled(task->cancellable, error);
}
