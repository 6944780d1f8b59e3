/* Turns a folder of photos into a folder of models, with a report. */
#pragma once

#include "document/document.h"
#include "folder/report.h"
#include "output/export.h"

typedef struct {
  GFile *input, *output;
  char *extension; /* of the models, in lower case */
  PopupFormat format;
  gboolean overwrite;
  int shard, shards; /* it takes each job whose place, from 1, equals `shard` modulo `shards` */
  char *method;
  PopupLabeller *labeller; /* that method's */
  PopupSampling sampling;
  PopupSceneOptions scene;
} PopupBatch;

void popup_batch_clear(PopupBatch *batch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PopupBatch, popup_batch_clear)

typedef struct {
  PopupTask task;
  /* Called with the task's data as each photo is started. `number` counts from 1. */
  void (*announce)(const char *name, int number, int count, gpointer data);
} PopupBatchWatcher;

/* Returns the PopupRecords of this shard's photos. A bad photo is only recorded. Fails where going
 * on is of no use, as on a cancel or a full disk; the report is then still brought up to date. */
GPtrArray *popup_batch_run(const PopupBatch *batch, const PopupBatchWatcher *watcher,
                           GError **error);
