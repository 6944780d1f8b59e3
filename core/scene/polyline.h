/* Polylines: GArrays of PopupPoint. A foot is one whose x increases, in the levelled view. */
#pragma once

#include "base/geometry.h"

GArray *popup_polyline_new(void);
void popup_polyline_add(GArray *polyline, double x, double y);

static inline PopupPoint *popup_polyline_points(const GArray *polyline) {
  return (PopupPoint *)(gpointer)polyline->data;
}

static inline PopupPoint *popup_polyline_last(const GArray *polyline) {
  return popup_polyline_points(polyline) + polyline->len - 1;
}

/* Douglas and Peucker: sets `keep` for the points between `first` and `last` that are needed to
 * stay within `tolerance`. */
void popup_polyline_mark_corners(const PopupPoint *points, int first, int last, double tolerance,
                                 guint8 *keep);
void popup_polyline_simplify(GArray *polyline, double tolerance);

GArray *popup_foot_new_level(double left, double right, double y);

/* The foot's y at `x`. It is level beyond its ends. */
double popup_foot_at(const GArray *foot, double x);

/* Cuts `foot` back, or continues it level, so that it runs from `left` to `right`. */
void popup_foot_set_span(GArray *foot, double left, double right);

typedef struct {
  double turn;        /* the most that log y changes by, a pixel */
  double sure_length; /* a stretch that is straight for longer may turn more, in proportion */
  double vanishing_x; /* one that runs towards this column may follow it there; NAN for none */
} PopupTurnLimit;

#define POPUP_TURN_AT_MOST(turn) ((PopupTurnLimit){(turn), INFINITY, NAN})

/* Brings the far end of each stretch nearer until it is within `limit`. */
void popup_foot_limit_turn(GArray *foot, PopupTurnLimit limit);
