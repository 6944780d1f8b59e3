/* Each kind of evidence, on a drawn scene where it has to decide. Contacts and directions without
 * the network are in test-folds.c and test-objects.c. */
#include "synthetic.h"

constexpr int WIDTH = 480;
constexpr int HEIGHT = 360;
constexpr int STRUCTURE = POPUP_LABEL_STRUCTURE;
constexpr int OBJECT = POPUP_LABEL_OBJECT;

static const PopupHorizon HORIZON = {0.45, 0.45};
static const Panel WALL = {-30, -19, 30, -14, 5, STRUCTURE};

static Synthetic *seen_new(const Panel *panels, int count, double warp) {
  Synthetic *truth = synthetic_new(panels, count, WIDTH, HEIGHT, HORIZON, 60);
  synthetic_add_relief(truth, warp);
  return truth;
}

/* The network puts all of a panel at one level, and shows no edge. */
static void mislead(Synthetic *truth, int panel, guint8 level) {
  const PopupRelief *relief = &truth->analysis->relief;
  for (gsize i = 0; i < popup_image_area(truth->panels); i++)
    if (truth->panels->pixels[i] == panel + 1)
      relief->depth->pixels[i] = level;
}

static guint8 level_for(double depth) {
  return (guint8)(POPUP_RELIEF_DEPTH_STEPS * log(depth / 0.5));
}

static void test_contact_overrules_the_network(void) {
  g_autoptr(Synthetic) truth = seen_new((Panel[]){WALL, {-1, -7, 1, -7, 1.2, OBJECT}}, 2, 1);
  mislead(truth, 1, level_for(11));
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, OBJECT), <, 0.05);
}

static void test_network_places_a_hidden_foot(void) {
  const Panel hedge = {-20, -6, 20, -6, 1.5, POPUP_LABEL_VEGETATION};
  for (int depth = 9; depth < 30; depth *= 3) {
    g_autoptr(Synthetic) truth =
        seen_new((Panel[]){hedge, {-3, -depth, 3, -depth, 5, STRUCTURE}}, 2, 1);
    g_autoptr(PopupScene) scene = synthetic_build(truth);
    g_assert_cmpfloat(synthetic_depth_error(truth, scene, STRUCTURE), <, 0.06);
  }
}

static void test_ground_undoes_the_warp(void) {
  const Panel sign = {-1, -14, 1, -14, 1, OBJECT, .base = 3};
  g_autoptr(Synthetic) truth = seen_new(&sign, 1, 0.8);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, OBJECT), <, 0.12);
}

static void test_what_hides_is_in_front(void) {
  const Panel bird = {-0.5, -8, 0.5, -8, 0.6, OBJECT, .base = 2};
  g_autoptr(Synthetic) truth = seen_new((Panel[]){WALL, bird}, 2, 1);
  mislead(truth, 1, level_for(17));
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpfloat(scene_depth_at(scene, synthetic_project(truth, 0, 2.3, -8)), <, 16.5 / 1.05);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, STRUCTURE), <, 0.03);
}

static void test_what_meets_shares_its_edge(void) {
  const Panel panels[] = {{-3, -12, 3, -12, 3, STRUCTURE},
                          {-3, -12, 3, -12, 0.5, STRUCTURE, .base = 3}};
  g_autoptr(Synthetic) truth = seen_new(panels, 2, 1);
  mislead(truth, 1, level_for(13.2));
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, STRUCTURE), <, 0.06);
}

static void test_a_chimney_stays_on_its_roof(void) {
  const Panel house = {-5, -12, 5, -12, 4, STRUCTURE};
  g_autoptr(Synthetic) truth =
      seen_new((Panel[]){house, {0, -12, 0.6, -12, 1.2, STRUCTURE, .base = 4}}, 2, 1);
  mislead(truth, 1, level_for(18));
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, STRUCTURE), <, 0.06);
}

static void test_a_tower_stays_behind_a_roof(void) {
  const Panel panels[] = {{-5, -12, 5, -12, 3, STRUCTURE}, {-3, -24, 3, -24, 11, STRUCTURE}};
  g_autoptr(Synthetic) truth = seen_new(panels, 2, 1);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, STRUCTURE), <, 0.1);
}

static void test_neighbours_keep_their_own_depths(void) {
  const Panel panels[] = {
      WALL, {-0.5, -5, 0.1, -5, 1.8, OBJECT}, {0, -6.5, 0.7, -6.5, 1.8, OBJECT}};
  g_autoptr(Synthetic) truth = seen_new(panels, 3, 1);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpint(scene_count_meshes(scene, POPUP_MESH_OBJECT), ==, 3);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, OBJECT), <, 0.04);
  /* A figure faces the camera, and is a little round. */
  double middle = scene_depth_at(scene, synthetic_project(truth, -0.2, 1, -5));
  for (int side = -1; side <= 1; side += 2) {
    double bulge =
        scene_depth_at(scene, synthetic_project(truth, -0.2 + 0.28 * side, 1, -5)) - middle;
    g_assert_true(bulge > 0.005 && bulge < 0.2);
  }
}

/* The evidence says that a car is 8 m long. */
static void test_object_is_not_drawn_out(void) {
  g_autoptr(Synthetic) truth = seen_new((Panel[]){{6, -14, 6, -22, 1.4, OBJECT}}, 1, 1);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  double near = scene_depth_at(scene, synthetic_project(truth, 6, 0.7, -14.3));
  double far = scene_depth_at(scene, synthetic_project(truth, 6, 0.7, -21.3));
  g_assert_cmpfloat_with_epsilon(far - near, 3.5, 1.5);
}

static void test_bank_slopes(void) {
  const Panel bank = {-30, -8, 30, -8, 4, POPUP_LABEL_TERRAIN, .lean = 1.5};
  g_autoptr(Synthetic) truth = seen_new(&bank, 1, 1);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, POPUP_LABEL_TERRAIN), <, 0.06);
}

static void test_roof_slopes(void) {
  const Panel house[] = {{-4, -12, 4, -12, 3, STRUCTURE}, {-4, -12, 4, -12, 3, STRUCTURE, 3, 1.2}};
  g_autoptr(Synthetic) truth = seen_new(house, 2, 1);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, STRUCTURE), <, 0.05);
}

static void test_ground_above_the_horizon_rises(void) {
  const Panel hill = {-90, -12, 90, -12, 6, POPUP_LABEL_GROUND, .lean = 3};
  g_autoptr(Synthetic) truth = synthetic_new(&hill, 1, WIDTH, HEIGHT, HORIZON, 60);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  PopupVector low = scene_position_at(scene, synthetic_project(truth, 0, 2, -18));
  PopupVector high = scene_position_at(scene, synthetic_project(truth, 0, 5, -27));
  double slope = (high.y - low.y) / (low.z - high.z);
  g_assert_true(slope > 0.15 && slope < 1);
  g_assert_cmpfloat_with_epsilon(scene_position_at(scene, (PopupPoint){0.5, 0.9}).y, 0, 1e-4);
}

static void test_cliff_above_the_sea(void) {
  const Panel panels[] = {{-30, 0, 30, -5, 0, POPUP_LABEL_GROUND},
                          {-1e3, 0, 1e3, -1e4, 0, POPUP_LABEL_GROUND, .base = -4}};
  g_autoptr(Synthetic) truth =
      synthetic_new(panels, 2, WIDTH, HEIGHT, (PopupHorizon){0.2, 0.2}, 60);
  synthetic_add_relief(truth, 1);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpfloat_with_epsilon(scene_position_at(scene, synthetic_project(truth, 0, 0, -4)).y, 0,
                                 1e-4);
  g_assert_cmpfloat_with_epsilon(scene_position_at(scene, synthetic_project(truth, 0, -4, -30)).y,
                                 -4, 0.8);
}

static void test_room(void) {
  const Panel room[] = {{-2, 0, -2, -6, 2.6, STRUCTURE},
                        {-2, -6, 2.5, -6, 2.6, STRUCTURE},
                        {2.5, -6, 2.5, 0, 2.6, STRUCTURE},
                        {-2, 0, 2.5, -6, 0, STRUCTURE, .base = 2.6},
                        {0, -4.5, 1.2, -4.5, 0.9, OBJECT}};
  g_autoptr(Synthetic) truth = synthetic_new(room, 5, WIDTH, HEIGHT, (PopupHorizon){0.5, 0.5}, 75);
  /* The network takes walls and ceiling for one piece. */
  for (gsize i = 0; i < popup_image_area(truth->panels); i++)
    truth->panels->pixels[i] = truth->labels->pixels[i] == STRUCTURE ? 1 : truth->panels->pixels[i];
  synthetic_add_relief(truth, 1);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  PopupPoint overhead = synthetic_project(truth, 0, 2.6, -3);
  g_assert_cmpint(scene_mesh_at(scene, overhead)->kind, ==, POPUP_KIND_CEILING);
  g_assert_cmpfloat_with_epsilon(scene_position_at(scene, overhead).y, 2.6, 0.1);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, STRUCTURE), <, 0.15);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, OBJECT), <, 0.05);
}

static void test_close_up_without_ground(void) {
  const Panel panels[] = {{-9, -3, 9, -3, 9, STRUCTURE}, {-0.25, -1.2, 0.25, -1.2, 1.8, OBJECT}};
  g_autoptr(Synthetic) truth = seen_new(panels, 2, 1);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpint(scene_count_meshes(scene, POPUP_MESH_GROUND), ==, 0);
  double ratio =
      scene_depth_at(scene, (PopupPoint){0.1, 0.6}) / scene_depth_at(scene, (PopupPoint){0.5, 0.6});
  g_assert_cmpfloat_with_epsilon(ratio, 2.5, 0.25);
}

static void test_confidence_follows_agreement_and_edits(void) {
  g_autoptr(Synthetic) truth = seen_new((Panel[]){WALL, {-1, -7, 1, -7, 1.2, OBJECT}}, 2, 1);
  double agreeing = popup_scene_judge(&truth->input);
  mislead(truth, 0, level_for(3));
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpfloat(scene->confidence, <, agreeing - 0.02);

  g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(PopupPieceEdit));
  truth->input.edits.pieces = g_array_append_vals(edits, &(PopupPieceEdit){{0.5, 0.3}, 16, NAN}, 1);
  g_assert_cmpfloat(popup_scene_judge(&truth->input), >, scene->confidence * 1.05);
}

static double judge_with_sign_at(double distance) {
  double size = distance / 6;
  const Panel sign = {-size, -distance, size, -distance, size, OBJECT, .base = 1.6};
  g_autoptr(Synthetic) truth = seen_new((Panel[]){WALL, sign}, 2, 1);
  return popup_scene_judge(&truth->input);
}

static void test_confidence_falls_with_steps_in_depth(void) {
  g_assert_cmpfloat(judge_with_sign_at(5), <, judge_with_sign_at(13) - 0.02);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/terms/contact", test_contact_overrules_the_network);
  g_test_add_func("/terms/depth/hidden-foot", test_network_places_a_hidden_foot);
  g_test_add_func("/terms/depth/warp", test_ground_undoes_the_warp);
  g_test_add_func("/terms/depth/close-up", test_close_up_without_ground);
  g_test_add_func("/terms/joints/hiding", test_what_hides_is_in_front);
  g_test_add_func("/terms/joints/meeting", test_what_meets_shares_its_edge);
  g_test_add_func("/terms/a-chimney-stays-on-its-roof", test_a_chimney_stays_on_its_roof);
  g_test_add_func("/terms/a-tower-stays-behind-a-roof", test_a_tower_stays_behind_a_roof);
  g_test_add_func("/terms/direction/figures", test_neighbours_keep_their_own_depths);
  g_test_add_func("/terms/direction/length", test_object_is_not_drawn_out);
  g_test_add_func("/terms/direction/bank", test_bank_slopes);
  g_test_add_func("/terms/direction/roof", test_roof_slopes);
  g_test_add_func("/terms/levels/hill", test_ground_above_the_horizon_rises);
  g_test_add_func("/terms/levels/cliff", test_cliff_above_the_sea);
  g_test_add_func("/terms/levels/room", test_room);
  g_test_add_func("/terms/confidence/steps", test_confidence_falls_with_steps_in_depth);
  g_test_add_func("/terms/confidence/agreement", test_confidence_follows_agreement_and_edits);
  return g_test_run();
}
