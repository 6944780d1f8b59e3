/* A surface's texture: a crop of the photo, with all that is not the surface made up. */
#pragma once

#include "scene/extent.h"

typedef struct {
  PopupImage *image;
  PopupBox crop;    /* its place in the photo that it was taken from */
  PopupPoint scale; /* that photo's pixels per pixel of the grid */
} PopupTexture;

/* `photo` is the layout's, at the size for textures. With `fill`, hidden parts get real texture;
 * otherwise only a smooth colour, which keeps mipmaps free of rims. */
PopupTexture popup_texture_make(const PopupLayout *layout, const PopupExtent *extent,
                                const PopupImage *photo, gboolean fill);
