/* The lens, as far as a photo's EXIF tells it. */
#pragma once

#include <glib.h>

/* Lengths are in pixels of the photo. With no chance of anything else, `focal_length` is sure. */
typedef struct {
  double focal_length;   /* 0 if the tags say nothing */
  double other_length;   /* what an unclear zoom tag may mean instead, or 0 */
  double other_chance;   /* that it does */
  double longer_chance;  /* that the photo is a crop, and the lens longer than either */
  double shorter_chance; /* that the sensor's size is understated, and the lens shorter */
} PopupExifLens;

/* `tags` maps Exiv2 names ("Exif.Photo.FocalLength") to their text ("17/4"), and `width` and
 * `height` are the photo's. GIMP rewrites the recorded size, so only tags that come `from_file` can
 * vouch for it. */
PopupExifLens popup_lens_from_exif(GHashTable *tags, int width, int height, gboolean from_file);

/* The same lens in a photo that is `factor` times as large. */
PopupExifLens popup_exif_lens_scale(PopupExifLens lens, double factor);

/* A number or a fraction. 0 unless it is there, positive and finite. */
double popup_tag_get_number(GHashTable *tags, const char *name);

/* Between degrees across `width` and a focal length in the same unit as `width`. A focal length of
 * 0, or one that no lens has, gives 0. */
double popup_lens_focal_length(double field_of_view, double width);
double popup_lens_field_of_view(double focal_length, double width);
