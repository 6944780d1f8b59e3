/* How far a surface goes on behind what hides it, and which of the photo's pixels are its own. */
#pragma once

#include "scene/census.h"

typedef struct {
  int surface;
  PopupImage *covered; /* the pixels that its mesh covers */
  PopupImage *genuine; /* those where its texture is the photo; the others are made up */
  PopupBox box;        /* around `covered` */
} PopupExtent;

/* Without `fill`, it goes just far enough under its neighbours that no crack opens. */
PopupExtent popup_extent_find(const PopupLayout *layout, const PopupCensus *census, int surface,
                              gboolean fill);
void popup_extent_clear(PopupExtent *extent);
