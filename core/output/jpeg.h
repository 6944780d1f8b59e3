/* A scene's textures as JPEG files in memory, with no metadata. */
#pragma once

#include "scene/scene.h"

typedef struct {
  GPtrArray *jpegs; /* GBytes; meshes that share a texture share its JPEG */
  guint *of_mesh;   /* for each mesh, an index into `jpegs` */
} PopupTextures;

PopupTextures *popup_textures_encode(const PopupScene *scene, GError **error);
void popup_textures_free(PopupTextures *textures);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupTextures, popup_textures_free)
