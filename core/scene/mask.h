/* Sets of grid pixels. */
#pragma once

#include <string.h>

#include "image/image.h"

/* From (left, top) up to, but not including, (right, bottom). */
typedef struct {
  int left, top, right, bottom;
} PopupBox;

#define POPUP_EMPTY_BOX ((PopupBox){G_MAXINT, G_MAXINT, 0, 0})

static inline void popup_box_include(PopupBox *box, int left, int right, int y) {
  *box = (PopupBox){MIN(box->left, left), MIN(box->top, y), MAX(box->right, right),
                    MAX(box->bottom, y + 1)};
}

/* `box` grown by `margin`, as far as `image` goes. */
static inline PopupBox popup_box_grow(PopupBox box, int margin, const PopupImage *image) {
  return (PopupBox){MAX(box.left - margin, 0), MAX(box.top - margin, 0),
                    MIN(box.right + margin, image->width), MIN(box.bottom + margin, image->height)};
}

/* Whether a one-channel image is not zero at (x, y), which may be outside it. */
static inline gboolean popup_mask_has(const PopupImage *mask, int x, int y) {
  return x >= 0 && y >= 0 && x < mask->width && y < mask->height &&
         mask->pixels[(gsize)y * mask->width + x];
}
