/* The outline of each surface, column by column in the levelled view, and its neighbours. */
#pragma once

#include "scene/layout.h"

typedef struct {
  float top, bottom;  /* levelled y; top > bottom in a column that it does not reach */
  float hider_bottom; /* that of the wall under its lowest pixel, or its own */
  guint8 below;       /* the surface under its lowest pixel; none at the frame */
} PopupColumn;

typedef struct {
  int area; /* pixels; nothing else is set if it is 0 */
  PopupBox box;
  int first, last;                 /* the columns that it reaches */
  PopupColumn *columns;            /* all of the view's */
  int borders[POPUP_MAX_SURFACES]; /* the length that it shares with each other surface */
} PopupProfile;

typedef struct {
  int count;
  PopupProfile profiles[];
} PopupCensus;

PopupCensus *popup_census_new(const PopupLayout *layout);
void popup_census_free(PopupCensus *census);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupCensus, popup_census_free)

/* The levelled y of the wall's foot in this column, or NAN where the photo does not show it. */
double popup_column_contact(const PopupColumn *column, const PopupLevel *level);

/* The same, but a wall that leaves by the bottom of the frame meets the ground there. */
double popup_column_footing(const PopupColumn *column, const PopupLevel *level);

/* The greatest height, in pixels, of the columns from `first` to `last`. */
double popup_profile_height(const PopupProfile *profile, int first, int last);
