/* Section 5.1's clean-up. */
#pragma once

#include "label/classic/constellation.h"

/* A superpixel of ground or sky that touches neither its own label nor the photo's edge takes the
 * label that is most common along its border. */
void popup_relabel_enclosed(const PopupSurvey *survey, PopupClassShares *likelihoods);
