/* From likelihoods to labels whose borders lie on the photo's edges. */
#pragma once

#include "label/labels.h"

/* `photo` and `likelihoods` have the same size, as does the label map that it returns. */
PopupImage *popup_settle_labels(const PopupImage *photo, const PopupImage *likelihoods);
