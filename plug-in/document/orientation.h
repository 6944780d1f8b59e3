/* The EXIF orientation that is still to be applied to an image. GIMP leaves it pending when a
 * script opens a photo, and leaves the tag as it is when the script then turns the photo upright
 * itself. */
#pragma once

#include "document/photo.h"
#include "document/settings.h"

/* From 1 to 8. `source` has been found, and `tags` are its image's. */
int popup_orientation_find(const PopupPhotoSource *source, GHashTable *tags,
                           const PopupHorizonRecord *record);

/* Turns the image as GIMP would have on opening it, and resets its tag. */
void popup_orientation_apply(GimpImage *image, int orientation);
