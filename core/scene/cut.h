/* Turns a region into walls, cutting upward where its fold line jumps. */
#pragma once

#include "scene/census.h"

/* `feet` run from left to right, and there is at least one. Those that nearly meet are joined, as
 * it is better to miss a cut than to make a false one. The region keeps the first wall. */
void popup_cut_region(PopupLayout *layout, int region, const PopupProfile *profile,
                      const GPtrArray *feet);

/* Continues `foot` with `next`, which lies to its right, by a ramp that is not too steep. */
void popup_foot_join(GArray *foot, const GArray *next, const PopupLevel *level);
