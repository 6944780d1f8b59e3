/* Fold lines for things with straight sides: step 3 of the paper's Figure 5, and its fallback. */
#pragma once

#include "scene/census.h"

/* Returns feet from left to right that do not overlap; none if the region shows no foot. */
GPtrArray *popup_fold_fit(const PopupProfile *profile, const PopupLevel *level);
