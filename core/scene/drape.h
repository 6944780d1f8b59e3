/* Fold lines for things without straight sides: plants, rocks, people and vehicles. */
#pragma once

#include "scene/census.h"

/* The greatest tangent by which something narrow turns from the camera. */
#define POPUP_FIGURE_TURN 0.5

/* Hangs a gently curved sheet from the nearest places where the region touches the ground.
 * Returns feet from left to right that do not overlap; none if the region shows no foot. */
GPtrArray *popup_drape_fit(const PopupProfile *profile, PopupLabel kind, const PopupLevel *level);
