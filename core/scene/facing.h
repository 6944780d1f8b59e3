/* Tells which way a wall faces from the level lines on it, for when its foot is hidden or vague. */
#pragma once

#include "camera/perspective.h"
#include "scene/census.h"

/* Gives `wall` a foot that runs to the vanishing points of its lines, with corners on its upright
 * edges, unless the lines are too few or the foot that the photo shows says otherwise. */
void popup_facing_refit(PopupLayout *layout, int wall, const PopupProfile *profile,
                        const PopupPerspective *perspective);
