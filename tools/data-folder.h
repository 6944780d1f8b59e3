/* A folder of photos in images/, with the true labels of any of them in labels/STEM.png. */
#pragma once

#include "label/labels.h"

typedef struct {
  char *name;   /* the files' stem */
  char *source; /* the name, up to its first hyphen or underscore */
  char *photo_path, *labels_path;
} PopupSample;

/* Returns an array of the PopupSample that have labels, by name. It is an error to have none. */
GPtrArray *popup_data_folder_list(const char *folder, GError **error);

/* The label file may hold numbers or the label colours, and must be the size of the photo. */
gboolean popup_sample_load(const PopupSample *sample, PopupImage **photo, PopupImage **truth,
                           GError **error);

/* A black-and-white copy of a photo. */
PopupImage *popup_photo_desaturate(const PopupImage *photo);
