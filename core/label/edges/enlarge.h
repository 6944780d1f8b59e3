/* Labels at a larger size, with borders that follow the detail of the larger photo. */
#pragma once

#include "label/labels.h"

/* `labels` is the label map of `small`, which is a copy of `photo` of the same size or less. A
 * result of the same size is another reference to `labels`. */
PopupImage *popup_enlarge_labels(const PopupImage *labels, const PopupImage *small,
                                 const PopupImage *photo);

/* The same for a map of any numbers. */
PopupImage *popup_enlarge_numbers(const PopupImage *numbers, const PopupImage *small,
                                  const PopupImage *photo);
