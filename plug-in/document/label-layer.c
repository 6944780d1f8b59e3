/* Pixels cross to and from GIMP a tile at a time, and that is most of the cost, so tiles with
 * nothing to say are passed over. */
#include "document/label-layer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/error.h"
#include "document/items.h"
#include "document/sketch.h"
#include "document/srgb.h"

constexpr int CELL = 8;         /* pixels a side, in the search for faint paint */
constexpr int LEAST_PAINT = 12; /* of alpha */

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

/* What has been read so far. */
typedef struct {
  PopupImage *labels;
  PopupImage *peaks; /* the greatest alpha in each cell */
  gboolean any;
} Reading;

static void read_tile(GeglBuffer *buffer, const Tiles *tiles, Reading *reading) {
  const GeglRectangle *tile = &tiles->in_frame;
  gsize area = (gsize)tile->width * tile->height;
  g_autofree guint8 *rgba = g_malloc(4 * area), *labels = g_malloc(area);
  popup_buffer_get_srgb(buffer, &tiles->in_layer, 4, rgba);
  popup_labels_from_colours(rgba, area, labels);
  for (int y = 0; y < tile->height; y++) {
    guint8 *row = popup_image_at(reading->labels, tile->x, tile->y + y);
    guint8 *peaks = popup_image_at(reading->peaks, 0, (tile->y + y) / CELL);
    for (int x = 0; x < tile->width; x++) {
      gsize i = (gsize)y * tile->width + x;
      row[x] = labels[i] ? labels[i] : row[x];
      reading->any |= labels[i];
      peaks[(tile->x + x) / CELL] = MAX(peaks[(tile->x + x) / CELL], rgba[4 * i + 3]);
    }
  }
}

/* Lays the layer's labels over the reading. A layer that has gone has none. */
static void read_layer(GimpLayer *layer, const GeglRectangle *frame, Reading *reading) {
  g_autoptr(PopupImage) sketch = popup_sketch_new(GIMP_DRAWABLE(layer), POPUP_MAX_SKETCH_SIDE);
  GimpLayer *copy = popup_layer_copy_aside(GIMP_DRAWABLE(layer));
  if (!copy)
    return;
  Tiles tiles = {.layer = popup_layer_bounds(copy), .frame = *frame};
  GeglBuffer *buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(copy));
  while (next_tile(&tiles))
    if (!sketch || !popup_sketch_is_blank(sketch, &tiles.layer, &tiles.in_layer))
      read_tile(buffer, &tiles, reading);
  g_object_unref(buffer);
  gimp_image_delete(gimp_item_get_image(GIMP_ITEM(copy)));
}

/* The soft rim of a firm stroke is faint too, but always has stronger paint beside it. */
static int count_faint(const PopupImage *peaks) {
  int count = 0;
  for (int y = 0; y < peaks->height; y++)
    for (int x = 0; x < peaks->width; x++) {
      int alpha = *popup_image_at(peaks, x, y);
      gboolean faint = alpha >= LEAST_PAINT && alpha < POPUP_OPAQUE_ENOUGH;
      for (int v = MAX(y - 1, 0); faint && v <= MIN(y + 1, peaks->height - 1); v++)
        for (int u = MAX(x - 1, 0); u <= MIN(x + 1, peaks->width - 1); u++)
          faint &= *popup_image_at(peaks, u, v) <= alpha;
      count += faint;
    }
  return count;
}

gboolean popup_label_layers_read(GPtrArray *layers, const PopupFrame *frame, PopupImage **labels,
                                 int *faint_count, GError **error) {
  const GeglRectangle *bounds = &frame->bounds;
  g_autoptr(PopupImage) map = popup_image_new(bounds->width, bounds->height, 1);
  g_autoptr(PopupImage) peaks =
      popup_image_new((bounds->width - 1) / CELL + 1, (bounds->height - 1) / CELL + 1, 1);
  gboolean any = FALSE;
  for (guint i = layers->len; i-- > 0;) {
    Reading reading = {map, peaks, FALSE};
    read_layer(layers->pdata[i], bounds, &reading);
    any |= reading.any != 0;
    if (reading.any && gimp_drawable_is_gray(layers->pdata[i])) {
      g_autofree char *name = gimp_item_get_name(layers->pdata[i]);
      g_set_error(error, POPUP_ERROR, POPUP_ERROR_ARGUMENT,
                  _("The layer “%s” is greyscale, so its label colours cannot be told apart. "
                    "Convert the image to RGB, and paint the layer again."),
                  name);
      return FALSE;
    }
  }
  *labels = any ? popup_frame_map_from_canvas(frame, map) : NULL;
  if (faint_count)
    *faint_count = count_faint(peaks);
  return TRUE;
}

static gboolean differ(const PopupImage *a, const PopupImage *b, const GeglRectangle *area) {
  for (int y = area->y; y < area->y + area->height; y++)
    if (memcmp(popup_image_at(a, area->x, y), popup_image_at(b, area->x, y), area->width) != 0)
      return TRUE;
  return FALSE;
}

static gboolean is_all(PopupLabel label, const PopupImage *map, const GeglRectangle *area) {
  for (int y = area->y; y < area->y + area->height; y++) {
    const guint8 *row = popup_image_at(map, area->x, y);
    if (row[0] != label || popup_run_end(row, 0, area->width) < area->width)
      return FALSE;
  }
  return TRUE;
}

/* Each tile is its rectangle in the layer, and then its labels. */
static void pack_tile(GByteArray *packed, const Tiles *tiles, const PopupImage *map) {
  const GeglRectangle *tile = &tiles->in_frame;
  g_byte_array_append(packed, (const guint8 *)&tiles->in_layer, sizeof tiles->in_layer);
  for (int y = 0; y < tile->height; y++)
    g_byte_array_append(packed, popup_image_at(map, tile->x, tile->y + y), tile->width);
}

GBytes *popup_label_tiles_pack(GimpLayer *layer, const PopupFrame *frame, const PopupImage *labels,
                               const PopupImage *shown) {
  g_autoptr(PopupImage) map = popup_frame_map_to_canvas(frame, labels);
  g_autoptr(PopupImage) before = shown ? popup_frame_map_to_canvas(frame, shown) : NULL;
  Tiles tiles = {.layer = popup_layer_bounds(layer), .frame = frame->bounds};
  GByteArray *packed = g_byte_array_new();
  while (next_tile(&tiles))
    if (!before || differ(map, before, &tiles.in_frame))
      pack_tile(packed, &tiles, map);
  return g_byte_array_free_to_bytes(packed);
}

/* Returns the tile's labels, and moves `offset` past them. NULL if they are not all there. */
static const guint8 *unpack_tile(GBytes *tiles, gsize *offset, GeglRectangle *tile) {
  gconstpointer header = g_bytes_get_region(tiles, sizeof *tile, *offset, 1);
  if (!header)
    return NULL;
  memcpy(tile, header, sizeof *tile);
  if (MIN(MIN(tile->x, tile->y), MIN(tile->width, tile->height) - 1) < 0 ||
      MAX(tile->x, tile->y) > GIMP_MAX_IMAGE_SIZE || tile->width > (int)gimp_tile_width() ||
      tile->height > (int)gimp_tile_height())
    return NULL;
  gsize start = *offset + sizeof *tile, area = (gsize)tile->width * tile->height;
  *offset = start + area;
  return g_bytes_get_region(tiles, 1, start, area);
}

gboolean popup_label_tiles_write(GimpLayer *layer, GBytes *tiles) {
  gboolean writable = !gimp_item_get_lock_content(GIMP_ITEM(layer)) && !GIMP_IS_GROUP_LAYER(layer);
  g_autoptr(GeglBuffer) buffer = writable ? gimp_drawable_get_buffer(GIMP_DRAWABLE(layer)) : NULL;
  if (!buffer)
    return FALSE;
  const Babl *format = popup_buffer_get_transfer_format(buffer, 4);
  guint32 palette[G_MAXUINT8 + 1] = {};
  for (PopupLabel label = 0; label < POPUP_LABEL_COUNT; label++)
    memcpy(&palette[label], popup_label_colour(label), sizeof *palette);
  popup_pixels_from_srgb(format, (guint8 *)palette, POPUP_LABEL_COUNT);
  g_autofree guint32 *rgba = g_new(guint32, (gsize)gimp_tile_width() * gimp_tile_height());
  GeglRectangle tile, changed = {};
  for (gsize offset = 0; offset < g_bytes_get_size(tiles);) {
    const guint8 *labels = unpack_tile(tiles, &offset, &tile);
    if (!labels)
      return FALSE;
    for (int i = 0; i < tile.width * tile.height; i++)
      rgba[i] = palette[labels[i]];
    if (!gimp_item_is_valid(GIMP_ITEM(layer)))
      return FALSE;
    gegl_buffer_set(buffer, &tile, 0, format, rgba, GEGL_AUTO_ROWSTRIDE);
    gegl_buffer_flush(buffer);
    gegl_rectangle_bounding_box(&changed, &changed, &tile);
  }
  if (!gegl_rectangle_is_empty(&changed))
    gimp_drawable_update(GIMP_DRAWABLE(layer), changed.x, changed.y, changed.width, changed.height);
  return TRUE;
}

/* The label that fills most tiles. */
static PopupLabel find_commonest(Tiles tiles, const PopupImage *map) {
  int counts[POPUP_LABEL_COUNT] = {};
  PopupLabel commonest = POPUP_LABEL_NONE;
  while (next_tile(&tiles)) {
    PopupLabel label = *popup_image_at(map, tiles.in_frame.x, tiles.in_frame.y);
    if (is_all(label, map, &tiles.in_frame) && ++counts[label] > counts[commonest])
      commonest = label;
  }
  return commonest;
}

/* GIMP fills a layer at no cost, with one tile that all others share. */
static void fill(GimpLayer *layer, PopupLabel label) {
  GeglColor *colour = gegl_color_new(NULL);
  gegl_color_set_pixel(colour, babl_format("R'G'B'A u8"), popup_label_colour(label));
  gimp_context_push();
  gimp_context_set_foreground(colour);
  gimp_drawable_fill(GIMP_DRAWABLE(layer),
                     label == POPUP_LABEL_NONE ? GIMP_FILL_TRANSPARENT : GIMP_FILL_FOREGROUND);
  gimp_context_pop();
  g_object_unref(colour);
}

void popup_label_layer_write(GimpLayer *layer, const PopupFrame *frame, const PopupImage *labels) {
  g_autoptr(PopupImage) map = popup_frame_map_to_canvas(frame, labels);
  Tiles tiles = {.layer = popup_layer_bounds(layer), .frame = frame->bounds};
  PopupLabel commonest = find_commonest(tiles, map);
  fill(layer, commonest);
  GByteArray *packed = g_byte_array_new();
  while (next_tile(&tiles))
    if (!is_all(commonest, map, &tiles.in_frame))
      pack_tile(packed, &tiles, map);
  g_autoptr(GBytes) others = g_byte_array_free_to_bytes(packed);
  popup_label_tiles_write(layer, others);
}
