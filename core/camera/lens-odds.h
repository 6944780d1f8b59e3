/* Weighs EXIF that may be wrong against what the picture shows of its lens. */
#pragma once

#include "camera/lens.h"

/* What lines alone say of the log of the focal length, in diagonals. */
typedef struct {
  double log_focal;
  double trust; /* from 0, for nothing, to 1 */
} PopupLensMeasurement;

static inline gboolean popup_exif_lens_is_sure(const PopupExifLens *exif) {
  return exif->other_chance + exif->longer_chance + exif->shorter_chance == 0;
}

/* Returns the focal length, in diagonals like `exif`'s. It is exactly one of EXIF's for as long as
 * that stays the likeliest by far, and leaves it by degrees. */
double popup_lens_weigh(const PopupExifLens *exif, PopupLensMeasurement seen);
