/* The procedures, and what they share. */
#pragma once

#include <libgimp/gimp.h>

#include "document/document.h"

#define POPUP_MENU "<Image>/Filters/Photo Pop-_up"

/* For an argument that belongs to one photo, and so is never offered again as a last-used value. */
#define POPUP_PARAM_PER_PHOTO (G_PARAM_READWRITE | GIMP_PARAM_DONT_SERIALIZE)

GimpProcedure *popup_label_procedure_new(GimpPlugIn *plug_in, const char *name);
GimpProcedure *popup_set_horizon_procedure_new(GimpPlugIn *plug_in, const char *name);
GimpProcedure *popup_remove_procedure_new(GimpPlugIn *plug_in, const char *name);
GimpProcedure *popup_gltf_procedure_new(GimpPlugIn *plug_in, const char *name);
GimpProcedure *popup_vrml_procedure_new(GimpPlugIn *plug_in, const char *name);

/* A procedure in the plug-in's menu, for any image with anything selected. */
GimpProcedure *popup_image_procedure_new(GimpPlugIn *plug_in, const char *name, const char *label,
                                         GimpRunImageFunc run);

/* Declares, and reads back, `field-of-view`, `camera-height`, `max-texture-size`, `sky`, `fill`. */
void popup_procedure_add_scene_arguments(GimpProcedure *procedure);
gboolean popup_procedure_get_scene_options(GimpProcedureConfig *config, PopupSceneOptions *options,
                                           GError **error);

/* A task shown in GIMP's progress bar. Its Cancel button ends this process, so a procedure changes
 * the image only when all the slow work is done. */
PopupTask popup_procedure_start_progress(const char *text);

/* Success if `error` is NULL; else takes it, and tells a cancel and a bad call from a failure. */
GimpValueArray *popup_procedure_finish(GimpProcedure *procedure, GError *error);

/* Runs and destroys a GimpProcedureDialog. Fails with G_IO_ERROR_CANCELLED. */
gboolean popup_procedure_run_dialog(gpointer dialog, GError **error);
