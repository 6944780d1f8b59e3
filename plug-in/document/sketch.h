/* A cheap look at a layer, through GIMP's thumbnail of it. */
#pragma once

#include <libgimp/gimp.h>

#include "image/image.h"

/* A small copy whose channels are raw bytes, in a format that differs between GIMP releases: good
 * only for comparing. NULL if the user has turned layer previews off. */
PopupImage *popup_sketch_layer(GimpLayer *layer);

/* Whether nothing was ever painted in `area` of a layer with the size of `bounds`. */
gboolean popup_sketch_is_blank(const PopupImage *sketch, const GeglRectangle *bounds,
                               const GeglRectangle *area);
