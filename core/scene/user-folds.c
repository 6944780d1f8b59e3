#include "scene/user-folds.h"

/* A fold this far from a region's bottom, in diagonals, counts for half. */
#define HALF_WEIGHT_DISTANCE 0.03

/* What is left of a fitted foot is dropped if it is shorter than this part of the user's. */
#define MIN_REMAINDER 0.15

/* Each corner folds the wall from foot to top, at a cost in triangles. */
#define MAX_CORNERS 48

static int compare_x(gconstpointer a, gconstpointer b) {
  double first = ((const PopupPoint *)a)->x, second = ((const PopupPoint *)b)->x;
  return (first > second) - (first < second);
}

/* NULL if the polyline spans no width. */
static GArray *to_foot(const GArray *polyline, const PopupLevel *level) {
  g_autoptr(GArray) foot = popup_polyline_new();
  for (guint i = 0; i < polyline->len; i++) {
    PopupPoint point = popup_level_from_photo(level, popup_polyline_points(polyline)[i]);
    if (isfinite(point.x) && isfinite(point.y))
      popup_polyline_add(foot, point.x, fmax(point.y, level->far_line));
  }
  g_array_sort(foot, compare_x);
  for (guint i = 1; i < foot->len; i++)
    if (popup_polyline_points(foot)[i].x < popup_polyline_points(foot)[i - 1].x + 1)
      g_array_remove_index(foot, i--);
  for (int round = 0; foot->len > MAX_CORNERS; round++)
    popup_polyline_simplify(foot, exp2(round - 2));
  return foot->len >= 2 ? g_steal_pointer(&foot) : NULL;
}

/* High when the foot spans the same columns as the region and runs close to its bottom. */
static double affinity(const GArray *foot, const PopupProfile *profile, const PopupLevel *level) {
  double left = popup_polyline_points(foot)->x, right = popup_polyline_last(foot)->x, sum = 0;
  for (int x = profile->first; x <= profile->last; x++)
    if (x + 1 > left && x < right) {
      double distance = fabs(popup_foot_at(foot, x) - fmax(profile->columns[x].bottom, 0));
      sum += 1 / (1 + distance / (HALF_WEIGHT_DISTANCE * level->diagonal));
    }
  return sum / sqrt(fmax(right, profile->last + 1) - fmin(left, profile->first));
}

static void fold_clear(gpointer fold) {
  g_array_unref(((PopupUserFold *)fold)->foot);
}

GArray *popup_user_folds_match(PopupLayout *layout, const GPtrArray *polylines) {
  GArray *folds = g_array_new(FALSE, FALSE, sizeof(PopupUserFold));
  g_array_set_clear_func(folds, fold_clear);
  if (!polylines || !polylines->len)
    return folds;
  g_autoptr(PopupCensus) census = popup_census_new(layout);
  for (guint i = 0; i < polylines->len; i++) {
    PopupUserFold fold = {to_foot(polylines->pdata[i], &layout->level), POPUP_NO_SURFACE};
    if (!fold.foot)
      continue;
    double best = 0;
    for (int s = POPUP_FIRST_REGION; s < layout->count; s++) {
      const PopupProfile *profile = &census->profiles[s];
      double score = profile->area ? affinity(fold.foot, profile, &layout->level) : 0;
      if (score > best) {
        best = score;
        fold.region = s;
      }
    }
    layout->surfaces[fold.region].by_user = fold.region != POPUP_NO_SURFACE;
    g_array_append_val(folds, fold);
  }
  return folds;
}

static void add_part(GPtrArray *feet, GArray *foot, double from, double to, double min_length) {
  double left = popup_polyline_points(foot)->x, right = popup_polyline_last(foot)->x;
  from = fmax(from, left);
  to = fmin(to, right);
  if (to - from < fmin(min_length, right - left))
    return;
  GArray *part = g_array_copy(foot);
  popup_foot_set_span(part, from, to);
  g_ptr_array_add(feet, part);
}

static int compare_starts(gconstpointer a, gconstpointer b) {
  return compare_x(popup_polyline_points(a), popup_polyline_points(b));
}

void popup_user_folds_apply(const GArray *folds, int region, GPtrArray *feet) {
  for (guint i = 0; i < folds->len; i++) {
    const PopupUserFold *fold = &g_array_index(folds, PopupUserFold, i);
    if (fold->region != region)
      continue;
    double left = popup_polyline_points(fold->foot)->x, right = popup_polyline_last(fold->foot)->x;
    guint fitted = feet->len;
    for (guint f = 0; f < fitted; f++) {
      add_part(feet, feet->pdata[f], -INFINITY, left, MIN_REMAINDER * (right - left));
      add_part(feet, feet->pdata[f], right, INFINITY, MIN_REMAINDER * (right - left));
    }
    g_ptr_array_remove_range(feet, 0, fitted);
    g_ptr_array_add(feet, g_array_copy(fold->foot));
    g_ptr_array_sort_values(feet, compare_starts);
  }
}
