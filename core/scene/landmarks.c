#include "scene/landmarks.h"

#include "base/quantile.h"

#define SAMPLES_A_SIDE 32

/* The shares of the samples that are nearer than the subject, and than the near depth. */
#define SUBJECT_SHARE 0.5
#define NEAR_SHARE 0.08

static void add_to_photo(GArray *polyline, const PopupLevel *level, PopupPoint levelled) {
  PopupPoint point = popup_level_to_photo(level, levelled);
  g_array_append_val(polyline, point);
}

static void add_fold(PopupScene *scene, const PopupLevel *level, const GArray *foot) {
  GArray *fold = popup_polyline_new();
  for (guint i = 0; i < foot->len; i++)
    add_to_photo(fold, level, popup_polyline_points(foot)[i]);
  g_ptr_array_add(scene->folds, fold);
}

static gboolean is_on_far_line(const PopupLayout *layout, int wall) {
  const GArray *foot = layout->surfaces[wall].foot;
  for (guint i = 0; i < foot->len; i++)
    if (popup_polyline_points(foot)[i].y > layout->level.far_line + 1)
      return FALSE;
  return TRUE;
}

/* Objects catch the eye most and the ground least, and the middle more than the edges. */
static int attention(const PopupLayout *layout, int surface, PopupPoint fractions) {
  if (surface == POPUP_NO_SURFACE || surface == POPUP_SKY)
    return 0;
  gboolean central = fabs(fractions.x - 0.5) < 0.3 && fabs(fractions.y - 0.5) < 0.35;
  gboolean is_object = layout->surfaces[surface].kind == POPUP_LABEL_OBJECT;
  return (surface == POPUP_GROUND ? 2 : is_object ? 12 : 3) * (central ? 2 : 1);
}

static void set_depths(PopupScene *scene, const PopupLayout *layout) {
  const PopupLevel *level = &layout->level;
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));
  for (int row = 0; row < SAMPLES_A_SIDE; row++)
    for (int column = 0; column < SAMPLES_A_SIDE; column++) {
      PopupPoint fractions = {(column + 0.5) / SAMPLES_A_SIDE, (row + 0.5) / SAMPLES_A_SIDE};
      int x = (int)(fractions.x * level->width), y = (int)(fractions.y * level->height);
      int surface = *popup_image_at(layout->owners, x, y);
      for (int i = attention(layout, surface, fractions); i > 0; i--) {
        double nearness = popup_layout_nearness(layout, surface, popup_pixel_centre(x, y));
        g_array_append_val(samples, nearness);
      }
    }
  if (samples->len == 0)
    g_array_append_val(samples, level->far_line);
  double unit = level->scale * level->camera.position.y;
  scene->subject_depth = unit / popup_quantile(samples, 1 - SUBJECT_SHARE);
  scene->near_depth = unit / popup_quantile(samples, 1 - NEAR_SHARE);
}

void popup_landmarks_set(PopupScene *scene, const PopupLayout *layout, const PopupCensus *census) {
  for (int s = POPUP_FIRST_REGION; s < layout->count; s++)
    if (census->profiles[s].area && !is_on_far_line(layout, s))
      add_fold(scene, &layout->level, layout->surfaces[s].foot);
  for (guint i = 0; i < layout->cuts->len; i++)
    g_ptr_array_add(scene->cuts, g_array_ref(layout->cuts->pdata[i]));
  set_depths(scene, layout);
}
