/* plug-in-photo-popup-depth: adds a layer that shows how near each pixel is. */
#include <glib/gi18n-lib.h>
#include <libgimp/gimpui.h>

#include "document/items.h"
#include "document/stage.h"
#include "output/depth-map.h"
#include "procedures/procedure.h"
#include "scene/build.h"

static gboolean ask(GimpProcedure *procedure, GimpProcedureConfig *config, GError **error) {
  gimp_ui_init(GETTEXT_PACKAGE);
  gpointer dialog = gimp_procedure_dialog_new(procedure, config, _("Add a Depth Layer"));
  gimp_procedure_dialog_get_label(dialog, "hint",
                                  _("Near is white, and the sky is black.\nTo blur the distance, "
                                    "invert it and pick it as the mask in Lens Blur."),
                                  FALSE, FALSE);
  gimp_procedure_dialog_fill(dialog, "hint", "invert", NULL);
  return popup_procedure_run_dialog(dialog, error);
}

/* One float a pixel, turned as the canvas is. */
static PopupImage *draw(const PopupScene *scene, const PopupFrame *frame, gboolean invert) {
  int width = popup_frame_width(frame), height = popup_frame_height(frame);
  g_autofree float *nearness = popup_depth_map(scene, width, height);
  g_autoptr(PopupImage) upright = popup_image_new(width, height, sizeof(float));
  for (gsize i = 0; i < popup_image_area(upright); i++)
    ((float *)upright->pixels)[i] = invert ? 1 - nearness[i] : nearness[i];
  g_clear_pointer(&nearness, g_free);
  return popup_image_orient(upright, popup_orientation_invert(frame->orientation));
}

static void write_map(GimpLayer *layer, const PopupImage *map) {
  g_autoptr(GeglBuffer) buffer = gimp_drawable_get_buffer(GIMP_DRAWABLE(layer));
  /* Data and not colour: the numbers are stored as they are, whatever the image's profile. */
  const Babl *stored = gegl_buffer_get_format(buffer);
  gboolean linear = (babl_get_model_flags(stored) & BABL_MODEL_FLAG_LINEAR) != 0;
  gegl_buffer_set(buffer, NULL, 0, babl_format_with_space(linear ? "Y float" : "Y' float", stored),
                  map->pixels, GEGL_AUTO_ROWSTRIDE);
  gegl_buffer_flush(buffer);
}

/* The layer is filled first, so that a kill meanwhile leaves the image as it was. */
static GimpLayer *add_layer(const PopupPhotoSource *source, const PopupImage *map) {
  gimp_image_undo_group_start(source->image);
  if (gimp_image_get_base_type(source->image) == GIMP_INDEXED)
    gimp_image_convert_rgb(source->image);
  GimpLayer *layer = popup_layer_new(source->image, POPUP_ROLE_DEPTH, &source->frame.bounds);
  write_map(layer, map);
  gimp_image_insert_layer(source->image, layer, NULL, 0);
  gimp_image_undo_group_end(source->image);
  return layer;
}

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                           GimpDrawable **drawables, GimpProcedureConfig *config, gpointer data) {
  GError *error = NULL;
  if (mode == GIMP_RUN_INTERACTIVE && !ask(procedure, config, &error))
    return popup_procedure_finish(procedure, error);

  PopupTask task = popup_procedure_start_progress(_("Finding the depth"));
  PopupSceneOptions options = {.max_texture_size = POPUP_MIN_TEXTURE_SIZE, .sky = TRUE};
  PopupPhotoSource source;
  g_autoptr(PopupScene) scene = popup_procedure_build_scene(
      image, drawables, NULL, &options, POPUP_STAGE(&task, 0.1, 0.7), &source, &error);
  if (!scene)
    return popup_procedure_finish(procedure, error);
  gboolean invert = FALSE;
  g_object_get(config, "invert", &invert, NULL);
  g_autoptr(PopupImage) map = draw(scene, &source.frame, invert);

  gimp_progress_end(); /* and with it, the Cancel button */
  GimpValueArray *values = popup_procedure_finish(procedure, NULL);
  GIMP_VALUES_SET_LAYER(values, 1, add_layer(&source, map));
  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush();
  return values;
}

GimpProcedure *popup_depth_procedure_new(GimpPlugIn *plug_in, const char *name) {
  GimpProcedure *procedure = popup_image_procedure_new(plug_in, name, _("Add _Depth Layer…"), run);
  gimp_procedure_set_documentation(
      procedure, _("Add a layer that shows the photo's depth"),
      _("The layer holds the pop-up's inverse distance, at the image's precision."), NULL);
  gimp_procedure_add_boolean_argument(procedure, "invert", _("_Invert"),
                                      _("Make near black, and the sky white"), FALSE,
                                      G_PARAM_READWRITE);
  gimp_procedure_add_layer_return_value(procedure, "depth", _("Depth"), _("The new layer"), TRUE,
                                        G_PARAM_READWRITE);
  return procedure;
}
