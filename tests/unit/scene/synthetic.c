#include "synthetic.h"

#include "output/render.h"

/* The depth at which `ray` meets `panel`, or infinity. */
static double hit(const Panel *panel, PopupVector eye, PopupVector ray) {
  double dx = panel->x2 - panel->x1, dz = panel->z2 - panel->z1;
  double ox = panel->x1 - eye.x, oz = panel->z1 - eye.z, cross = ray.x * dz - ray.z * dx;
  double depth = (ox * dz - oz * dx) / cross, along = (ox * ray.z - oz * ray.x) / cross;
  gboolean meets = depth > 0 && along >= 0 && along <= 1 && eye.y + depth * ray.y <= panel->height;
  return meets ? depth : INFINITY;
}

static void paint(guint8 *pixel, PopupLabel label, PopupVector place) {
  int shade = (int)(25 * sin(label == POPUP_LABEL_GROUND ? 3 * place.x : 7 * place.y));
  pixel[0] = label == POPUP_LABEL_OBJECT ? 220 : label == POPUP_LABEL_GROUND ? 40 : 110 + shade;
  pixel[1] = label == POPUP_LABEL_OBJECT ? 30 : 110 + shade;
  pixel[2] = label == POPUP_LABEL_SKY ? 240 : label == POPUP_LABEL_GROUND ? 40 : 110 + shade;
}

Synthetic *synthetic_new(const Panel *panels, int count, int width, int height,
                         PopupHorizon horizon, double field_of_view) {
  Synthetic *made = g_new0(Synthetic, 1);
  made->camera = popup_camera_from_horizon((double)width / height, horizon, field_of_view,
                                           POPUP_DEFAULT_CAMERA_HEIGHT);
  made->photo = popup_image_new(width, height, 3);
  made->labels = popup_image_new(width, height, 1);
  made->depths = g_new0(float, popup_image_area(made->photo));
  PopupVector eye = made->camera.position;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      PopupVector ray =
          popup_camera_ray(&made->camera, (PopupPoint){(x + 0.5) / width, (y + 0.5) / height});
      double depth = ray.y < 0 ? -eye.y / ray.y : INFINITY;
      PopupLabel label = ray.y < 0 ? POPUP_LABEL_GROUND : POPUP_LABEL_SKY;
      for (int i = 0; i < count; i++)
        if (hit(&panels[i], eye, ray) < depth) {
          depth = hit(&panels[i], eye, ray);
          label = panels[i].label;
        }
      depth = isinf(depth) ? 0 : depth;
      made->depths[y * width + x] = (float)depth;
      *popup_image_at(made->labels, x, y) = label;
      paint(popup_image_at(made->photo, x, y), label, popup_vector_scale(ray, fmin(depth, 100)));
    }
  made->input = popup_scene_input_default(
      made->photo, made->labels,
      (PopupPerspective){.horizon = horizon, .field_of_view = field_of_view});
  return made;
}

void synthetic_free(Synthetic *synthetic) {
  popup_image_unref(synthetic->photo);
  popup_image_unref(synthetic->labels);
  g_free(synthetic->depths);
  g_free(synthetic);
}

PopupScene *synthetic_build(const Synthetic *synthetic) {
  g_autoptr(GError) error = NULL;
  PopupScene *scene = popup_scene_build(&synthetic->input, NULL, &error);
  g_assert_no_error(error);
  return scene;
}

static gboolean is_inside(const Synthetic *synthetic, int x, int y) {
  const int width = synthetic->photo->width;
  const float *depth = synthetic->depths + (gsize)y * width + x;
  for (int dy = -2; dy <= 2; dy += 2)
    for (int dx = -2; dx <= 2; dx += 2)
      if (fabsf(depth[dy * width + dx] - *depth) > 0.1f * *depth ||
          *popup_image_at(synthetic->labels, x + dx, y + dy) !=
              *popup_image_at(synthetic->labels, x, y))
        return FALSE;
  return TRUE;
}

double synthetic_depth_error(const Synthetic *synthetic, const PopupScene *scene,
                             PopupLabel label) {
  int width = synthetic->photo->width, height = synthetic->photo->height, measured = 0;
  g_autofree float *inverse = popup_render_inverse_depth(scene, &scene->camera, width, height);
  double worst = 0;
  for (int y = 2; y < height - 2; y++)
    for (int x = 2; x < width - 2; x++) {
      double truth = synthetic->depths[y * width + x];
      if (*popup_image_at(synthetic->labels, x, y) == label && truth < 40 &&
          is_inside(synthetic, x, y)) {
        worst = fmax(worst, fabs(1 / (inverse[y * width + x] * truth) - 1));
        measured++;
      }
    }
  g_assert_cmpint(measured, >, 100);
  return worst;
}

int scene_count_meshes(const PopupScene *scene, PopupMeshRole role) {
  int count = 0;
  for (guint i = 0; i < scene->meshes->len; i++)
    count += ((const PopupMesh *)scene->meshes->pdata[i])->role == role;
  return count;
}
