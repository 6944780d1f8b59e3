/* A surface's triangles on the grid: cut to its outline, folded, and divided finely enough. */
#pragma once

#include "scene/extent.h"

/* Follows the extent to within `tolerance` pixels. With `wide`, what the frame cuts off goes on
 * beyond it as its own reflection, so that a moved camera does not see it end. See triangles.h. */
GArray *popup_sheet_cut(const PopupLayout *layout, const PopupExtent *extent, double tolerance,
                        gboolean wide);

/* Neither format has projective texture coordinates, so the photo slides on a receding triangle.
 * This divides `sheet` until it slides by at most `slide` pixels within the frame. */
GArray *popup_sheet_subdivide(const PopupLayout *layout, int surface, const GArray *sheet,
                              double slide);
