/* Fold lines for things without straight sides: plants, rocks, people and vehicles. */
#pragma once

#include "scene/census.h"

/* What is at most this part as wide as it is tall turns from the camera by at most this tangent. */
#define POPUP_NARROW_ASPECT 0.5
#define POPUP_FIGURE_TURN 0.5

/* Hangs a gently curved sheet from the nearest places where the region touches the ground.
 * Returns feet from left to right that do not overlap; none if the region shows no foot. Hedges and
 * rows of cars may recede steeply towards `street_x`, a vanishing point's column, or NAN. */
GPtrArray *popup_drape_fit(const PopupProfile *profile, PopupLabel kind, const PopupLevel *level,
                           double street_x);
