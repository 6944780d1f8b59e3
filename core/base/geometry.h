/* Points and vectors, passed by value. */
#pragma once

#include <glib.h>
#include <math.h>

#define POPUP_DEGREE (G_PI / 180)

/* A place in a picture: x to the right, y down. Between stages it is in fractions of the width and
 * height, with (0, 0) the top left corner of the first pixel, so that it holds at any size. */
typedef struct {
  double x, y;
} PopupPoint;

typedef struct {
  double x, y, z;
} PopupVector;

static inline double popup_point_distance(PopupPoint a, PopupPoint b) {
  return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline PopupPoint popup_point_mix(PopupPoint a, PopupPoint b, double t) {
  return (PopupPoint){a.x + t * (b.x - a.x), a.y + t * (b.y - a.y)};
}

static inline PopupVector popup_vector_add(PopupVector a, PopupVector b) {
  return (PopupVector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline PopupVector popup_vector_subtract(PopupVector a, PopupVector b) {
  return (PopupVector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline PopupVector popup_vector_scale(PopupVector a, double factor) {
  return (PopupVector){a.x * factor, a.y * factor, a.z * factor};
}

static inline double popup_vector_dot(PopupVector a, PopupVector b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline PopupVector popup_vector_cross(PopupVector a, PopupVector b) {
  return (PopupVector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double popup_vector_length(PopupVector a) {
  return sqrt(popup_vector_dot(a, a));
}

static inline PopupVector popup_vector_normalise(PopupVector a) {
  return popup_vector_scale(a, 1 / popup_vector_length(a));
}
