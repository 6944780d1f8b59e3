/* What an image's EXIF says, less what editing in GIMP has made untrue. */
#pragma once

#include "document/photo.h"

/* The orientation still to be applied to the image, 1 to 8. */
int popup_exif_orientation(GimpImage *image);

/* The focal length in pixels of the canvas, or 0 if EXIF cannot be trusted to say. `photo` is what
 * popup_photo_read() gave. */
double popup_exif_focal_length(const PopupPhotoSource *source, const PopupImage *photo);
