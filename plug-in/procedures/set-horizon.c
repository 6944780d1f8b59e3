/* plug-in-photo-popup-set-horizon: puts the horizon where the user says. */
#include <glib/gi18n-lib.h>
#include <libgimp/gimpui.h>

#include "base/error.h"
#include "document/change.h"
#include "procedures/procedure.h"

static gboolean ask(GimpProcedure *procedure, GimpProcedureConfig *config,
                    const PopupDocument *document, const PopupFrame *canvas, GError **error) {
  PopupHorizon line = {0.5, 0.5};
  if (document->horizon.exists)
    line = popup_horizon_convert(document->horizon.line, &document->source.frame, canvas);
  g_object_set(config, "left", line.left * popup_frame_height(canvas), "right",
               line.right * popup_frame_height(canvas), NULL);

  gimp_ui_init(GETTEXT_PACKAGE);
  gpointer dialog = gimp_procedure_dialog_new(procedure, config, _("Set the Horizon"));
  gimp_procedure_dialog_get_label(dialog, "hint",
                                  _("Where the horizon meets each edge, in pixels from the top:"),
                                  FALSE, FALSE);
  gimp_procedure_dialog_fill(dialog, "hint", "left", "right", NULL);
  return popup_procedure_run_dialog(dialog, error);
}

static gboolean set_horizon(GimpProcedure *procedure, GimpRunMode mode, GimpProcedureConfig *config,
                            PopupDocument *document, GError **error) {
  const PopupFrame *frame = &document->source.frame;
  PopupFrame canvas = popup_canvas_frame(document->source.image, frame);
  /* Repeating the filter asks again: the last values belong to another horizon. */
  if (mode != GIMP_RUN_NONINTERACTIVE && !ask(procedure, config, document, &canvas, error))
    return FALSE;
  double left, right, height = popup_frame_height(&canvas);
  g_object_get(config, "left", &left, "right", &right, NULL);
  if (!(fabs(atan2(right - left, popup_frame_width(&canvas))) <= POPUP_MAX_TILT * POPUP_DEGREE)) {
    g_set_error(error, POPUP_ERROR, POPUP_ERROR_ARGUMENT,
                _("The horizon cannot tilt by more than %g°. Rotate the image first."),
                POPUP_MAX_TILT);
    return FALSE;
  }
  PopupHorizon line = {left / height, right / height};
  popup_change_horizon(document, popup_horizon_convert(line, &canvas, frame), TRUE);
  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush();
  return TRUE;
}

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                           GimpDrawable **drawables, GimpProcedureConfig *config, gpointer data) {
  GError *error = NULL;
  g_autoptr(PopupDocument) document =
      popup_document_open(image, &(PopupPhotoChoice){.drawables = drawables}, &error);
  if (document) {
    popup_document_warn(document);
    set_horizon(procedure, mode, config, document, &error);
  }
  return popup_procedure_finish(procedure, error);
}

GimpProcedure *popup_set_horizon_procedure_new(GimpPlugIn *plug_in, const char *name) {
  GimpProcedure *procedure = popup_image_procedure_new(plug_in, name, _("Set _Horizon…"), run);
  gimp_procedure_set_documentation(
      procedure, _("Set the pop-up's horizon"),
      _("Moves the horizon guide and sets the tilt. Labelling keeps a horizon that was set here."),
      NULL);
  gimp_procedure_add_double_argument(
      procedure, "left", _("_Left edge"), _("The horizon at the left edge, in pixels from the top"),
      -GIMP_MAX_IMAGE_SIZE, GIMP_MAX_IMAGE_SIZE, 0, POPUP_PARAM_PER_PHOTO);
  gimp_procedure_add_double_argument(procedure, "right", _("R_ight edge"),
                                     _("The horizon at the right edge, in pixels from the top"),
                                     -GIMP_MAX_IMAGE_SIZE, GIMP_MAX_IMAGE_SIZE, 0,
                                     POPUP_PARAM_PER_PHOTO);
  return procedure;
}
