#include "scene/landmarks.h"

#include "base/quantile.h"

#define OUTLINE_TOLERANCE 0.004 /* diagonals */
#define SAMPLES_A_SIDE 32

/* The shares of the samples that are nearer than the subject, and than the near depth. */
#define SUBJECT_SHARE 0.5
#define NEAR_SHARE 0.08

static void add_polyline(GPtrArray *polylines, const PopupLevel *level, const GArray *levelled) {
  GArray *polyline = g_array_copy((GArray *)levelled);
  PopupPoint *points = popup_polyline_points(polyline);
  for (guint i = 0; i < polyline->len; i++)
    points[i] = popup_level_to_photo(level, points[i]);
  g_ptr_array_add(polylines, polyline);
}

static void add_outline(PopupScene *scene, const PopupLevel *level, const GArray *foot,
                        const PopupProfile *profile) {
  g_autoptr(GArray) outline = popup_polyline_new();
  g_array_append_vals(outline, popup_polyline_points(foot), 1);
  for (int x = profile->first; x <= profile->last; x++)
    if (isfinite(profile->columns[x].top))
      popup_polyline_add(outline, x + 0.5, profile->columns[x].top);
  g_array_append_vals(outline, popup_polyline_last(foot), 1);
  popup_polyline_simplify(outline, OUTLINE_TOLERANCE * level->diagonal);
  add_polyline(scene->outlines, level, outline);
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
    if (census->profiles[s].area) {
      add_outline(scene, &layout->level, layout->surfaces[s].foot, &census->profiles[s]);
      if (!is_on_far_line(layout, s))
        add_polyline(scene->folds, &layout->level, layout->surfaces[s].foot);
    }
  for (guint i = 0; i < layout->cuts->len; i++)
    g_ptr_array_add(scene->cuts, g_array_ref(layout->cuts->pdata[i]));
  set_depths(scene, layout);
}
