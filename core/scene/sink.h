/* What leaves by the bottom of the frame goes on below it, or a moved camera would see it end in a
 * straight line. */
#pragma once

#include "scene/census.h"

/* Such a thing is this much nearer than the frame's bottom edge. */
#define POPUP_BELOW_FRAME 1.2

/* For a photo with no ground in sight. */
void popup_sink_all_feet(PopupLayout *layout);

/* Only in the columns where the wall reaches the frame. */
void popup_sink_foot_at_frame(PopupLayout *layout, int wall, const PopupProfile *profile);
