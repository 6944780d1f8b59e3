#include "scene/fold.h"

#include "scene/hough.h"
#include "scene/scene.h"

/* A stretch of boundary that no segment covers gets a fit of its own from this length, in
 * diagonals. */
#define MIN_FALLBACK_LENGTH 0.06
#define FALLBACK_SEGMENTS 3

/* A ragged foot says little about a wall's direction, least of all near the horizon. Unless its
 * rise is this many times its scatter, the wall turns from the camera by at most this tangent. */
#define SURE_RISE 14
#define UNSURE_TURN 0.8

/* A foot that goes out of sight is continued until it is this much farther or nearer. */
#define MIN_CONTINUED 0.6
#define MAX_CONTINUED 5.0

typedef double (*FootFunc)(const PopupColumn *column, const PopupLevel *level);

static GArray *boundary_points(const PopupProfile *profile, const PopupLevel *level, double left,
                               double right, FootFunc foot_in) {
  GArray *boundary = popup_polyline_new();
  for (int x = MAX(profile->first, (int)ceil(left)); x <= profile->last && x + 1 <= right; x++) {
    double y = foot_in(&profile->columns[x], level);
    if (!isnan(y))
      popup_polyline_add(boundary, x + 0.5, y);
  }
  return boundary;
}

static int compare_medians(gconstpointer a, gconstpointer b) {
  double first = ((const PopupFootSegment *)a)->median;
  double second = ((const PopupFootSegment *)b)->median;
  return (first > second) - (first < second);
}

/* Steps 3a and 3d. Segments come largest first, and each gives way to those before it. */
static void remove_overlaps(GArray *segments) {
  for (guint i = 1; i < segments->len; i++) {
    PopupFootSegment *small = &g_array_index(segments, PopupFootSegment, i);
    for (guint j = 0; j < i; j++) {
      const PopupFootSegment *large = &g_array_index(segments, PopupFootSegment, j);
      if (small->median > large->median)
        small->left = fmax(small->left, large->right);
      else
        small->right = fmin(small->right, large->left);
    }
    if (small->right - small->left < small->points / 2.0)
      g_array_remove_index(segments, i--);
    else
      small->median = (small->left + small->right) / 2;
  }
}

static void temper_slope(PopupFootSegment *segment, const PopupLevel *level) {
  if (fabs(segment->slope) * (segment->right - segment->left) > SURE_RISE * segment->scatter)
    return;
  double y = popup_foot_segment_at(segment, segment->median);
  double limit = UNSURE_TURN * y / level->scale;
  segment->slope = CLAMP(segment->slope, -limit, limit);
  segment->offset = y - segment->slope * segment->median;
}

/* How far from `end` towards `limit` the line may go on while the real foot is out of sight. */
static double continued_end(const PopupFootSegment *segment, const PopupProfile *profile,
                            const PopupLevel *level, double end, double limit) {
  int direction = limit > end ? 1 : -1, steps = (int)fabs(limit - end);
  double y_at_end = popup_foot_segment_at(segment, end), slack = 0.01 * level->diagonal;
  for (int step = 0; step < steps; step++) {
    const PopupColumn *column = &profile->columns[popup_level_column(level, end + direction / 2.0)];
    double y = popup_foot_segment_at(segment, end + direction);
    if (y < MIN_CONTINUED * y_at_end || y > MAX_CONTINUED * y_at_end ||
        y < column->bottom - slack ||
        (column->below != POPUP_NO_SURFACE && column->below != POPUP_SKY &&
         y > column->hider_bottom + slack))
      break;
    end += direction;
  }
  return end;
}

static double misfit(const GArray *foot, const GArray *boundary) {
  double sum = 0;
  for (guint i = 0; i < boundary->len; i++) {
    PopupPoint point = popup_polyline_points(boundary)[i];
    sum += fabs(point.y - popup_foot_at(foot, point.x));
  }
  return sum;
}

/* From the leftmost point to the rightmost, split greedily to lessen the L1 distance. */
static GArray *fit_fallback(const GArray *boundary, const PopupLevel *level) {
  const PopupPoint *points = popup_polyline_points(boundary);
  GArray *foot = popup_polyline_new();
  popup_polyline_add(foot, points[0].x - 0.5, points[0].y);
  popup_polyline_add(foot, popup_polyline_last(boundary)->x + 0.5,
                     popup_polyline_last(boundary)->y);
  guint stride = 1 + boundary->len / 32;
  for (int segments = 1; segments < FALLBACK_SEGMENTS; segments++) {
    /* A fold has to gain half a pixel a point. */
    double least = misfit(foot, boundary) - boundary->len / 2.0;
    guint best_point = 0, best_place = 0;
    for (guint i = stride, place = 1; i + 1 < boundary->len; i += stride) {
      while (popup_polyline_points(foot)[place].x < points[i].x)
        place++;
      g_array_insert_val(foot, place, points[i]);
      double distance = misfit(foot, boundary);
      g_array_remove_index(foot, place);
      if (distance < least) {
        least = distance;
        best_point = i;
        best_place = place;
      }
    }
    if (best_place)
      g_array_insert_val(foot, best_place, points[best_point]);
  }
  popup_foot_limit_turn(foot, POPUP_TURN_AT_MOST(UNSURE_TURN / level->scale));
  return foot;
}

static void add_fallback(GPtrArray *feet, const PopupProfile *profile, const PopupLevel *level,
                         double left, double right, double min_points) {
  g_autoptr(GArray) boundary = boundary_points(profile, level, left, right, popup_column_footing);
  if (boundary->len >= min_points)
    g_ptr_array_add(feet, fit_fallback(boundary, level));
}

/* Step 3c: where two segments meet between their medians and close to both, or NAN. */
static double corner_between(const PopupFootSegment *a, const PopupFootSegment *b,
                             const PopupProfile *profile, const PopupLevel *level) {
  double x = (b->offset - a->offset) / (a->slope - b->slope);
  if (!(x > a->median && x < b->median))
    return NAN;
  double slack = MIN_FALLBACK_LENGTH * level->diagonal;
  gboolean close = continued_end(a, profile, level, a->right, fmax(x, a->right)) > x - slack &&
                   continued_end(b, profile, level, b->left, fmin(x, b->left)) < x + slack;
  return close ? x : NAN;
}

static void add_vertex(GArray *foot, const PopupFootSegment *segment, double x,
                       const PopupLevel *level) {
  popup_polyline_add(foot, x, fmax(popup_foot_segment_at(segment, x), level->far_line));
}

GPtrArray *popup_fold_fit(const PopupProfile *profile, const PopupLevel *level) {
  g_autoptr(GArray) boundary =
      boundary_points(profile, level, 0, level->width, popup_column_contact);
  g_autoptr(GArray) found = popup_hough_segments(boundary, level->diagonal);
  remove_overlaps(found);
  g_array_sort(found, compare_medians); /* step 3b */
  PopupFootSegment *segments = (PopupFootSegment *)(gpointer)found->data;
  for (guint i = 0; i < found->len; i++)
    temper_slope(&segments[i], level);

  GPtrArray *feet = popup_polylines_new();
  double covered = profile->first;
  double min_points = found->len ? MIN_FALLBACK_LENGTH * level->diagonal : 1;
  for (guint i = 0; i < found->len; i++) {
    GArray *foot = popup_polyline_new();
    double start = continued_end(&segments[i], profile, level, segments[i].left, covered);
    add_fallback(feet, profile, level, covered, start, min_points);
    add_vertex(foot, &segments[i], start, level);
    for (; i + 1 < found->len; i++) {
      double corner = corner_between(&segments[i], &segments[i + 1], profile, level);
      if (isnan(corner))
        break;
      add_vertex(foot, &segments[i], corner, level);
    }
    double limit =
        i + 1 < found->len ? (segments[i].right + segments[i + 1].left) / 2 : profile->last + 1;
    covered = continued_end(&segments[i], profile, level, segments[i].right, limit);
    add_vertex(foot, &segments[i], covered, level);
    g_ptr_array_add(feet, foot);
  }
  add_fallback(feet, profile, level, covered, profile->last + 1, min_points);
  return feet;
}
