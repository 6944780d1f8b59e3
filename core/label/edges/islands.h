/* Removal of regions that the method was unsure of and that no edge sets apart. */
#pragma once

#include "label/labels.h"

/* Changes `labels`. All three have the same size. */
void popup_absorb_islands(const PopupImage *photo, const PopupImage *likelihoods,
                          PopupImage *labels);
