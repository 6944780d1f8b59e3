/* One photo of a folder, from its file to its model and its record. */
#pragma once

#include "folder/batch.h"
#include "folder/plan.h"

/* Whether the model and its companions are there, and are of the source and settings as they are.
 */
gboolean popup_job_is_done(const PopupBatch *batch, const PopupJob *job, const PopupRecord *record);

/* A job under way. */
typedef struct PopupWork PopupWork;

/* The part that needs GIMP: reads the photo. The arguments must outlive the work. */
PopupWork *popup_work_start(const PopupBatch *batch, const PopupJob *job, PopupRecord *record,
                            GCancellable *cancellable);

/* The rest, on any thread. Saves the record, whatever becomes of the photo. Fails on a cancel, and
 * when the output folder takes no more. */
gboolean popup_work_finish(PopupWork *work, GError **error);

void popup_work_free(PopupWork *work);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupWork, popup_work_free)
