#include "image/distance.h"

static void test_same_as_brute_force(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int round = 0; round < 200; round++) {
    g_autoptr(PopupImage) mask =
        popup_image_new(g_rand_int_range(random, 1, 20), g_rand_int_range(random, 1, 20), 1);
    int area = (int)popup_image_area(mask), rarity = g_rand_int_range(random, 2, 80);
    for (int i = 0; i < area; i++)
      mask->pixels[i] = g_rand_int_range(random, 0, rarity) == 0;
    g_autofree int *nearest = popup_mask_nearest(mask);
    for (int i = 0; i < area; i++) {
      int least = G_MAXINT;
      for (int k = 0; k < area; k++)
        least = mask->pixels[k] ? MIN(least, popup_squared_distance(mask->width, i, k)) : least;
      if (least == G_MAXINT) {
        g_assert_cmpint(nearest[i], ==, POPUP_NO_PIXEL);
      } else {
        g_assert_true(mask->pixels[nearest[i]]);
        g_assert_cmpint(popup_squared_distance(mask->width, i, nearest[i]), ==, least);
      }
    }
  }
}

static void test_fill_gaps(void) {
  g_autoptr(PopupImage) map = popup_image_new(6, 1, 1);
  memcpy(map->pixels, "\0\7\0\0\3\0", 6);
  popup_map_fill_gaps(map);
  g_assert_cmpmem(map->pixels, 6, "\7\7\7\3\3\3", 6);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/distance/same-as-brute-force", test_same_as_brute_force);
  g_test_add_func("/distance/fill-gaps", test_fill_gaps);
  return g_test_run();
}
