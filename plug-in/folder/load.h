/* Opens a job's file in GIMP just long enough to read it. */
#pragma once

#include "folder/batch.h"
#include "folder/plan.h"

/* The document is read, and its image is gone. An XCF keeps a method that was chosen for it; all
 * else gets the batch's. It sets the record's stamps and rivalry. A file that GIMP does not open
 * gives G_IO_ERROR_INVALID_DATA. */
PopupDocument *popup_load_job(const PopupBatch *batch, const PopupJob *job, PopupRecord *record,
                              GError **error);
