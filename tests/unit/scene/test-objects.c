/* Things stand apart on their own feet, and nothing shows a hole or a ghost behind them. */
#include "output/render.h"
#include "output/view.h"
#include "synthetic.h"

constexpr int WIDTH = 480;
constexpr int HEIGHT = 360;

static const PopupHorizon HORIZON = {0.45, 0.48};
static const Panel WALL = {-30, -19, 30, -14, 5, POPUP_LABEL_STRUCTURE};
static const Panel PERSON = {-0.3, -7, 0.3, -7, 2.2, POPUP_LABEL_OBJECT};

static const PopupMesh *nearest_object(const PopupScene *scene) {
  const PopupMesh *nearest = NULL;
  for (guint i = 0; i < scene->meshes->len; i++) {
    const PopupMesh *mesh = scene->meshes->pdata[i];
    if (mesh->role == POPUP_MESH_OBJECT && (!nearest || mesh->origin.z > nearest->origin.z))
      nearest = mesh;
  }
  g_assert_nonnull(nearest);
  return nearest;
}

static void test_object_stands_on_its_own_foot(void) {
  g_autoptr(Synthetic) truth =
      synthetic_new((Panel[]){WALL, PERSON}, 2, WIDTH, HEIGHT, HORIZON, 60);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpint(scene_count_meshes(scene, POPUP_MESH_OBJECT), ==, 2);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, POPUP_LABEL_OBJECT), <, 0.03);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, POPUP_LABEL_STRUCTURE), <, 0.02);
  g_assert_cmpfloat_with_epsilon(nearest_object(scene)->origin.x, 0, 0.1);
  g_assert_cmpfloat_with_epsilon(nearest_object(scene)->origin.z, -7, 0.2);
}

static void test_nothing_is_left_behind_an_object(void) {
  const Panel pole = {-0.3, -7, 0.3, -7, 9, POPUP_LABEL_OBJECT};
  g_autoptr(Synthetic) truth = synthetic_new((Panel[]){WALL, pole}, 2, WIDTH, HEIGHT, HORIZON, 60);
  g_autoptr(Synthetic) without = synthetic_new(&WALL, 1, WIDTH, HEIGHT, HORIZON, 60);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpint(scene_count_meshes(scene, POPUP_MESH_OBJECT), ==, 2);
  g_ptr_array_remove(scene->meshes, (gpointer)nearest_object(scene));
  g_autoptr(PopupImage) seen =
      popup_render(scene, &scene->camera, WIDTH, HEIGHT, POPUP_RENDER_FAST);

  /* The wall's stripes are 16 levels from their mean on average, so a smooth fill would fail. */
  double wall_error = 0, wall_pixels = 0;
  for (gsize i = 0; i < popup_image_area(seen); i++) {
    g_assert_cmpint(seen->pixels[4 * i + 3], ==, 255);
    g_assert_cmpint(seen->pixels[4 * i], <, 170);
    if (truth->labels->pixels[i] == POPUP_LABEL_OBJECT &&
        without->labels->pixels[i] == POPUP_LABEL_STRUCTURE) {
      wall_error += abs(seen->pixels[4 * i + 1] - without->photo->pixels[3 * i + 1]);
      wall_pixels++;
    }
  }
  g_assert_cmpfloat(wall_error / wall_pixels, <, 8);
}

static void test_furniture_goes_on_behind_what_is_before_it(void) {
  const Panel room[] = {{-30, -6, 30, -6, 20, POPUP_LABEL_STRUCTURE},
                        {-1, -4.5, 1, -4.5, 1.8, POPUP_LABEL_OBJECT},
                        {-0.3, -3.8, 0.3, -3.8, 0.6, POPUP_LABEL_OBJECT, .base = 0.7}};
  g_autoptr(Synthetic) truth = synthetic_new(room, 3, WIDTH, HEIGHT, HORIZON, 60);
  synthetic_add_relief(truth, 1);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_ptr_array_remove(scene->meshes, (gpointer)nearest_object(scene));
  g_assert_cmpfloat(scene_depth_at(scene, synthetic_project(truth, 0, 1, -3.8)), <, 5);
}

static void test_wood_beyond_the_frame_stands_on_the_ground(void) {
  const Panel crowns = {-40, -20, 40, -20, 6, POPUP_LABEL_VEGETATION, .base = 3};
  g_autoptr(Synthetic) truth = synthetic_new(&crowns, 1, WIDTH, HEIGHT, HORIZON, 60);
  synthetic_add_relief(truth, 1);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  PopupCamera wider = scene->camera;
  wider.half_width *= 1.4;
  g_autofree float *inverse = popup_render_inverse_depth(scene, &wider, WIDTH, HEIGHT);
  const int row = (int)(synthetic_project(truth, -14, 2.3, -20).y * HEIGHT);
  g_assert_cmpfloat(inverse[row * WIDTH + WIDTH / 2], ==, 0);
  g_assert_cmpfloat_with_epsilon(1 / inverse[row * WIDTH + WIDTH / 20], 20, 5);
}

static double share_covered(const PopupScene *scene, PopupView view) {
  PopupCamera camera = popup_view_get_camera(&view, scene, 0);
  g_autoptr(PopupImage) seen = popup_render(scene, &camera, WIDTH, HEIGHT, POPUP_RENDER_FAST);
  double covered = 0;
  for (gsize i = 0; i < popup_image_area(seen); i++)
    covered += seen->pixels[4 * i + 3] > 0;
  return covered / (WIDTH * HEIGHT);
}

static void test_moved_camera_sees_no_hole(void) {
  g_autoptr(Synthetic) truth =
      synthetic_new((Panel[]){WALL, PERSON}, 2, WIDTH, HEIGHT, HORIZON, 60);
  g_autoptr(PopupScene) filled = synthetic_build(truth);
  truth->input.sky = truth->input.fill = FALSE;
  g_autoptr(PopupScene) cut_out = synthetic_build(truth);
  g_assert_cmpint(scene_count_meshes(cut_out, POPUP_MESH_SKY), ==, 0);
  const PopupView views[] = {{.yaw = -15}, {.yaw = 15}, {.pitch = 10}};
  for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
    g_assert_cmpfloat(share_covered(filled, views[i]), >, 0.998);
    g_assert_cmpfloat(share_covered(cut_out, views[i]), <, 0.9);
  }
}

static void test_crown_stays_with_its_trunk(void) {
  const Panel tree = {-2, -9, 2, -9, 5, POPUP_LABEL_VEGETATION};
  g_autoptr(Synthetic) truth = synthetic_new(&tree, 1, WIDTH, HEIGHT, HORIZON, 60);
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++) {
      PopupVector ray =
          popup_camera_ray(&truth->camera, (PopupPoint){(x + 0.5) / WIDTH, (y + 0.5) / HEIGHT});
      if (fabs(9 * ray.x / ray.z) > 0.2 && 9 * ray.y < -0.3)
        *popup_image_at(truth->labels, x, y) = POPUP_LABEL_GROUND;
    }
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_assert_cmpfloat(synthetic_depth_error(truth, scene, POPUP_LABEL_VEGETATION), <, 0.05);
}

static void test_subject_cut_off_by_the_frame_stands_upright(void) {
  const Panel close_up = {-0.3, -2, 0.3, -2, 1.8, POPUP_LABEL_OBJECT};
  g_autoptr(Synthetic) truth =
      synthetic_new((Panel[]){WALL, close_up}, 2, WIDTH, HEIGHT, HORIZON, 60);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_autofree float *inverse = popup_render_inverse_depth(scene, &scene->camera, WIDTH, HEIGHT);
  float head = inverse[HEIGHT / 2 * WIDTH + WIDTH / 2],
        waist = inverse[(HEIGHT - 2) * WIDTH + WIDTH / 2];
  g_assert_cmpfloat_with_epsilon(head / waist, 1, 0.03);
  g_assert_cmpfloat(1 / head, <, 4);
}

static void test_bush_goes_on_below_the_frame(void) {
  const Panel bush = {-2, -2.5, 0.5, -2.5, 1.2, POPUP_LABEL_VEGETATION};
  g_autoptr(Synthetic) truth = synthetic_new((Panel[]){WALL, bush}, 2, WIDTH, HEIGHT, HORIZON, 60);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  PopupCamera wider = scene->camera;
  wider.half_height *= 1.2;
  g_autofree float *inverse = popup_render_inverse_depth(scene, &wider, WIDTH, HEIGHT);
  const int within_frame = HEIGHT * 8 / 10 * WIDTH + 20,
            below_frame = HEIGHT * 96 / 100 * WIDTH + 20;
  g_assert_cmpfloat_with_epsilon(inverse[below_frame] / inverse[within_frame], 1, 0.03);
}

static void test_wall_with_hidden_foot_faces_its_vanishing_point(void) {
  const Panel wall = {-9, -12, 14, -26, 9, POPUP_LABEL_STRUCTURE};
  const Panel hedge = {-20, -8, 20, -8, 1.3, POPUP_LABEL_VEGETATION};
  g_autoptr(Synthetic) truth = synthetic_new((Panel[]){wall, hedge}, 2, WIDTH, HEIGHT, HORIZON, 60);
  PopupPoint vanishing = popup_camera_project(&truth->camera, (PopupVector){23e6, 0, -14e6});
  truth->input.perspective.vanishing_points[0] = (PopupVector){vanishing.x, vanishing.y, 1};
  truth->input.perspective.vanishing_point_count = 1;
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_autofree float *inverse = popup_render_inverse_depth(scene, &scene->camera, WIDTH, HEIGHT);
  const int left = HEIGHT / 3 * WIDTH + WIDTH / 8, right = left + WIDTH * 3 / 4;
  g_assert_cmpfloat_with_epsilon(inverse[left] / inverse[right],
                                 truth->depths[right] / truth->depths[left], 0.05);
  g_assert_cmpfloat(1 / inverse[left], >, 8);
}

static void test_hills_are_a_far_backdrop(void) {
  const Panel hills = {-900, -700, 900, -700, 90, POPUP_LABEL_TERRAIN};
  g_autoptr(Synthetic) truth = synthetic_new(&hills, 1, WIDTH, HEIGHT, HORIZON, 60);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  double depth = scene_depth_at(scene, synthetic_project(truth, 0, 50, -700));
  g_assert_true(depth > 75 && depth < 200);
}

static void test_loose_tip_stays_with_its_tower(void) {
  const Panel tower = {-1, -12, 1, -12, 5, POPUP_LABEL_STRUCTURE};
  g_autoptr(Synthetic) truth = synthetic_new(&tower, 1, WIDTH, HEIGHT, HORIZON, 60);
  PopupPoint top = popup_camera_project(&truth->camera, (PopupVector){0, 5, -12});
  int x = (int)(top.x * WIDTH), y = (int)(top.y * HEIGHT) - 12;
  for (int row = y - 3; row <= y + 3; row++)
    memset(popup_image_at(truth->labels, x - 3, row), POPUP_LABEL_STRUCTURE, 7);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_autofree float *inverse = popup_render_inverse_depth(scene, &scene->camera, WIDTH, HEIGHT);
  g_assert_cmpfloat_with_epsilon(inverse[y * WIDTH + x] * 12, 1, 0.05);
}

/* Parked cars hide most of the houses' feet on one side and of a hedge's on the other. */
static Synthetic *street_new(void) {
  g_autoptr(GArray) panels = g_array_new(FALSE, FALSE, sizeof(Panel));
  const Panel sides[] = {{8, -3, 8, -70, 9, POPUP_LABEL_STRUCTURE},
                         {-9, -3, -9, -70, 5, POPUP_LABEL_VEGETATION},
                         {-9, -70, 8, -70, 9, POPUP_LABEL_STRUCTURE}};
  g_array_append_vals(panels, sides, G_N_ELEMENTS(sides));
  for (int car = 0; car < 10; car++) {
    double x = car % 2 ? -4.5 : 2.5, outer = x + copysign(1.7, x), z = -5 - 3.1 * car;
    const Panel body[] = {{x, z, outer, z, 1.45, POPUP_LABEL_OBJECT},
                          {x, z, x, z - 4.2, 1.45, POPUP_LABEL_OBJECT}};
    g_array_append_vals(panels, body, 2);
  }
  Synthetic *street = synthetic_new(&g_array_index(panels, Panel, 0), (int)panels->len, 900, 400,
                                    (PopupHorizon){0.45, 0.45}, 75);
  street->input.perspective.vanishing_points[0] = (PopupVector){0.5, 0.45, 1};
  street->input.perspective.vanishing_point_count = 1;
  return street;
}

static void test_street_recedes(void) {
  g_autoptr(Synthetic) truth = street_new();
  synthetic_add_relief(truth, 0.8);
  g_autoptr(PopupScene) scene = synthetic_build(truth);
  g_autofree float *inverse =
      popup_render_inverse_depth(scene, &scene->camera, truth->photo->width, truth->photo->height);
  double all[POPUP_LABEL_COUNT] = {}, close[POPUP_LABEL_COUNT] = {};
  for (gsize i = 0; i < popup_image_area(truth->photo); i++) {
    all[truth->labels->pixels[i]]++;
    close[truth->labels->pixels[i]] += fabsf(logf(inverse[i] * truth->depths[i])) < logf(1.25f);
  }
  const PopupLabel kinds[] = {POPUP_LABEL_OBJECT, POPUP_LABEL_STRUCTURE, POPUP_LABEL_VEGETATION};
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
    g_test_message("label %d: %.1f%%", kinds[i], 100 * close[kinds[i]] / all[kinds[i]]);
  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
    g_assert_cmpfloat(close[kinds[i]] / all[kinds[i]], >, 0.8);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/objects/own-foot", test_object_stands_on_its_own_foot);
  g_test_add_func("/objects/no-ghost", test_nothing_is_left_behind_an_object);
  g_test_add_func("/objects/furniture", test_furniture_goes_on_behind_what_is_before_it);
  g_test_add_func("/objects/wood-beyond", test_wood_beyond_the_frame_stands_on_the_ground);
  g_test_add_func("/objects/no-hole", test_moved_camera_sees_no_hole);
  g_test_add_func("/objects/crown", test_crown_stays_with_its_trunk);
  g_test_add_func("/objects/cut-off", test_subject_cut_off_by_the_frame_stands_upright);
  g_test_add_func("/objects/below-frame", test_bush_goes_on_below_the_frame);
  g_test_add_func("/objects/hidden-foot", test_wall_with_hidden_foot_faces_its_vanishing_point);
  g_test_add_func("/objects/hills", test_hills_are_a_far_backdrop);
  g_test_add_func("/objects/loose-tip", test_loose_tip_stays_with_its_tower);
  g_test_add_func("/objects/street", test_street_recedes);
  return g_test_run();
}
