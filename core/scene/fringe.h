/* A made-up fringe hides ghosts from a moved camera, but the photo's own camera sees it too. This
 * keeps it as wide as the model can afford while it still matches the photo. */
#pragma once

#include "scene/texture.h"

/* Squared errors, by distance from what is nearer. */
typedef struct {
  double errors[POPUP_MAX_FRINGE + 1];
} PopupFringeCost;

void popup_fringe_cost_add(PopupFringeCost *cost, const PopupLayout *layout,
                           const PopupExtent *extent, const PopupTexture *texture);

/* In pixels of the grid. */
int popup_fringe_affordable_width(const PopupFringeCost *cost, const PopupLayout *layout);
