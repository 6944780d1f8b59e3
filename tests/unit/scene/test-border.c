/* A border around the photo shows from the photo's camera, and from nowhere else. */
#include "output/render.h"
#include "output/view.h"
#include "synthetic.h"

#define WIDTH 480
#define HEIGHT 360
#define BORDER 8

static Synthetic *house_new(void) {
  const Panel wall = {-30, -19, 3, -14, 5, POPUP_LABEL_STRUCTURE};
  return synthetic_new(&wall, 1, WIDTH, HEIGHT, (PopupHorizon){0.45, 0.48}, 60);
}

/* On all sides but the right. */
static Synthetic *bordered_house_new(guint8 grey) {
  Synthetic *house = house_new();
  for (int y = 0; y < HEIGHT; y++)
    memset(popup_image_at(house->photo, 0, y), grey,
           (gsize)3 * (y < BORDER || y >= HEIGHT - BORDER ? WIDTH : BORDER));
  return house;
}

static int count_pixels(const PopupScene *scene, PopupView view, guint8 grey) {
  PopupCamera camera = popup_view_get_camera(&view, scene, 0);
  g_autoptr(PopupImage) seen = popup_render(scene, &camera, WIDTH, HEIGHT, POPUP_RENDER_FAST);
  int count = 0;
  for (const guint8 *pixel = seen->pixels; pixel < seen->pixels + popup_image_bytes(seen);
       pixel += 4)
    count += pixel[3] && popup_colour_change(pixel, (guint8[]){grey, grey, grey}) < 20;
  return count;
}

static void test_only_the_photos_camera_sees_it(gconstpointer data) {
  guint8 grey = GPOINTER_TO_INT(data);
  g_autoptr(Synthetic) house = bordered_house_new(grey);
  g_autoptr(PopupScene) scene = synthetic_build(house);
  g_assert_cmpint(count_pixels(scene, (PopupView){0}, grey), ==,
                  WIDTH * HEIGHT - (WIDTH - BORDER) * (HEIGHT - 2 * BORDER));
  const PopupView views[] = {{.yaw = -15}, {.yaw = 15}, {.pitch = 10}};
  for (gsize i = 0; i < G_N_ELEMENTS(views); i++)
    g_assert_cmpint(count_pixels(scene, views[i], grey), ==, 0);
  const PopupMesh *frame = scene->meshes->pdata[scene->meshes->len - 1];
  g_autofree char *name =
      g_strdup_printf("object-%d", scene_count_meshes(scene, POPUP_MESH_OBJECT) + 1);
  g_assert_cmpstr(frame->name, ==, name);
}

static void test_it_can_be_dropped(void) {
  g_autoptr(Synthetic) house = bordered_house_new(255);
  house->input.drop_border = TRUE;
  g_autoptr(PopupScene) scene = synthetic_build(house);
  g_assert_cmpint(count_pixels(scene, (PopupView){0}, 255), ==, 0);
}

static void test_a_white_sky_is_no_border(void) {
  g_autoptr(Synthetic) house = house_new();
  for (gsize i = 0; i < popup_image_area(house->photo); i++)
    if (house->labels->pixels[i] == POPUP_LABEL_SKY)
      memset(house->photo->pixels + 3 * i, 255, 3);
  g_autoptr(PopupScene) scene = synthetic_build(house);
  g_assert_cmpint(scene_count_meshes(scene, POPUP_MESH_BORDER), ==, 0);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/border/white", GINT_TO_POINTER(255), test_only_the_photos_camera_sees_it);
  g_test_add_data_func("/border/black", GINT_TO_POINTER(0), test_only_the_photos_camera_sees_it);
  g_test_add_func("/border/dropped", test_it_can_be_dropped);
  g_test_add_func("/border/white-sky", test_a_white_sky_is_no_border);
  return g_test_run();
}
