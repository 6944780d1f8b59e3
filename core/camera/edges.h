/* Edges to a fraction of a pixel, in chains of one direction. Places are in pixels. */
#pragma once

#include "base/geometry.h"
#include "image/plane.h"

typedef struct {
  float min_gradient;   /* levels over two pixels */
  float same_direction; /* the least cosine between a pixel's gradient and its chain's */
  int min_count;        /* of pixels in a chain */
} PopupEdgeSettings;

/* It may reorder `points`. */
typedef void (*PopupChainFunc)(PopupPoint *points, int count, gpointer data);

void popup_edges_trace(const PopupPlane *luma, PopupEdgeSettings settings, PopupChainFunc func,
                       gpointer data);

typedef struct {
  PopupPoint centre;
  PopupPoint direction; /* a unit vector */
  double length;
  double scatter; /* the points' root mean square distance from the line */
} PopupLine;

/* By total least squares, for points spread evenly along it. */
PopupLine popup_line_fit(const PopupPoint *points, int count);

/* Sorts an array of PopupLine, longest first, and drops all after the first `count`. */
GArray *popup_lines_keep_longest(GArray *lines, guint count);

static inline PopupPoint popup_line_at(const PopupLine *line, double along, double across) {
  return (PopupPoint){line->centre.x + along * line->direction.x - across * line->direction.y,
                      line->centre.y + along * line->direction.y + across * line->direction.x};
}

/* The inverse: x is along the line from its centre, and y across it. */
static inline PopupPoint popup_line_locate(const PopupLine *line, PopupPoint point) {
  double x = point.x - line->centre.x, y = point.y - line->centre.y;
  return (PopupPoint){x * line->direction.x + y * line->direction.y,
                      y * line->direction.x - x * line->direction.y};
}
