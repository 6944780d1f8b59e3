/* Finds the photo among an image's layers, and reads it. */
#pragma once

#include <libgimp/gimp.h>

#include "document/frame.h"
#include "image/image.h"

#define POPUP_MIN_SIDE 16 /* pixels */
#define POPUP_MAX_MEGAPIXELS 200
#define POPUP_MAX_ASPECT 10

typedef struct {
  GimpImage *image;
  GimpLayer *chosen;    /* the layer that is the photo, or NULL for the visible image */
  GimpLayer *left_out;  /* a layer of the user's that is no part of it, or NULL */
  GeglRectangle extent; /* of its layers, on the canvas and beyond */
  PopupFrame frame;     /* the part of that on the canvas */
} PopupPhotoSource;

/* Fails, naming the limit, on a size that is past one. */
gboolean popup_photo_check_size(int width, int height, GError **error);

/* The layer marked as the photo, else the one in `drawables` (may be NULL), else the visible image.
 * Fails if there is no photo, or if its size is past the limits. Reads no pixels. */
gboolean popup_photo_find(PopupPhotoSource *source, GimpImage *image, GimpDrawable **drawables,
                          GimpLayer *left_out, GError **error);

/* The layers that make up the photo, from the top down, without their children. */
GPtrArray *popup_photo_list_layers(const PopupPhotoSource *source);

/* Upright and in sRGB, as it is shown: with masks and filters. Has alpha only where it matters. */
PopupImage *popup_photo_read(const PopupPhotoSource *source, GError **error);
