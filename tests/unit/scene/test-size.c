/* People give the scale. */
#include "synthetic.h"

constexpr int WIDTH = 480;
constexpr int HEIGHT = 360;
constexpr double ADULT = 1.7; /* metres */
constexpr double RIM = 0.1;   /* by which the network's piece is higher and wider than its figure */

static const PopupHorizon LEVEL = {0.45, 0.45};

static Panel figure(double x, double distance, double breadth, double height) {
  breadth += RIM;
  return (Panel){x - breadth / 2, -distance,    x + breadth / 2,
                 -distance,       height + RIM, POPUP_LABEL_OBJECT};
}

static Panel adult(double x, double distance) {
  return figure(x, distance, 0.38, ADULT);
}

static void mark_people(Synthetic *truth, guint8 chance) {
  for (gsize i = 0; i < popup_image_area(truth->panels); i++)
    truth->analysis->relief.people->pixels[i] = truth->panels->pixels[i] ? chance : 0;
}

static Synthetic *people_new(const Panel *people, int count, PopupHorizon horizon, double eye) {
  PopupCamera camera = popup_camera_from_horizon((double)WIDTH / HEIGHT, horizon, 60, eye);
  Synthetic *truth = synthetic_trace(people, count, WIDTH, HEIGHT, &camera);
  synthetic_add_relief(truth, 1);
  mark_people(truth, 255);
  return truth;
}

static double found_height(const Synthetic *truth) {
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  return scene->camera.position.y;
}

/* `tolerance` is a share of the camera's true height. */
static void assert_scale(const Panel *people, int count, PopupHorizon horizon, double eye,
                         double tolerance) {
  g_autoptr(Synthetic) truth = people_new(people, count, horizon, eye);
  double found = found_height(truth);
  g_assert_cmpfloat_with_epsilon(found, eye, tolerance * eye);
}

static void test_raised_camera(void) {
  assert_scale((Panel[]){adult(0, 12)}, 1, (PopupHorizon){0.2, 0.2}, 4, 0.15);
}

static void test_low_camera(void) {
  assert_scale((Panel[]){adult(0, 6)}, 1, LEVEL, 0.55, 0.15);
}

static void test_camera_looking_down(void) {
  const Panel people[] = {adult(-2, 8), adult(0, 7), adult(2, 9)};
  assert_scale(people, 3, (PopupHorizon){-0.5, -0.5}, 7, 0.15);
}

static void test_post_changes_nothing(void) {
  g_autoptr(Synthetic) truth = people_new((Panel[]){adult(0, 6)}, 1, LEVEL, 0.55);
  mark_people(truth, 40);
  g_assert_cmpfloat(found_height(truth), ==, POPUP_DEFAULT_CAMERA_HEIGHT);
}

static void test_users_height_wins(void) {
  g_autoptr(Synthetic) truth = people_new((Panel[]){adult(0, 6)}, 1, LEVEL, 0.55);
  truth->input.camera_height = 2.5;
  g_assert_cmpfloat(found_height(truth), ==, 2.5);
}

static void test_sitting_person_is_not_stretched(void) {
  assert_scale((Panel[]){figure(0, 5, 0.45, 0.95)}, 1, LEVEL, 1.6, 0.15);
}

static void test_crouching_person_is_no_giant(void) {
  g_autoptr(Synthetic) truth = people_new((Panel[]){figure(0, 5, 0.5, 1.3)}, 1, LEVEL, 0.45);
  g_assert_cmpfloat(1.3 * found_height(truth) / 0.45, <, 2.1);
}

static void test_crowd_is_not_shrunk(void) {
  for (int abreast = 2; abreast <= 8; abreast *= 2)
    assert_scale((Panel[]){figure(0, 8, 0.38 * abreast, ADULT)}, 1, LEVEL, 1.6, 0.15);
}

static void test_adults_outweigh_a_child(void) {
  const Panel family[] = {adult(-1, 7), figure(0, 7, 0.25, 1.1), adult(1, 7)};
  assert_scale(family, 3, LEVEL, 1.6, 0.15);
}

static void test_person_in_two_pieces(void) {
  Panel halves[] = {figure(0, 6, 0.33, ADULT / 2), figure(0, 6, 0.42, ADULT / 2)};
  halves[0].height -= RIM;
  halves[1].base = ADULT / 2;
  assert_scale(halves, 2, LEVEL, 1.6, 0.2);
}

static void test_person_cut_by_the_frame(void) {
  g_autoptr(Synthetic) truth = people_new((Panel[]){adult(0, 2)}, 1, LEVEL, 1.6);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpfloat_with_epsilon(scene_depth_at(scene, synthetic_project(truth, 0, 1.2, -2)), 2,
                                 0.4);
}

static void test_scale_grows_with_belief(void) {
  g_autoptr(Synthetic) truth = people_new((Panel[]){adult(0, 6)}, 1, LEVEL, 0.8);
  double before = POPUP_DEFAULT_CAMERA_HEIGHT;
  for (int chance = 60; chance < 200; chance += 4) {
    mark_people(truth, (guint8)chance);
    double found = found_height(truth);
    g_assert_cmpfloat_with_epsilon(found, before, 0.1 * before);
    before = found;
  }
  g_assert_cmpfloat(before, <, 0.9);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/size/raised-camera", test_raised_camera);
  g_test_add_func("/size/low-camera", test_low_camera);
  g_test_add_func("/size/camera-looking-down", test_camera_looking_down);
  g_test_add_func("/size/post-changes-nothing", test_post_changes_nothing);
  g_test_add_func("/size/users-height-wins", test_users_height_wins);
  g_test_add_func("/size/sitting-person-is-not-stretched", test_sitting_person_is_not_stretched);
  g_test_add_func("/size/crouching-person-is-no-giant", test_crouching_person_is_no_giant);
  g_test_add_func("/size/crowd-is-not-shrunk", test_crowd_is_not_shrunk);
  g_test_add_func("/size/adults-outweigh-a-child", test_adults_outweigh_a_child);
  g_test_add_func("/size/person-in-two-pieces", test_person_in_two_pieces);
  g_test_add_func("/size/person-cut-by-the-frame", test_person_cut_by_the_frame);
  g_test_add_func("/size/scale-grows-with-belief", test_scale_grows_with_belief);
  return g_test_run();
}
