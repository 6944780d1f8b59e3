/* Morphology on masks: one-channel images of 0 and 255. */
#pragma once

#include "image/image.h"

/* Clears all that no square of 2 `radius` + 1 pixels fits into. The frame does not count as an
 * edge. */
void popup_mask_open(PopupImage *mask, int radius);

/* Blurs the outline over two pixels, as antialiasing does. */
void popup_mask_soften(PopupImage *mask);
