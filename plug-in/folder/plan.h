/* Which model each file of a folder becomes. Knows no GIMP. */
#pragma once

#include "folder/listing.h"
#include "folder/record.h"

typedef struct {
  const PopupFile *photo;
  const PopupFile *source; /* the photo, or the XCF that stands in for it */
  char *model;
} PopupJob;

/* Returns an array of PopupJob that points into `files`, in order of the photos' names.
 *
 * A model lies in the same subfolder as its photo. It is named STEM.EXTENSION, or after the photo's
 * whole name if that is taken. Names that differ only in case or in how accents are stored count as
 * one, as they do on some disks. A photo keeps the name that `records` give it, and so does one
 * that has left the folder. Adding the records of a plan does not change that plan, so shards agree
 * whenever they start. */
GArray *popup_plan_new(const GArray *files, GHashTable *records, const char *extension);

/* Takes the job's record out of `records`, or makes a pending one. */
PopupRecord *popup_job_take_record(const PopupJob *job, GHashTable *records);
