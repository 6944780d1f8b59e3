/* A user who knows the true labels, and paints one short stroke at a time. */
#pragma once

#include "label/labels.h"

typedef struct {
  double length, width; /* of a stroke at most, in diagonals of the photo */
  gboolean objects;     /* also tells objects from other vertical things */
  gboolean sloppy;      /* lets the brush's rim stray out of the wrong region */
} PopupHand;

/* A straight stroke of up to a tenth of the diagonal: 100 by 15 pixels at 800x600. */
#define POPUP_USUAL_HAND ((PopupHand){.length = 0.1, .width = 0.015})

/* A label map that has the brush that is needed where `labels` are wrong, and none elsewhere. */
PopupImage *popup_find_mistakes(const PopupImage *truth, const PopupImage *labels, PopupHand hand);

/* Paints `corrections` through the deepest point of the largest connected region of `mistakes`, in
 * the direction in which the region is longest. FALSE if there is no mistake. */
gboolean popup_paint_stroke(PopupImage *corrections, const PopupImage *mistakes, PopupHand hand);
