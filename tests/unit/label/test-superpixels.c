#include "drawing.h"
#include "label/classic/superpixels.h"

static const PopupSuperpixelSettings SETTINGS = {.sigma = 0.8f, .k = 100, .min_size = 100};

static int id_at(const PopupSuperpixels *superpixels, double x, double y) {
  return superpixels
      ->ids[(int)(y * superpixels->height) * superpixels->width + (int)(x * superpixels->width)];
}

static void test_follow_edges(void) {
  g_autoptr(PopupImage) photo = draw_house(200, 150, 3);
  g_autoptr(PopupSuperpixels) superpixels = popup_superpixels_find(photo, SETTINGS);
  int sky = id_at(superpixels, 0.5, 0.1);
  g_assert_cmpint(id_at(superpixels, 0.05, 0.6), ==, sky);
  g_assert_cmpint(id_at(superpixels, 0.95, 0.6), ==, sky);
  int strays = 0; /* the blur may carry it a pixel over the edge */
  for (gsize i = 0; i < popup_image_area(photo); i++)
    strays += superpixels->ids[i] == sky && photo->pixels[3 * i + 2] != 240;
  g_assert_cmpint(strays, <, photo->width);
}

static void test_none_is_too_small(void) {
  g_autoptr(PopupImage) photo = popup_image_new(120, 90, 3);
  draw_box(photo, (Box){0, 0, 1, 1}, (Colour){{128, 128, 128}}, 127);
  g_autoptr(PopupSuperpixels) superpixels = popup_superpixels_find(photo, SETTINGS);
  g_assert_cmpint(superpixels->count, >, 10);
  g_autofree int *sizes = g_new0(int, superpixels->count);
  for (gsize i = 0; i < popup_image_area(photo); i++)
    sizes[superpixels->ids[i]]++;
  for (int i = 0; i < superpixels->count; i++)
    g_assert_cmpint(sizes[i], >=, SETTINGS.min_size);
}

/* The end of one row lies next to the start of the next in memory. */
static void test_rows_do_not_wrap(void) {
  g_autoptr(PopupImage) photo = popup_image_new(90, 30, 3);
  draw_box(photo, (Box){0.3, 0, 0.7, 1}, (Colour){{255, 255, 255}}, 0);
  g_autoptr(PopupSuperpixels) superpixels = popup_superpixels_find(photo, SETTINGS);
  g_assert_cmpint(id_at(superpixels, 0, 0.5), !=, id_at(superpixels, 0.99, 0.5));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/superpixels/follow-edges", test_follow_edges);
  g_test_add_func("/superpixels/none-is-too-small", test_none_is_too_small);
  g_test_add_func("/superpixels/rows-do-not-wrap", test_rows_do_not_wrap);
  return g_test_run();
}
