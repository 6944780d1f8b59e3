/* Union-find over an array in which each item names its parent, and a set's root names itself. */
#pragma once

#include <glib.h>

/* `count` sets of one item each, to be freed with g_free(). */
static inline int *popup_sets_new(int count) {
  int *parents = g_new(int, count);
  for (int i = 0; i < count; i++)
    parents[i] = i;
  return parents;
}

static inline int popup_sets_find(int *parents, int item) {
  while (parents[item] != item) {
    parents[item] = parents[parents[item]];
    item = parents[item];
  }
  return item;
}

/* Whether the two were in different sets. The lowest item of a set is its root. */
static inline gboolean popup_sets_join(int *parents, int a, int b) {
  a = popup_sets_find(parents, a);
  b = popup_sets_find(parents, b);
  parents[MAX(a, b)] = MIN(a, b);
  return a != b;
}
