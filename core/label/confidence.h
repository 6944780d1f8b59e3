/* How likely a photo is to give a good model, judged from its likelihoods. */
#pragma once

#include "image/image.h"

/* From 0 to 1. It is low for unsure labels, and for portraits, documents and rooms. */
double popup_confidence_find(const PopupImage *likelihoods);
