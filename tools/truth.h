/* What is known of a photo FOLDER/any/STEM.jpg, from PNG files FOLDER/KIND/STEM.png. */
#pragma once

#include "image/image.h"

/* Each is NULL if there is no such file, and otherwise has the photo's size. */
typedef struct {
  char *name;         /* the stem */
  PopupImage *things; /* a number for each, and 0 for none */
  PopupImage *layers; /* numbers that rise with distance */
  float *depth;       /* in any unit, from 8 or 16 bits; 0 is unmeasured */
} PopupTruth;

gboolean popup_truth_load(PopupTruth *truth, const char *photo_path, const PopupImage *photo,
                          GError **error);
void popup_truth_clear(PopupTruth *truth);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PopupTruth, popup_truth_clear)
