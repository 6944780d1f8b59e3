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

/* Brings the far end of each stretch nearer until log y changes by at most `turn` a pixel. One
 * that is straight for longer than `sure_length` may turn more, in proportion. */
void popup_foot_limit_turn(GArray *foot, double turn, double sure_length);
