/* Pictures to and from files, for textures and for the command-line tools. GIMP opens the photos
 * that come through the plug-in. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "image/image.h"

/* Upright, with 3 or 4 channels. */
PopupImage *popup_image_load(const char *path, GError **error);

/* A view of the same pixels, which must have 3 or 4 channels. It keeps the image alive. */
GdkPixbuf *popup_image_as_pixbuf(const PopupImage *image);
