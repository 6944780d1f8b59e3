/* Section 3: long straight edges, found as by Kosecka and Zhang (2002), and where they meet.
 * Places are in pixels. */
#pragma once

#include "camera/edges.h"

/* Returns an array of PopupLine, longest first. */
GArray *popup_long_lines_find(const PopupPlane *luma);

/* Whether two lines are nearly parallel. If so, `point` is where they meet, however far away. */
gboolean popup_long_lines_meet(const PopupLine *a, const PopupLine *b, PopupPoint *point);

/* The paper's horizon, in fractions of `height` from the top: the level with the least L1/2
 * distance from the points where nearly parallel lines meet. Without any, it is the middle. */
double popup_long_lines_horizon(const GArray *lines, int height);
