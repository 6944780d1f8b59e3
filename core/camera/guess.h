/* What a labelling method says of the horizon, as one piece of evidence among others. */
#pragma once

#include "camera/camera.h"

/* Each spread is a standard deviation, in fractions of the height; 0 means no opinion. */
typedef struct {
  PopupHorizon horizon;
  double spread;      /* of (left + right) / 2 */
  double tilt_spread; /* of right - left */
} PopupHorizonGuess;
