/* One account of a photo's perspective. Places are in diagonals from the picture's middle, with y
 * down, and vanishing points are homogeneous.
 *
 * A camera whose axis goes through the middle has LEAN = ROLL and CONVERGENCE = OFFSET / focal^2.
 * Cropped photos do not, so these are separate unknowns, which beliefs.c ties together softly. */
#pragma once

#include "camera/perspective.h"

typedef enum {
  POPUP_ROLL,        /* radians by which the horizon falls to the right */
  POPUP_OFFSET,      /* of the horizon, below the middle */
  POPUP_LEAN,        /* radians by which the zenith is right of straight up */
  POPUP_CONVERGENCE, /* 1 / the zenith's distance; negative if upright lines meet below */
  POPUP_LOG_FOCAL,
  POPUP_HILLSIDE, /* the slope of the far ground, beyond the roll */
  POPUP_BEARING,  /* one for each level family: atan of its point's place along the horizon */
  POPUP_MAX_UNKNOWNS = POPUP_BEARING + POPUP_MAX_VANISHING_POINTS,
} PopupUnknown;

typedef struct {
  double of[POPUP_MAX_UNKNOWNS];
  int level_count; /* of families of level lines */
  double cost;     /* minus the log of its probability, but for a constant */
} PopupHypothesis;

/* The picture's size, in diagonals. */
typedef struct {
  double width, height;
} PopupShape;

static inline PopupShape popup_shape_of(int width, int height) {
  double diagonal = sqrt((double)width * width + (double)height * height);
  return (PopupShape){width / diagonal, height / diagonal};
}

/* Where the lines of `family` meet: POPUP_FAMILY_UPRIGHT, or the index of a level one. */
PopupVector popup_hypothesis_get_point(const PopupHypothesis *hypothesis, int family);

/* The radians between a level family's direction in the world and the camera's heading. */
double popup_hypothesis_get_azimuth(const PopupHypothesis *hypothesis, int family);

PopupHorizon popup_hypothesis_get_horizon(const PopupHypothesis *hypothesis, PopupShape shape);

/* The uncropped camera with this horizon, and no level families. */
PopupHypothesis popup_hypothesis_from_horizon(PopupHorizon horizon, double focal, PopupShape shape);
