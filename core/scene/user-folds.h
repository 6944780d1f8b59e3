/* The folds that the user drew, which replace the fitted ones where they lie. */
#pragma once

#include "scene/census.h"

typedef struct {
  GArray *foot;
  int region; /* the one that it runs along */
} PopupUserFold;

/* Takes polylines in fractions of the photo, or NULL, and returns a GArray of PopupUserFold. Marks
 * their regions as the user's. */
GArray *popup_user_folds_match(PopupLayout *layout, const GPtrArray *polylines);

/* Puts the folds of `region` in their place among `feet`, and cuts the others back. */
void popup_user_folds_apply(const GArray *folds, int region, GPtrArray *feet);
