/* The claim is a temporary procedure that nobody calls: GIMP removes it however its owner ends. The
 * request is a parasite of the same name, on GIMP itself. */
#include "editor/instance.h"

static char *claim_name(GimpImage *image) {
  return g_strdup_printf("photo-popup-editor-%d", gimp_image_get_id(image));
}

static GimpValueArray *do_nothing(GimpProcedure *procedure, GimpProcedureConfig *config,
                                  gpointer data) {
  return gimp_procedure_new_return_values(procedure, GIMP_PDB_SUCCESS, NULL);
}

void popup_instance_register(GimpPlugIn *plug_in, GimpImage *image) {
  g_autofree char *name = claim_name(image);
  g_autoptr(GimpProcedure) claim =
      gimp_procedure_new(plug_in, name, GIMP_PDB_PROC_TYPE_TEMPORARY, do_nothing, NULL, NULL);
  gimp_plug_in_add_temp_procedure(plug_in, claim);
}

gboolean popup_instance_present(GimpImage *image) {
  g_autofree char *name = claim_name(image);
  if (!gimp_pdb_procedure_exists(gimp_get_pdb(), name))
    return FALSE;
  GimpParasite *request = gimp_parasite_new(name, 0, 1, "");
  gimp_attach_parasite(request);
  gimp_parasite_free(request);
  return TRUE;
}

gboolean popup_instance_is_wanted(GimpImage *image) {
  g_autofree char *name = claim_name(image);
  g_auto(GStrv) names = gimp_get_parasite_list();
  return names && g_strv_contains((const char *const *)names, name) && gimp_detach_parasite(name);
}
