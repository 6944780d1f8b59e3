#include "image/components.h"

static int find_first(PopupRun *runs, int run) {
  while (runs[run].component != run)
    run = runs[run].component = runs[runs[run].component].component;
  return run;
}

GArray *popup_components_find(const PopupImage *map) {
  GArray *array = g_array_new(FALSE, FALSE, sizeof(PopupRun));
  for (int y = 0; y < map->height; y++)
    for (int x = 0; x < map->width;) {
      PopupRun run = {x, popup_run_end(popup_image_at(map, 0, y), x, map->width), y,
                      (int)array->len, 0};
      g_array_append_val(array, run);
      x = run.right;
    }

  PopupRun *runs = &g_array_index(array, PopupRun, 0);
  int count = (int)array->len, upper = 0, lower = 0;
  while (lower < count && runs[lower].y == 0)
    lower++;
  /* The two always overlap, in neighbouring rows; the one that ends first moves on. */
  while (lower < count) {
    PopupRun above = runs[upper], below = runs[lower];
    if (*popup_image_at(map, above.left, above.y) == *popup_image_at(map, below.left, below.y)) {
      int a = find_first(runs, upper), b = find_first(runs, lower);
      runs[MAX(a, b)].component = MIN(a, b);
    }
    upper += above.right <= below.right;
    lower += below.right <= above.right;
  }
  for (int i = 0; i < count; i++) {
    runs[i].component = runs[runs[i].component].component;
    runs[runs[i].component].area += runs[i].right - runs[i].left;
  }
  return array;
}
