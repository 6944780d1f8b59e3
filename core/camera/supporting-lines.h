/* The lines of a photo that agree with a perspective, for showing to the user. */
#pragma once

#include "camera/perspective.h"
#include "image/image.h"

typedef struct {
  PopupPoint from, to; /* in fractions */
  int family;          /* POPUP_FAMILY_UPRIGHT, or an index of the vanishing points */
} PopupSupportingLine;

/* Returns an array of PopupSupportingLine, longest first. */
GArray *popup_supporting_lines_find(const PopupImage *photo, const PopupPerspective *perspective);
