/* Where the labels may be wrong, so that the user knows where to paint. */
#pragma once

#include "label/analysis.h"

/* Returns a one-channel mask over the photo's frame, at the analysis's size: 255 in regions that
 * the method was unsure of, else 0. Thin bands along borders are left out. So are the places that
 * the user has decided, given the final `labels` and the `corrections`: label maps of any size, of
 * which either may be NULL. */
PopupImage *popup_find_uncertain_regions(const PopupAnalysis *analysis, const PopupImage *labels,
                                         const PopupImage *corrections);
