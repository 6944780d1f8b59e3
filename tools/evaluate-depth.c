/* popup-evaluate-depth: compares models' depths with a laser's. */
#include <png.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/quantile.h"
#include "command.h"
#include "image/image-file.h"
#include "label/labelling.h"
#include "output/render.h"
#include "scene/build.h"

#define UNITS_A_METRE 256.0
#define MAX_DEPTH 80.0 /* metres */
#define MAX_RATIO 1.25

typedef struct {
  PopupLabeller *labeller;
  double field_of_view, camera_height, horizon;
} Settings;

typedef struct {
  int points, right;
} Score;

/* gdk-pixbuf would keep only 8 of the 16 bits. */
static guint16 *load_depths(const char *path, const PopupImage *photo, GError **error) {
  png_image png = {.version = PNG_IMAGE_VERSION};
  g_autofree guint16 *depths = g_new0(guint16, popup_image_area(photo));
  gboolean fits = png_image_begin_read_from_file(&png, path) && (int)png.width == photo->width &&
                  (int)png.height == photo->height;
  png.format = PNG_FORMAT_LINEAR_Y;
  if (fits && png_image_finish_read(&png, NULL, depths, 0, NULL))
    return g_steal_pointer(&depths);
  png_image_free(&png);
  g_set_error(error, POPUP_ERROR, POPUP_ERROR_DAMAGED, "%s is no PNG of its photo's size", path);
  return NULL;
}

static PopupScene *build_scene(const Settings *settings, const PopupImage *photo, GError **error) {
  g_autoptr(PopupAnalysis) analysis =
      popup_analyse(settings->labeller, photo, settings->field_of_view, 0, NULL, error);
  if (!analysis)
    return NULL;
  g_autoptr(PopupImage) labels = popup_label_photo(photo, analysis, NULL, TRUE, NULL, NULL);
  PopupSceneInput input = popup_scene_input_default(photo, labels, analysis->perspective);
  input.camera_height = settings->camera_height;
  if (!isnan(settings->horizon))
    input.perspective.horizon = (PopupHorizon){settings->horizon, settings->horizon};
  return popup_scene_build(&input, NULL, error);
}

/* The scale is the median ratio of the two depths. */
static Score compare(const guint16 *depths, const float *inverse, gsize count) {
  g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
  for (gsize i = 0; i < count; i++)
    if (depths[i] && depths[i] < MAX_DEPTH * UNITS_A_METRE) {
      double ratio = depths[i] / UNITS_A_METRE * fmax(inverse[i], 1 / MAX_DEPTH);
      g_array_append_val(ratios, ratio);
    }
  Score score = {(int)ratios->len, 0};
  double scale = ratios->len ? popup_quantile(ratios, 0.5) : 1;
  for (gsize i = 0; i < count; i++)
    if (depths[i] && depths[i] < MAX_DEPTH * UNITS_A_METRE) {
      double ratio = fmin(scale / inverse[i], MAX_DEPTH) / (depths[i] / UNITS_A_METRE);
      score.right += fmax(ratio, 1 / ratio) < MAX_RATIO;
    }
  return score;
}

static gboolean score_photo(const Settings *settings, const char *path, Score *score,
                            GError **error) {
  g_autoptr(PopupImage) photo = popup_image_load(path, error);
  if (!photo)
    return FALSE;
  g_autofree char *stem = g_strndup(path, strrchr(path, '.') ? strrchr(path, '.') - path : 0);
  g_autofree char *depth_path = g_strconcat(stem, ".png", NULL);
  g_autofree guint16 *depths = load_depths(depth_path, photo, error);
  g_autoptr(PopupScene) scene = depths ? build_scene(settings, photo, error) : NULL;
  if (!scene)
    return FALSE;
  g_autofree float *inverse =
      popup_render_inverse_depth(scene, &scene->camera, photo->width, photo->height);
  *score = compare(depths, inverse, popup_image_area(photo));
  return TRUE;
}

int main(int argc, char **argv) {
  Settings settings = {.camera_height = POPUP_DEFAULT_CAMERA_HEIGHT, .horizon = NAN};
  g_autofree char *method = NULL;
  g_auto(GStrv) paths = NULL;
  const GOptionEntry options[] = {
      {"method", 0, 0, G_OPTION_ARG_STRING, &method, "The method (default: auto)", "NAME"},
      {"field-of-view", 0, 0, G_OPTION_ARG_DOUBLE, &settings.field_of_view, "Across", "DEGREES"},
      {"camera-height", 0, 0, G_OPTION_ARG_DOUBLE, &settings.camera_height, "Height", "METRES"},
      {"horizon", 0, 0, G_OPTION_ARG_DOUBLE, &settings.horizon, "From the top", "FRACTION"},
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &paths, NULL, NULL},
      G_OPTION_ENTRY_NULL,
  };
  if (!popup_command_parse("PHOTO...",
                           "Prints the share of laser points nearer than 80 m that are within a "
                           "factor of 1.25 of the model.\nEach photo's depths are in a 16-bit PNG "
                           "of the same stem, in 256ths of a metre; 0 is unmeasured.",
                           options, 0, &argc, &argv))
    return EXIT_FAILURE;
  g_autoptr(GError) error = NULL;
  g_autoptr(PopupLabeller) labeller = popup_labeller_new(method ? method : "auto", NULL, &error);
  settings.labeller = labeller;
  Score total = {0}, score;
  for (char **path = paths; !error && path && *path; path++)
    if (score_photo(&settings, *path, &score, &error)) {
      g_autofree char *name = g_filename_display_basename(*path);
      g_print("%-24s %5.1f%%\n", name, 100.0 * score.right / MAX(score.points, 1));
      total = (Score){total.points + score.points, total.right + score.right};
    }
  if (error)
    return popup_command_fail(error);
  g_print("%-24s %5.1f%% of %d points\n", "all", 100.0 * total.right / MAX(total.points, 1),
          total.points);
  return EXIT_SUCCESS;
}
