#include "output/export.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "output/gltf.h"
#include "output/replace.h"
#include "output/texture-files.h"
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

static gboolean export_gltf(const PopupScene *scene, const PopupTextures *textures,
                            PopupFormat format, GFile *file, GError **error) {
  g_autoptr(GBytes) bytes = format == POPUP_FORMAT_GLB ? popup_gltf_binary(scene, textures)
                                                       : popup_gltf_text(scene, textures);
  return popup_file_replace(file, bytes, error);
}

/* The new textures go beside the old ones, so replacing the model switches all at once. */
static gboolean export_vrml(const PopupScene *scene, const PopupTextures *textures, GFile *file,
                            GError **error) {
  g_autoptr(PopupTextureFiles) files = popup_texture_files_write(file, textures->jpegs, error);
  if (!files)
    return FALSE;
  g_autoptr(GBytes) bytes = popup_vrml_text(scene, textures, files->names);
  if (!popup_file_replace(file, bytes, error))
    return FALSE;
  popup_texture_files_commit(files);
  return TRUE;
}

gboolean popup_scene_export(const PopupScene *scene, PopupFormat format, GFile *file,
                            const PopupTask *task, GError **error) {
  if (!popup_file_check_replaceable(file, error) || !popup_task_advance(task, 0, error))
    return FALSE;
  g_autoptr(PopupTextures) textures = popup_textures_encode(scene, error);
  if (!textures || !popup_task_advance(task, ENCODED, error))
    return FALSE;
  return format == POPUP_FORMAT_VRML ? export_vrml(scene, textures, file, error)
                                     : export_gltf(scene, textures, format, file, error);
}

GBytes *popup_scene_to_glb(const PopupScene *scene, GError **error) {
  g_autoptr(PopupTextures) textures = popup_textures_encode(scene, error);
  return textures ? popup_gltf_binary(scene, textures) : NULL;
}
