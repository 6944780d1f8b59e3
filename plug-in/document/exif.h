/* What an image's EXIF says, less what editing in GIMP has made untrue. */
#pragma once

#include "camera/lens.h"
#include "document/photo.h"

/* As from popup_tags_read(). A file's are as it stores them. */
GHashTable *popup_exif_of_image(GimpImage *image);
GHashTable *popup_exif_of_file(GFile *file);

/* The size that `file` stores, from its header or else from its `tags`. FALSE if neither tells. */
gboolean popup_exif_find_size(GFile *file, GHashTable *tags, int *width, int *height);

/* In pixels of the canvas. `photo` is what popup_photo_read() gave, and `original` the file that
 * the image came from, or NULL. */
PopupExifLens popup_exif_lens(const PopupPhotoSource *source, const PopupImage *photo,
                              GFile *original);
