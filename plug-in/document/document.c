#include "document/document.h"

#include <glib/gi18n-lib.h>

#include "camera/lens.h"
#include "document/exif.h"
#include "document/label-layer.h"
#include "document/paths.h"
#include "document/stage.h"
#include "document/store.h"
#include "label/labelling.h"
#include "scene/build.h"

static void take_warning(PopupDocument *document, GError *warning) {
  if (warning) {
    g_ptr_array_add(document->warnings, g_strdup(warning->message));
    g_error_free(warning);
  }
}

PopupDocument *popup_document_open(GimpImage *image, GimpDrawable **drawables, GimpLayer *left_out,
                                   GError **error) {
  g_autoptr(PopupDocument) document = g_new0(PopupDocument, 1);
  document->warnings = g_ptr_array_new_with_free_func(g_free);
  GError *warning = NULL;
  document->settings = popup_store_read_settings(image, &warning, error);
  take_warning(document, warning);
  if (!document->settings ||
      !popup_photo_find(&document->source, image,
                        document->settings->whole_image ? NULL : drawables, left_out, error))
    return NULL;

  const PopupFrame *frame = &document->source.frame;
  document->cuts = popup_paths_read(image, POPUP_ROLE_CUTS, frame);
  document->folds = popup_paths_read(image, POPUP_ROLE_FOLDS, frame);
  document->horizon = popup_horizon_read(image, frame, &document->settings->horizon);
  if (document->horizon.unclear)
    g_ptr_array_add(document->warnings,
                    g_strdup(_("Several guides have changed, so it is not clear which one is the "
                               "horizon. The horizon stays on the “Pop-up horizon” path.")));
  return g_steal_pointer(&document);
}

void popup_document_free(PopupDocument *document) {
  g_clear_pointer(&document->settings, popup_settings_free);
  g_clear_pointer(&document->cuts, g_ptr_array_unref);
  g_clear_pointer(&document->folds, g_ptr_array_unref);
  g_clear_pointer(&document->warnings, g_ptr_array_unref);
  g_clear_pointer(&document->photo, popup_image_unref);
  g_clear_pointer(&document->corrections, popup_image_unref);
  g_clear_pointer(&document->analysis, popup_analysis_unref);
  g_clear_pointer(&document->labels, popup_image_unref);
  g_free(document);
}

static double find_focal_length(const PopupDocument *document) {
  GimpLayer *labels = popup_item_find(document->source.image, POPUP_ROLE_LABELS);
  if (!labels || document->settings->horizon.width == 0)
    return popup_exif_focal_length(&document->source, document->photo);
  GeglRectangle bounds = popup_layer_bounds(labels);
  return document->settings->focal_length * hypot(bounds.width, bounds.height);
}

gboolean popup_document_read_photo(PopupDocument *document, GError **error) {
  document->photo = popup_photo_read(&document->source, error);
  if (!document->photo)
    return FALSE;
  document->focal_length = find_focal_length(document);
  document->key = popup_store_key(document->photo, document->settings);
  GError *warning = NULL;
  document->analysis = popup_store_read_analysis(document->source.image, document->key, &warning);
  take_warning(document, warning);
  return TRUE;
}

gboolean popup_document_read_corrections(PopupDocument *document, GError **error) {
  g_autoptr(GPtrArray) layers = popup_items_find(document->source.image, POPUP_ROLE_CORRECTIONS);
  return popup_label_layers_read(layers, &document->source.frame, &document->corrections, error);
}

gboolean popup_document_read(PopupDocument *document, GError **error) {
  return popup_document_read_photo(document, error) &&
         popup_document_read_corrections(document, error);
}

void popup_document_warn(PopupDocument *document) {
  for (guint i = 0; i < document->warnings->len; i++)
    gimp_message(document->warnings->pdata[i]);
  g_ptr_array_set_size(document->warnings, 0);
}

PopupLabeller *popup_document_new_labeller(const PopupDocument *document, GError **error) {
  const PopupSettings *settings = document->settings;
  g_autoptr(GFile) model = *settings->model ? g_file_new_for_uri(settings->model) : NULL;
  return popup_labeller_new(settings->method, model, error);
}

gboolean popup_document_analyse(PopupDocument *document, const PopupLabeller *labeller,
                                const PopupTask *task, GError **error) {
  if (document->analysis)
    return TRUE;
  g_autoptr(PopupLabeller) own = labeller ? NULL : popup_document_new_labeller(document, error);
  if (!labeller && !own)
    return FALSE;
  PopupExifLens lens = {.focal_length = document->focal_length};
  document->analysis = popup_analyse_tagged(labeller ? labeller : own, document->photo, &lens,
                                            document->settings->seed, task, error);
  return document->analysis != NULL;
}

gboolean popup_document_label(PopupDocument *document, const PopupLabeller *labeller,
                              const PopupTask *task, GError **error) {
  if (!popup_document_analyse(document, labeller, POPUP_STAGE(task, 0, 0.6), error))
    return FALSE;
  if (!document->labels)
    document->labels =
        popup_label_photo(document->photo, document->analysis, document->corrections,
                          document->settings->spread, POPUP_STAGE(task, 0.6, 1), error);
  return document->labels != NULL;
}

PopupPerspective popup_document_get_perspective(const PopupDocument *document) {
  PopupPerspective perspective = document->analysis->perspective;
  if (document->horizon.by_user) {
    perspective.horizon = document->horizon.line;
    perspective.confidence = 1;
  }
  if (document->settings->field_of_view > 0) {
    perspective.field_of_view = document->settings->field_of_view;
    perspective.lens_source = POPUP_LENS_USER;
  }
  return perspective;
}

PopupScene *popup_document_build_scene(PopupDocument *document, const PopupLabeller *labeller,
                                       const PopupSceneOptions *options, const PopupTask *task,
                                       GError **error) {
  if (!popup_document_label(document, labeller, POPUP_STAGE(task, 0, 0.4), error))
    return NULL;
  PopupSceneInput input = {.photo = document->photo,
                           .labels = document->labels,
                           .perspective = popup_document_get_perspective(document),
                           .camera_height = POPUP_DEFAULT_CAMERA_HEIGHT,
                           .cuts = document->cuts,
                           .folds = document->folds,
                           .max_texture_size = options->max_texture_size,
                           .sky = options->sky,
                           .fill = options->fill,
                           .drop_border = options->drop_border};
  if (options->field_of_view > 0) {
    input.perspective.field_of_view = options->field_of_view;
    input.perspective.lens_source = POPUP_LENS_USER;
  }
  if (options->camera_height > 0)
    input.camera_height = options->camera_height;
  else if (document->settings->camera_height > 0)
    input.camera_height = document->settings->camera_height;
  return popup_scene_build(&input, POPUP_STAGE(task, 0.4, 1), error);
}
