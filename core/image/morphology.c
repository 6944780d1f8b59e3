#include "image/morphology.h"

#include <string.h>

#include "base/parallel.h"

POPUP_VECTORISED static void intersect(guint8 *restrict to, const guint8 *restrict from,
                                       gssize count) {
  for (gssize i = 0; i < count; i++)
    to[i] &= from[i];
}

static void erode_and_invert(PopupImage *mask, int radius) {
  const gssize width = mask->width, area = (gssize)popup_image_area(mask);
  g_autoptr(PopupImage) before = popup_image_copy(mask);
  for (gssize row = 0; row < area; row += width)
    for (gssize step = 1; step <= MIN(radius, width - 1); step++) {
      intersect(mask->pixels + row, before->pixels + row + step, width - step);
      intersect(mask->pixels + row + step, before->pixels + row, width - step);
    }
  memcpy(before->pixels, mask->pixels, area);
  for (gssize step = width; step <= MIN(radius * width, area - width); step += width) {
    intersect(mask->pixels, before->pixels + step, area - step);
    intersect(mask->pixels + step, before->pixels, area - step);
  }
  guint8 *pixels = mask->pixels;
  for (gssize i = 0; i < area; i++)
    pixels[i] ^= 255;
}

void popup_mask_open(PopupImage *mask, int radius) {
  erode_and_invert(mask, radius);
  erode_and_invert(mask, radius);
}

void popup_mask_soften(PopupImage *mask) {
  int width = mask->width;
  g_autofree guint8 *above = g_memdup2(mask->pixels, width);
  g_autofree guint16 *columns = g_new0(guint16, width + 2);
  for (int y = 0; y < mask->height; y++) {
    guint8 *row = popup_image_at(mask, 0, y);
    const guint8 *below = popup_image_at(mask, 0, MIN(y + 1, mask->height - 1));
    for (int x = 0; x < width; x++)
      columns[x + 1] = above[x] + 2 * row[x] + below[x];
    memcpy(above, row, width);
    columns[0] = columns[1];
    columns[width + 1] = columns[width];
    for (int x = 0; x < width; x++)
      row[x] = (guint8)((columns[x] + 2 * columns[x + 1] + columns[x + 2] + 8) / 16);
  }
}
