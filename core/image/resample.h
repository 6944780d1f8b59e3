/* Changes of size. A result of the same size is another reference to the same image. */
#pragma once

#include "image/image.h"

/* Averages areas when shrinking, and interpolates linearly when growing. Any number of channels. */
PopupImage *popup_image_resize(const PopupImage *image, int width, int height);

/* Takes the nearest pixel, for one-channel maps whose values must not mix. */
PopupImage *popup_image_resize_nearest(const PopupImage *map, int width, int height);

/* Shrinks `image` in proportion until no side is longer than `max_side`. */
PopupImage *popup_image_fit(const PopupImage *image, int max_side);

/* Shrinks `image` in proportion until it has at most `max_area` pixels. */
PopupImage *popup_image_fit_area(const PopupImage *image, int max_area);
