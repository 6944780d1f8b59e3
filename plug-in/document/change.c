#include "document/change.h"

#include "document/anchor.h"
#include "document/exif.h"
#include "document/items.h"
#include "document/label-layer.h"
#include "document/orientation.h"
#include "document/store.h"

static void set_bounds(GimpLayer *layer, const GeglRectangle *wanted) {
  GeglRectangle bounds = popup_layer_bounds(layer);
  gimp_layer_resize(layer, wanted->width, wanted->height, bounds.x - wanted->x,
                    bounds.y - wanted->y);
}

/* Its pixels are left unlocked, since a crop would spare them, with the outlines of what it cut
 * away. The Move tool would take the layer whenever it missed the guide. */
static void write_labels(const PopupDocument *document, GimpLayer *layer) {
  popup_label_layer_write(layer, &document->source.frame, document->labels);
  gimp_item_set_lock_position(GIMP_ITEM(layer), TRUE);
  gimp_layer_set_lock_alpha(layer, TRUE);
}

/* It joins the image only when it is whole, right under the corrections if those are there. */
static void add_labels_layer(const PopupDocument *document) {
  const PopupPhotoSource *source = &document->source;
  GimpLayer *layer = popup_layer_new(source->image, POPUP_ROLE_LABELS, &source->frame.bounds);
  gimp_layer_set_opacity(layer, POPUP_LABELS_OPACITY);
  /* Mixed in linear light, the colours would drown the photo's shadows. */
  gimp_layer_set_composite_space(layer, GIMP_LAYER_COLOR_SPACE_RGB_NON_LINEAR);
  write_labels(document, layer);
  GimpItem *above = popup_item_find(source->image, POPUP_ROLE_CORRECTIONS);
  gimp_image_insert_layer(source->image, layer,
                          above ? GIMP_LAYER(gimp_item_get_parent(above)) : NULL,
                          above ? gimp_image_get_item_position(source->image, above) + 1 : 0);
}

static void refresh_labels_layer(const PopupDocument *document, GimpLayer *layer) {
  gimp_item_set_lock_content(GIMP_ITEM(layer), FALSE);
  gimp_item_set_lock_position(GIMP_ITEM(layer), FALSE);
  gimp_layer_add_alpha(layer);
  /* Resizing hands the old pixels to the undo history, without a copy and whatever is selected. */
  gimp_layer_resize(layer, 1, 1, 0, 0);
  set_bounds(layer, &document->source.frame.bounds);
  write_labels(document, layer);
}

static void prepare_corrections_layer(GimpImage *image, const GeglRectangle *frame) {
  GimpLayer *layer = popup_item_find(image, POPUP_ROLE_CORRECTIONS);
  if (!layer) {
    popup_layer_add(image, POPUP_ROLE_CORRECTIONS, frame, NULL, 0);
    return;
  }
  GeglRectangle bounds = popup_layer_bounds(layer);
  if (!gegl_rectangle_contains(&bounds, frame) && gimp_drawable_has_alpha(GIMP_DRAWABLE(layer))) {
    gegl_rectangle_bounding_box(&bounds, &bounds, frame);
    set_bounds(layer, &bounds);
  }
}

/* Returns its size. */
static double prepare_anchor(PopupDocument *document) {
  GimpImage *image = document->source.image;
  if (popup_anchor_get_size(image) == 0) {
    PopupFrame canvas = popup_canvas_frame(image, &document->source.frame);
    popup_anchor_add(image, &canvas);
    /* These were measured against an earlier one, if any. */
    document->settings->has_lens = FALSE;
    document->settings->horizon.anchor = (PopupAnchor){};
    popup_store_write_edits(image, &document->source.frame, document->edits);
  }
  return popup_anchor_get_size(image);
}

static void write_settings(const PopupDocument *document) {
  popup_store_write_settings(document->source.image, document->settings);
  if (document->source.chosen)
    popup_item_set_role(GIMP_ITEM(document->source.chosen), POPUP_ROLE_PHOTO);
}

void popup_change_horizon(PopupDocument *document, PopupHorizon line, gboolean by_user) {
  const PopupPhotoSource *source = &document->source;
  gimp_image_undo_group_start(source->image);
  prepare_anchor(document);
  popup_horizon_write(source->image, &source->frame, line, by_user, &document->settings->horizon);
  write_settings(document);
  gimp_image_undo_group_end(source->image);
}

/* What a later call needs to take up the work: the lens and the analysis. */
static void remember_photo(PopupDocument *document) {
  PopupSettings *settings = document->settings;
  settings->whole_image = !document->source.chosen;
  settings->lens = popup_exif_lens_scale(document->lens, 1 / prepare_anchor(document));
  settings->has_lens = !document->source.frame.is_panorama;
  settings->unanchored_focal_length = 0;
  popup_store_write_analysis(document->source.image, &document->key, document->analysis);
}

void popup_change_labels(PopupDocument *document) {
  GimpImage *image = document->source.image;
  const PopupFrame *frame = &document->source.frame;
  gimp_image_undo_group_start(image);
  gimp_context_push();
  gimp_context_set_defaults();
  g_autofree GimpLayer **layers = gimp_image_get_selected_layers(image);
  g_autofree GimpChannel **channels = gimp_image_get_selected_channels(image);
  if (gimp_image_get_base_type(image) != GIMP_RGB)
    gimp_image_convert_rgb(image);

  GimpLayer *labels = popup_item_find(image, POPUP_ROLE_LABELS);
  if (labels)
    refresh_labels_layer(document, labels);
  else
    add_labels_layer(document);
  prepare_corrections_layer(image, &frame->bounds);
  if (channels && channels[0])
    gimp_image_set_selected_channels(image, (const GimpChannel **)channels);
  else if (layers && layers[0])
    gimp_image_set_selected_layers(image, (const GimpLayer **)layers);

  remember_photo(document);
  popup_change_horizon(document, popup_document_get_perspective(document).horizon,
                       document->horizon.by_user);
  gimp_context_pop();
  gimp_image_undo_group_end(image);
}

void popup_change_edits(PopupDocument *document) {
  const PopupPhotoSource *source = &document->source;
  gimp_image_undo_group_start(source->image);
  prepare_anchor(document);
  if (document->analysis)
    remember_photo(document);
  write_settings(document);
  popup_store_write_edits(source->image, &source->frame, document->edits);
  gimp_image_undo_group_end(source->image);
}

void popup_change_selection(const PopupDocument *document, const PopupImage *mask,
                            GimpChannelOps operation, gboolean keep_analysis) {
  GimpImage *image = document->source.image;
  const GeglRectangle *bounds = &document->source.frame.bounds;
  g_autoptr(PopupImage) map = popup_frame_map_to_canvas(&document->source.frame, mask);
  GeglColor *black = gegl_color_new("black");
  GimpChannel *channel = gimp_channel_new(image, "", bounds->width, bounds->height, 0, black);
  g_object_unref(black);
  GeglBuffer *buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(channel));
  /* Data and not colour: the numbers are stored as they are. */
  BablModelFlag model = babl_get_model_flags(gegl_buffer_get_format(buffer));
  gegl_buffer_set(buffer, NULL, 0, babl_format(model & BABL_MODEL_FLAG_LINEAR ? "Y u8" : "Y' u8"),
                  map->pixels, GEGL_AUTO_ROWSTRIDE);
  g_object_unref(buffer);

  gimp_image_undo_group_start(image);
  gimp_channel_combine_masks(GIMP_CHANNEL(gimp_image_get_selection(image)), channel, operation,
                             bounds->x, bounds->y);
  if (keep_analysis)
    popup_store_write_analysis(image, &document->key, document->analysis);
  gimp_image_undo_group_end(image);
  gimp_item_delete(GIMP_ITEM(channel));
}

static void remove_guide(GimpImage *image) {
  g_autoptr(PopupSettings) settings = popup_store_read_settings(image, NULL, NULL);
  if (!settings)
    return;
  /* Even with no photo in sight, the canvas has a way up. */
  PopupPhotoSource source = {.image = image};
  popup_photo_find(&source, NULL, NULL);
  source.frame = popup_canvas_frame(image, &source.frame);
  g_autoptr(GHashTable) tags = popup_exif_of_image(image);
  source.frame.orientation = popup_orientation_find(&source, tags, &settings->horizon);
  guint guide = popup_horizon_read(image, &source.frame, &settings->horizon).guide;
  if (guide)
    gimp_image_delete_guide(image, guide);
}

void popup_change_remove_all(GimpImage *image) {
  gimp_image_undo_group_start(image);
  remove_guide(image);
  for (PopupRole role = POPUP_ROLE_PHOTO; role < POPUP_ROLE_COUNT; role++)
    popup_items_remove(image, role);
  popup_store_remove(image);
  gimp_image_undo_group_end(image);
}
