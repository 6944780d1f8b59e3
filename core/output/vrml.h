/* VRML97, the paper's own format. */
#pragma once

#include "output/jpeg.h"

/* `urls` holds a string for each of the JPEGs, with no character that needs escaping. */
GBytes *popup_vrml_text(const PopupScene *scene, const PopupTextures *textures,
                        const GPtrArray *urls);
