/* The colours under a photo's transparent pixels. */
#pragma once

#include "image/image.h"

/* Gives each hidden pixel of an RGBA image the colour of a visible one nearby, in place, so that
 * what was erased neither sways a label nor reaches a texture. FALSE if no pixel is visible. */
gboolean popup_image_forget_hidden(PopupImage *image);
