#include "drawing.h"
#include "label/confidence.h"

#define SURELY(label) ((Colour){.of[POPUP_LABEL_##label] = 255})

/* Three bands, from the top, with a box of object in the middle that covers `object` of all. */
static double confidence_of(Colour top, Colour middle, Colour bottom, double object) {
  g_autoptr(PopupImage) likelihoods = popup_image_new(40, 30, POPUP_LABEL_COUNT);
  draw_box(likelihoods, (Box){0, 0, 1, 0.3}, top, 0);
  draw_box(likelihoods, (Box){0, 0.3, 1, 0.7}, middle, 0);
  draw_box(likelihoods, (Box){0, 0.7, 1, 1}, bottom, 0);
  draw_box(likelihoods, (Box){0.5 - object / 2, 0, 0.5 + object / 2, 1}, SURELY(OBJECT), 0);
  return popup_confidence_find(likelihoods);
}

static void test_outdoors(void) {
  g_assert_cmpfloat(confidence_of(SURELY(SKY), SURELY(STRUCTURE), SURELY(GROUND), 0.2), >, 0.9);
  g_assert_cmpfloat(confidence_of(SURELY(VEGETATION), SURELY(VEGETATION), SURELY(GROUND), 0), >,
                    0.9);
}

static void test_unsure_labels(void) {
  Colour either = {.of[POPUP_LABEL_GROUND] = 128, .of[POPUP_LABEL_TERRAIN] = 127};
  g_assert_cmpfloat(confidence_of(SURELY(SKY), either, SURELY(GROUND), 0), <, 0.5);
}

static void test_other_subjects(void) {
  Colour ceiling = {.of[POPUP_LABEL_SKY] = 200, .of[POPUP_LABEL_STRUCTURE] = 55};
  double room = confidence_of(ceiling, SURELY(STRUCTURE), SURELY(GROUND), 0.1);
  double portrait = confidence_of(SURELY(SKY), SURELY(VEGETATION), SURELY(GROUND), 0.6);
  double page = confidence_of(SURELY(STRUCTURE), SURELY(STRUCTURE), SURELY(STRUCTURE), 0);
  double floor_only = confidence_of(SURELY(GROUND), SURELY(GROUND), SURELY(GROUND), 0);
  g_assert_cmpfloat(floor_only, <, 0.5);
  g_assert_cmpfloat(room, <, 0.5);
  g_assert_cmpfloat(portrait, <, 0.5);
  g_assert_cmpfloat(page, <, 0.5);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/confidence/outdoors", test_outdoors);
  g_test_add_func("/confidence/unsure-labels", test_unsure_labels);
  g_test_add_func("/confidence/other-subjects", test_other_subjects);
  return g_test_run();
}
