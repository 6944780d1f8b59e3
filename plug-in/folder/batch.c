#include "folder/batch.h"

#include "folder/job.h"
#include "folder/publish.h"
#include "output/replace.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

void popup_batch_clear(PopupBatch *batch) {
  g_clear_object(&batch->input);
  g_clear_object(&batch->output);
  g_clear_pointer(&batch->extension, g_free);
  g_clear_pointer(&batch->method, g_free);
  g_clear_pointer(&batch->labeller, popup_labeller_free);
}

static GPtrArray *select_shard(const PopupBatch *batch, const GArray *jobs) {
  GPtrArray *own = g_ptr_array_new();
  for (guint i = 0; i < jobs->len; i++)
    if ((i + 1) % batch->shards == (guint)batch->shard % batch->shards)
      g_ptr_array_add(own, &g_array_index(jobs, PopupJob, i));
  return own;
}

/* The indices of the jobs that need doing. */
static GArray *find_due(const PopupBatch *batch, const GPtrArray *jobs, const GPtrArray *records) {
  GArray *due = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint i = 0; i < jobs->len; i++) {
    const PopupJob *job = jobs->pdata[i];
    popup_record_discard_drafts(batch->output, job->model);
    if (batch->overwrite || !popup_job_is_done(batch, job, records->pdata[i]))
      g_array_append_val(due, i);
  }
  return due;
}

/* Takes a PopupWork, and returns a GError or NULL. */
static gpointer finish(gpointer data) {
  g_autoptr(PopupWork) work = data;
  GError *error = NULL;
  popup_work_finish(work, &error);
  return error;
}

/* glibc would move large blocks into its heaps, whose holes then add up over many photos. */
static void keep_large_blocks_apart(void) {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 256 << 10);
#endif
}

/* GIMP decodes a photo on one core, so the photo before it is finished meanwhile. */
static gboolean run_jobs(const PopupBatch *batch, const GPtrArray *jobs, GPtrArray *records,
                         const PopupBatchWatcher *watcher, GError **error) {
  keep_large_blocks_apart();
  g_autoptr(GArray) due = find_due(batch, jobs, records);
  g_autoptr(PopupWork) work = NULL;
  GError *fault = NULL;
  for (guint i = 0; i < due->len && !fault; i++) {
    guint index = g_array_index(due, guint, i);
    const PopupJob *job = jobs->pdata[index];
    g_autofree char *name = g_filename_display_name(job->source->name);
    watcher->announce(name, (int)i + 1, (int)due->len, watcher->task.data);
    if (!popup_task_advance(&watcher->task, (double)i / due->len, &fault))
      break;
    GThread *previous = work ? g_thread_new("folder", finish, g_steal_pointer(&work)) : NULL;
    work = popup_work_start(batch, job, records->pdata[index], watcher->task.cancellable);
    fault = previous ? g_thread_join(previous) : NULL;
  }
  if (!fault)
    return !work || popup_work_finish(work, error);
  g_propagate_error(error, fault);
  return FALSE;
}

GPtrArray *popup_batch_run(const PopupBatch *batch, const PopupBatchWatcher *watcher,
                           GError **error) {
  g_autoptr(GArray) files = popup_listing_read(batch->input, batch->output, error);
  g_autoptr(GFile) own_folder = g_file_get_child(batch->output, POPUP_FILES_FOLDER);
  if (!files || !popup_folder_make(own_folder, error))
    return NULL;
  g_autoptr(GHashTable) earlier = popup_records_load(batch->output);
  g_autoptr(GArray) plan = popup_plan_new(files, earlier, batch->extension);
  g_autoptr(GPtrArray) jobs = select_shard(batch, plan);
  g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func((GDestroyNotify)popup_record_free);
  for (guint i = 0; i < jobs->len; i++)
    g_ptr_array_add(records, popup_job_take_record(jobs->pdata[i], earlier));

  gboolean finished = run_jobs(batch, jobs, records, watcher, error);
  /* A shard with no photo has nothing to add, unless no shard has any. */
  if (jobs->len == 0 && (plan->len > 0 || batch->shard % batch->shards != 0))
    return g_steal_pointer(&records);
  const char *writer = jobs->len > 0 ? ((const PopupJob *)jobs->pdata[0])->model : "";
  gboolean published =
      popup_publish(batch->output, plan, writer, batch->overwrite, finished ? error : NULL);
  return finished && published ? g_steal_pointer(&records) : NULL;
}
