/* Joins regions that are one thing, or that nothing proves to stand apart. */
#pragma once

#include "scene/census.h"

/* The parts of a wall on both sides of something that stands in front of it. */
void popup_merge_interrupted(PopupLayout *layout);

/* Regions that show no foot and are not plainly behind what they rest on. */
void popup_merge_footless(PopupLayout *layout);

/* Walls that touch and stand at nearly the same depth. */
void popup_merge_level(PopupLayout *layout);

/* The region under most of the columns of `profile`, or POPUP_NO_SURFACE. */
int popup_profile_support(const PopupProfile *profile);
