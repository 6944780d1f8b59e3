/* Writes a scene to a model file. */
#pragma once

#include "base/task.h"
#include "scene/scene.h"

typedef enum { POPUP_FORMAT_GLB, POPUP_FORMAT_GLTF, POPUP_FORMAT_VRML } PopupFormat;

/* Reads "glb", "gltf" or "wrl", in either case. */
gboolean popup_format_parse(const char *extension, PopupFormat *format, GError **error);

/* The model appears whole or not at all: a failure or a cancel leaves an earlier one as it was.
 * Both kinds of glTF are one file; VRML has its textures beside it. */
gboolean popup_scene_export(const PopupScene *scene, PopupFormat format, GFile *file,
                            const PopupTask *task, GError **error);

/* What popup_scene_export() writes to a .glb file. */
GBytes *popup_scene_to_glb(const PopupScene *scene, GError **error);
