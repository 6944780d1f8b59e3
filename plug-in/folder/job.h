/* One photo of a folder, from its file to its model and its record. */
#pragma once

#include "folder/batch.h"
#include "folder/plan.h"

/* Whether the model and its companions are there, and are of the source and settings as they are.
 */
gboolean popup_job_is_done(const PopupBatch *batch, const PopupJob *job, const PopupRecord *record);

/* Brings `record` up to date and saves it, whatever becomes of the photo. Fails on a cancel, and
 * when the output folder takes no more. */
gboolean popup_job_run(const PopupBatch *batch, const PopupJob *job, PopupRecord *record,
                       const PopupTask *task, GError **error);
