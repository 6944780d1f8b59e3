/* The user's foreground colour and selected layer, which together make a brush. */
#pragma once

#include <libgimp/gimp.h>

#include "label/labels.h"

/* What a stroke would paint now; none unless it would land on the corrections in a label colour. */
PopupLabel popup_toolbox_get_brush(GimpImage *image);
void popup_toolbox_set_brush(GimpImage *image, PopupLabel brush);

/* Gives back the colour and the layers, except where the user has chosen others since. */
void popup_toolbox_restore(GimpImage *image, GeglColor *colour, GimpLayer **selected);
