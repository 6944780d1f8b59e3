#include "document/sketch.h"

#include <string.h>

/* GIMP's largest. One painted pixel still shows in it. */
#define MAX_SIDE 1024
/* Thumbnails are smoothed, and their size is rounded. */
#define MARGIN 2

PopupImage *popup_sketch_layer(GimpLayer *layer) {
  g_autofree char *previews = gimp_gimprc_query("layer-previews");
  if (g_strcmp0(previews, "no") == 0)
    return NULL;
  GimpDrawable *drawable = GIMP_DRAWABLE(layer);
  int width = gimp_drawable_get_width(drawable), height = gimp_drawable_get_height(drawable), depth;
  /* Halvings cost least, since GIMP keeps them. */
  while (MAX(width, height) > MAX_SIDE) {
    width = (width + 1) / 2;
    height = (height + 1) / 2;
  }
  g_autoptr(GBytes) bytes =
      gimp_drawable_get_thumbnail_data(drawable, width, height, &width, &height, &depth);
  if (!bytes)
    return NULL;
  PopupImage *sketch = popup_image_new(width, height, depth);
  memcpy(sketch->pixels, g_bytes_get_data(bytes, NULL),
         MIN(popup_image_bytes(sketch), g_bytes_get_size(bytes)));
  return sketch;
}

gboolean popup_sketch_is_blank(const PopupImage *sketch, const GeglRectangle *bounds,
                               const GeglRectangle *area) {
  double across = (double)sketch->width / bounds->width;
  double down = (double)sketch->height / bounds->height;
  int left = MAX(0, (int)(area->x * across) - MARGIN);
  int right = MIN(sketch->width, (int)((area->x + area->width) * across) + MARGIN);
  int top = MAX(0, (int)(area->y * down) - MARGIN);
  int bottom = MIN(sketch->height, (int)((area->y + area->height) * down) + MARGIN);
  guint8 any = 0;
  for (int y = top; y < bottom; y++) {
    const guint8 *row = popup_image_at(sketch, left, y);
    for (int i = 0; i < (right - left) * sketch->channels; i++)
      any |= row[i];
  }
  return any == 0;
}
