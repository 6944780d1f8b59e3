/* How far a surface goes on behind what hides it, and which of the photo's pixels are its own. */
#pragma once

#include "scene/census.h"

/* Pixels up to this close to something nearer may carry its colour, and would leave its ghost. */
#define POPUP_MAX_FRINGE 4

typedef struct {
  int surface;
  PopupImage *covered; /* the pixels that its mesh covers */
  PopupImage *genuine; /* those where its texture is the photo; the others are made up */
  PopupImage *fringe;  /* for its pixels that are not genuine, the distance to something nearer */
  PopupBox box;        /* around `covered` */
  /* The widths of the strips at the frame's left and right that go on beyond it, reflected to and
   * fro; 0 for none. */
  int repeated[2];
} PopupExtent;

/* Without `fill`, it goes just far enough under its neighbours that no crack opens. */
PopupExtent popup_extent_find(const PopupLayout *layout, const PopupCensus *census, int surface,
                              gboolean fill);
void popup_extent_clear(PopupExtent *extent);
