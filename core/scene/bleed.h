/* Spreads a surface's own colours smoothly over the pixels that are not its own. */
#pragma once

#include "scene/mask.h"

/* A pixel of the result stands for this many of the photo, each way. */
#define POPUP_BLEED_CELL 4

/* Returns a small RGB picture of `box`, made only from the pixels of `photo` in `genuine`. */
PopupImage *popup_bleed(const PopupImage *photo, const PopupImage *genuine, PopupBox box);
