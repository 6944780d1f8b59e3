/* plug-in-photo-popup-remove: takes the pop-up out of the image. */
#include <glib/gi18n-lib.h>

#include "document/change.h"
#include "procedures/procedure.h"

static GimpValueArray *run(GimpProcedure *procedure, GimpRunMode mode, GimpImage *image,
                           GimpDrawable **drawables, GimpProcedureConfig *config, gpointer data) {
  popup_change_remove_all(image);
  if (mode != GIMP_RUN_NONINTERACTIVE)
    gimp_displays_flush();
  return popup_procedure_finish(procedure, NULL);
}

GimpProcedure *popup_remove_procedure_new(GimpPlugIn *plug_in, const char *name) {
  GimpProcedure *procedure = popup_image_procedure_new(plug_in, name, _("_Remove Pop-up"), run);
  gimp_procedure_set_documentation(
      procedure, _("Remove the pop-up from the image"),
      _("Removes the pop-up's layers, paths, guide and settings, in one undo step."), NULL);
  return procedure;
}
