/* Tells a copy of a picture from another picture. Knows no GIMP. */
#pragma once

#include "image/image.h"

/* Whether one is the whole of the other, though perhaps scaled, toned or retouched. */
gboolean popup_pictures_are_alike(const PopupImage *a, const PopupImage *b);
