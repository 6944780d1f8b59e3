/* Pixels cross to and from GIMP a tile at a time, and that is most of the cost, so tiles with
 * nothing to say are passed over. */
#include "document/label-layer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/error.h"
#include "document/items.h"
#include "document/sketch.h"

#define COLOUR_FORMAT "R'G'B'A u8"

/* A walk over the tiles of a layer that lie in the frame. */
typedef struct {
  GeglRectangle layer, frame; /* on the canvas */
  int next;
  GeglRectangle in_layer, in_frame; /* the tile at hand */
} Tiles;

static gboolean next_tile(Tiles *tiles) {
  int width = (int)gimp_tile_width(), height = (int)gimp_tile_height();
  int columns = (tiles->layer.width + width - 1) / width;
  int rows = (tiles->layer.height + height - 1) / height;
  while (tiles->next < columns * rows) {
    int index = tiles->next++;
    GeglRectangle tile = {tiles->layer.x + index % columns * width,
                          tiles->layer.y + index / columns * height, width, height};
    if (gegl_rectangle_intersect(&tile, &tile, &tiles->layer) &&
        gegl_rectangle_intersect(&tile, &tile, &tiles->frame)) {
      gegl_rectangle_set(&tiles->in_layer, tile.x - tiles->layer.x, tile.y - tiles->layer.y,
                         tile.width, tile.height);
      gegl_rectangle_set(&tiles->in_frame, tile.x - tiles->frame.x, tile.y - tiles->frame.y,
                         tile.width, tile.height);
      return TRUE;
    }
  }
  return FALSE;
}

/* Lays the layer's labels over `map`, and returns whether it has any. */
static gboolean read_layer(GimpLayer *layer, const GeglRectangle *frame, PopupImage *map) {
  Tiles tiles = {.layer = popup_layer_bounds(layer), .frame = *frame};
  g_autoptr(PopupImage) sketch = popup_sketch_new(GIMP_DRAWABLE(layer), POPUP_MAX_SKETCH_SIDE);
  g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
  gsize area = (gsize)gimp_tile_width() * gimp_tile_height();
  g_autofree guint8 *rgba = g_malloc(4 * area), *labels = g_malloc(area);
  gboolean any = FALSE;
  while (next_tile(&tiles)) {
    const GeglRectangle *tile = &tiles.in_frame;
    if (sketch && popup_sketch_is_blank(sketch, &tiles.layer, &tiles.in_layer))
      continue;
    gegl_buffer_get(buffer, &tiles.in_layer, 1, babl_format(COLOUR_FORMAT), rgba,
                    GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
    popup_labels_from_colours(rgba, (gsize)tile->width * tile->height, labels);
    for (int y = 0; y < tile->height; y++) {
      guint8 *row = popup_image_at(map, tile->x, tile->y + y);
      for (int x = 0; x < tile->width; x++) {
        guint8 label = labels[y * tile->width + x];
        row[x] = label ? label : row[x];
        any |= label;
      }
    }
  }
  return any != 0;
}

gboolean popup_label_layers_read(GPtrArray *layers, const PopupFrame *frame, PopupImage **labels,
                                 GError **error) {
  g_autoptr(PopupImage) map = popup_image_new(frame->bounds.width, frame->bounds.height, 1);
  gboolean any = FALSE;
  for (guint i = layers->len; i-- > 0;) {
    if (!read_layer(layers->pdata[i], &frame->bounds, map))
      continue;
    any = TRUE;
    if (gimp_drawable_is_gray(layers->pdata[i])) {
      g_autofree char *name = gimp_item_get_name(layers->pdata[i]);
      g_set_error(error, POPUP_ERROR, POPUP_ERROR_ARGUMENT,
                  _("The layer “%s” is greyscale, so its label colours cannot be told apart. "
                    "Convert the image to RGB, and paint the layer again."),
                  name);
      return FALSE;
    }
  }
  *labels = any ? popup_image_orient(map, frame->orientation) : NULL;
  return TRUE;
}

static gboolean differ(const PopupImage *a, const PopupImage *b, const GeglRectangle *area) {
  for (int y = area->y; y < area->y + area->height; y++)
    if (memcmp(popup_image_at(a, area->x, y), popup_image_at(b, area->x, y), area->width) != 0)
      return TRUE;
  return FALSE;
}

void popup_label_layer_write(GimpLayer *layer, const PopupFrame *frame, const PopupImage *labels,
                             const PopupImage *shown) {
  int stored = popup_orientation_invert(frame->orientation);
  g_autoptr(PopupImage) map = popup_image_orient(labels, stored);
  g_autoptr(PopupImage) before = shown ? popup_image_orient(shown, stored) : NULL;
  Tiles tiles = {.layer = popup_layer_bounds(layer), .frame = frame->bounds};
  g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
  g_autofree guint8 *rgba = g_malloc((gsize)4 * gimp_tile_width() * gimp_tile_height());
  GeglRectangle changed = {0};
  while (next_tile(&tiles)) {
    const GeglRectangle *tile = &tiles.in_frame;
    if (before && !differ(map, before, tile))
      continue;
    for (int y = 0; y < tile->height; y++)
      popup_labels_to_colours(popup_image_at(map, tile->x, tile->y + y), tile->width,
                              rgba + (gsize)4 * y * tile->width);
    gegl_buffer_set(buffer, &tiles.in_layer, 0, babl_format(COLOUR_FORMAT), rgba,
                    GEGL_AUTO_ROWSTRIDE);
    gegl_rectangle_bounding_box(&changed, &changed, &tiles.in_layer);
  }
  gegl_buffer_flush(buffer);
  if (!gegl_rectangle_is_empty(&changed))
    gimp_drawable_update(GIMP_DRAWABLE(layer), changed.x, changed.y, changed.width, changed.height);
}
