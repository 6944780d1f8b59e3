/* The rival accounts of a photo's perspective. */
#pragma once

#include "camera/refine.h"

/* Returns an array of refined PopupHypothesis, cheapest first. It is never empty. */
GArray *popup_hypotheses_search(const PopupProblem *problem);
