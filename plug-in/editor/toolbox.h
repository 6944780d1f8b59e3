/* The user's foreground colour and selected layer, which together make a brush. */
#pragma once

#include <libgimp/gimp.h>

#include "label/labels.h"

/* What a stroke would paint now; none unless it would land on the corrections in a label colour. */
PopupLabel popup_toolbox_get_brush(GimpImage *image);
void popup_toolbox_set_brush(GimpImage *image, PopupLabel brush);

/* Shows the labels and the corrections, and picks a first brush. */
void popup_toolbox_open(GimpImage *image);

/* Gives back the colour and the layers, except where the user has chosen others since. It hides the
 * plug-in's layers, or Overwrite and Export As would save them into the photo. */
void popup_toolbox_close(GimpImage *image, GeglColor *colour, GimpLayer **selected);
