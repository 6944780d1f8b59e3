/* Detail against the sky that is too fine for any method's working size. */
#pragma once

#include "label/labels.h"

/* Changes `labels`, which is the size of `photo`: gaps between branches and rims around roofs
 * become sky, and twigs and poles that stand out against it become vertical. `likelihoods`, of any
 * size, tell where there may be gaps. */
void popup_trace_skyline(const PopupImage *photo, const PopupImage *likelihoods,
                         PopupImage *labels);
