/* Whether a model is whole, and still of its photo. Knows no GIMP. */
#pragma once

#include "folder/plan.h"

/* Reads all of `file`, which is in `folder`. */
void popup_stamp_set(PopupStamp *stamp, GFile *folder, const PopupFile *file);

/* Whether a file of `size` bytes that begins with `start` is what a power cut leaves: empty, zeros,
 * or a GLB that is shorter than it says. */
gboolean popup_is_wreck(GBytes *start, guint64 size);

/* Whether the model and its companions are there, and are of the job's files as they are. */
gboolean popup_model_is_fresh(GFile *input, GFile *output, const PopupJob *job,
                              const PopupRecord *record);
