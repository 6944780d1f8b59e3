#include "base/error.h"
#include "output/flight.h"
#include "sample-scene.h"

#define FRAMES 24

/* A black wall at the subject, `margin` times the frame's size wider on each side. */
static PopupScene *wall_with_margin(double margin) {
  PopupScene *scene = sample_scene_new();
  PopupCamera camera = scene->camera;
  scene->camera.half_width *= 1 + 2 * margin;
  scene->camera.half_height *= 1 + 2 * margin;
  sample_add_screen(scene, POPUP_MESH_OBJECT, scene->subject_depth, 1, popup_image_new(1, 1, 3));
  scene->camera = camera;
  return scene;
}

static double travel(const PopupFlight *flight, double from, double to) {
  return popup_vector_length(popup_vector_subtract(popup_flight_get_camera(flight, from).position,
                                                   popup_flight_get_camera(flight, to).position));
}

static void test_smooth_loop(gconstpointer name) {
  PopupMove move = POPUP_MOVE_ORBIT;
  g_assert_true(popup_move_parse(name, &move, NULL));
  g_autoptr(PopupScene) scene = wall_with_margin(1);
  g_autoptr(PopupFlight) flight = popup_flight_new(scene, move);
  PopupCamera start = popup_flight_get_camera(flight, 0);
  g_assert_cmpfloat_with_epsilon(start.position.y, scene->camera.position.y, 1e-9);
  g_assert_cmpfloat(start.half_width, ==, scene->camera.half_width);
  g_assert_cmpfloat(travel(flight, 0, 1), <, 1e-9);
  double farthest = 0, longest_step = 0;
  for (int i = 0; i < FRAMES; i++) {
    farthest = fmax(farthest, travel(flight, 0, (double)i / FRAMES));
    longest_step = fmax(longest_step, travel(flight, (double)i / FRAMES, (i + 1.0) / FRAMES));
  }
  g_assert_cmpfloat(farthest, >, 0.1 * scene->near_depth);
  g_assert_cmpfloat(farthest, <, 0.5 * scene->near_depth);
  g_assert_cmpfloat(longest_step, <, 0.3 * farthest);
}

static void test_stays_on_the_model(void) {
  g_autoptr(PopupScene) scene = wall_with_margin(0);
  g_autoptr(PopupFlight) flight = popup_flight_new(scene, POPUP_MOVE_ORBIT);
  g_assert_cmpfloat(travel(flight, 0, 0.25), >, 0.1 * scene->near_depth);
  for (int i = 0; i < FRAMES; i++) {
    g_autoptr(PopupImage) frame = popup_flight_draw(flight, (double)i / FRAMES, 40);
    g_autoptr(PopupImage) black = popup_image_new(40, 30, 3);
    g_assert_cmpmem(frame->pixels, popup_image_bytes(frame), black->pixels,
                    popup_image_bytes(black));
  }
}

static void test_unknown_move(void) {
  PopupMove move = POPUP_MOVE_ORBIT;
  g_autoptr(GError) error = NULL;
  g_assert_false(popup_move_parse("spin", &move, &error));
  g_assert_error(error, POPUP_ERROR, POPUP_ERROR_ARGUMENT);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/flight/orbit", "orbit", test_smooth_loop);
  g_test_add_data_func("/flight/sway", "sway", test_smooth_loop);
  g_test_add_data_func("/flight/dolly", "dolly", test_smooth_loop);
  g_test_add_func("/flight/stays-on-the-model", test_stays_on_the_model);
  g_test_add_func("/flight/unknown-move", test_unknown_move);
  return g_test_run();
}
