#include "output/export.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "output/gltf.h"
#include "output/replace.h"
#include "output/vrml.h"

#define ENCODED 0.8 /* of the progress */

gboolean popup_format_parse(const char *extension, PopupFormat *format, GError **error) {
  static const char *const extensions[] = {
      [POPUP_FORMAT_GLB] = "glb", [POPUP_FORMAT_GLTF] = "gltf", [POPUP_FORMAT_VRML] = "wrl"};
  for (guint i = 0; i < G_N_ELEMENTS(extensions); i++)
    if (g_ascii_strcasecmp(extension, extensions[i]) == 0) {
      *format = i;
      return TRUE;
    }
  g_set_error(error, POPUP_ERROR, POPUP_ERROR_ARGUMENT,
              _("“%s” is not a model format. Use glb, gltf or wrl."), extension);
  return FALSE;
}

PopupExport *popup_export_prepare(const PopupScene *scene, PopupFormat format, GFile *file,
                                  const PopupTask *task, GError **error) {
  if (!popup_file_check_replaceable(file, error) || !popup_task_advance(task, 0, error))
    return NULL;
  g_autoptr(PopupTextures) textures = popup_textures_encode(scene, error);
  if (!textures || !popup_task_advance(task, ENCODED, error))
    return NULL;
  g_autoptr(PopupExport) export = g_new0(PopupExport, 1);
  export->file = g_object_ref(file);
  if (format == POPUP_FORMAT_VRML) {
    export->textures = popup_texture_files_write(file, textures->jpegs, error);
    if (!export->textures)
      return NULL;
    export->content = popup_vrml_text(scene, textures, export->textures->names);
  } else {
    export->content = format == POPUP_FORMAT_GLB ? popup_gltf_binary(scene, textures)
                                                 : popup_gltf_text(scene, textures);
  }
  return g_steal_pointer(&export);
}

/* The new textures lie beside the old ones, so replacing the model switches all at once. */
gboolean popup_export_commit(PopupExport *export, GError **error) {
  if (!popup_file_replace(export->file, export->content, error))
    return FALSE;
  if (export->textures)
    popup_texture_files_commit(export->textures);
  return TRUE;
}

void popup_export_free(PopupExport *export) {
  g_clear_pointer(&export->textures, popup_texture_files_free);
  g_clear_pointer(&export->content, g_bytes_unref);
  g_object_unref(export->file);
  g_free(export);
}

gboolean popup_scene_export(const PopupScene *scene, PopupFormat format, GFile *file,
                            const PopupTask *task, GError **error) {
  g_autoptr(PopupExport) export = popup_export_prepare(scene, format, file, task, error);
  return export && popup_export_commit(export, error);
}

GBytes *popup_scene_to_glb(const PopupScene *scene, GError **error) {
  g_autoptr(PopupTextures) textures = popup_textures_encode(scene, error);
  return textures ? popup_gltf_binary(scene, textures) : NULL;
}
