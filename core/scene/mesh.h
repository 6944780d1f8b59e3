/* Projects a surface's triangles from the grid into the world. */
#pragma once

#include "scene/scene.h"
#include "scene/texture.h"

/* The mesh has no name yet, and may be empty. */
PopupMesh *popup_mesh_project(const PopupLayout *layout, const PopupExtent *extent,
                              const GArray *triangles, const PopupTexture *texture);
