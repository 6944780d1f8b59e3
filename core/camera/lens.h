/* The lens, as far as a photo's EXIF tells it. */
#pragma once

#include <glib.h>

/* `tags` maps Exiv2 names ("Exif.Photo.FocalLength") to their text ("17/4"), and `width` and
 * `height` are the upright photo's. Returns degrees across the width, or 0 if the tags cannot be
 * trusted to say. */
double popup_lens_from_exif(GHashTable *tags, int width, int height);
