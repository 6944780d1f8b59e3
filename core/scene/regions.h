/* Divides the vertical pixels into regions, each of one kind. */
#pragma once

#include "scene/layout.h"

/* Fills in the layout's owners from `labels`, which has the grid's size. Specks join their
 * surroundings, and things that barely touch come apart. */
void popup_regions_find(PopupLayout *layout, const PopupImage *labels);

/* Splits the region that `cut`, a polyline in fractions of the photo, runs through. A cut that
 * stops short goes straight on to the region's edge. */
void popup_regions_cut(PopupLayout *layout, const GArray *cut);
