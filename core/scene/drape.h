/* Fold lines for things without straight sides: plants, rocks, people and vehicles. */
#pragma once

#include "scene/census.h"

/* Hangs a gently curved sheet from the nearest places where the region touches the ground.
 * Returns feet from left to right that do not overlap; none if the region shows no foot. */
GPtrArray *popup_drape_fit(const PopupProfile *profile, PopupLabel kind, const PopupLevel *level);
