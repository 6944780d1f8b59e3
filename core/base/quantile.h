#pragma once

#include <glib.h>

static inline int popup_compare_doubles(gconstpointer a, gconstpointer b) {
  double first = *(const double *)a, second = *(const double *)b;
  return (first > second) - (first < second);
}

/* The value that `share` of `values`, a GArray of doubles, lie below. It sorts them. */
static inline double popup_quantile(GArray *values, double share) {
  g_assert(values->len > 0);
  g_array_sort(values, popup_compare_doubles);
  return g_array_index(values, double, MIN((guint)(share * values->len), values->len - 1));
}
