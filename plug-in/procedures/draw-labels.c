/* The editor's way to write its labels layer from another process. It is not for scripts. */
#include "document/label-layer.h"
#include "procedures/procedure.h"

static GimpValueArray *run(GimpProcedure *procedure, GimpProcedureConfig *config, gpointer data) {
  g_autoptr(GimpLayer) layer = NULL;
  g_autoptr(GBytes) tiles = NULL;
  g_object_get(config, "layer", &layer, "tiles", &tiles, NULL);
  gimp_plug_in_set_pdb_error_handler(gimp_procedure_get_plug_in(procedure),
                                     GIMP_PDB_ERROR_HANDLER_PLUGIN);
  gboolean written = layer && tiles && popup_label_tiles_write(layer, tiles);
  return gimp_procedure_new_return_values(procedure, written ? GIMP_PDB_SUCCESS : GIMP_PDB_CANCEL,
                                          NULL);
}

GimpProcedure *popup_draw_labels_procedure_new(GimpPlugIn *plug_in, const char *name) {
  GimpProcedure *procedure =
      gimp_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);
  gimp_procedure_set_documentation(procedure, "For Photo Pop-up's editor only",
                                   "Its arguments may change in any release.", NULL);
  gimp_procedure_add_layer_argument(procedure, "layer", "Layer", "The labels layer", TRUE,
                                    POPUP_PARAM_PER_PHOTO);
  gimp_procedure_add_bytes_argument(procedure, "tiles", "Tiles", "What to write there",
                                    POPUP_PARAM_PER_PHOTO);
  return procedure;
}
