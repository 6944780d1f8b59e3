#include "scene/buildable.h"

#include "base/quantile.h"
#include "image/morphology.h"
#include "scene/layout.h"

/* Things on the far line are at most this many camera heights tall, and for that it may move down
 * by this factor. */
#define MAX_FAR_HEIGHT 8
#define NEAREST_FAR_LINE 2.4

/* How often the rows may cross an outline; each crossing costs about two triangles. */
#define MAX_SKY_CROSSINGS 6000
#define MAX_GROUND_CROSSINGS 3500
#define MAX_GAP_RADIUS 8

/* Tall things whose feet are on the horizon are seldom as far as that says: they stand on a rise.
 * Bringing the far line nearer spares the ground before them from being stretched. */
double popup_buildable_far_line(const PopupImage *labels, const PopupLevel *level) {
  g_autoptr(GArray) feet = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GArray) heights = g_array_new(FALSE, FALSE, sizeof(double));
  for (int x = 0; x < labels->width; x += 8) {
    int height = 0, bottom = 0;
    for (int y = 0; y < labels->height; y++) {
      PopupLabel label = *popup_image_at(labels, x, y);
      if (popup_label_class(label) == POPUP_LABEL_VERTICAL) {
        height++;
        bottom = y;
      }
    }
    double foot = popup_level_from_grid(level, popup_pixel_centre(x, bottom)).y, tall = height;
    if (height) {
      g_array_append_val(feet, foot);
      g_array_append_val(heights, tall);
    }
  }
  if (feet->len == 0)
    return level->far_line;
  double nearest =
      fmin(popup_quantile(heights, 0.7) / MAX_FAR_HEIGHT, NEAREST_FAR_LINE * level->far_line);
  return popup_quantile(feet, 0.6) < nearest ? fmax(nearest, level->far_line) : level->far_line;
}

/* Ground beyond the far line is distant. No wall can stand straight below or above the camera. */
static int feasible_label(int label, const PopupLevel *level, PopupPoint point) {
  double ahead = popup_linear(level->ahead, point);
  gboolean near = popup_linear(level->drop, point) > level->far_line * MAX(ahead, POPUP_MIN_AHEAD);
  if (ahead < POPUP_MIN_AHEAD)
    return near && label != POPUP_LABEL_NONE ? POPUP_LABEL_GROUND : POPUP_LABEL_NONE;
  return label == POPUP_LABEL_GROUND && !near ? POPUP_LABEL_DISTANT : label;
}

static int count_crossings(const PopupImage *mask) {
  int count = 0;
  for (gsize i = 1; i < popup_image_area(mask); i++)
    count += mask->pixels[i] != mask->pixels[i - 1];
  return count;
}

/* The gaps of `label` that are closed go on the walls with their own colour, so the photo's camera
 * sees no change. Looser outlines would lose twigs. */
static void close_gaps(PopupImage *labels, PopupLabel label, int max_crossings) {
  g_autoptr(PopupImage) gaps = popup_image_new(labels->width, labels->height, 1);
  guint8 *pixels = labels->pixels, *open = gaps->pixels;
  const gsize area = popup_image_area(labels);
  for (gsize i = 0; i < area; i++)
    open[i] = pixels[i] == label ? 255 : 0;
  for (int radius = 1; radius <= MAX_GAP_RADIUS && count_crossings(gaps) > max_crossings; radius++)
    popup_mask_open(gaps, radius);
  for (gsize i = 0; i < area; i++)
    pixels[i] = pixels[i] == label && !open[i] ? POPUP_LABEL_SPARE : pixels[i];
}

PopupImage *popup_buildable_labels(const PopupImage *labels, const PopupLevel *level) {
  PopupImage *marked = popup_image_copy(labels);
  for (int y = 0; y < marked->height; y++) {
    guint8 *row = popup_image_at(marked, 0, y);
    for (int left = 0, right; left < marked->width; left = right) {
      right = popup_run_end(row, left, marked->width);
      if (feasible_label(row[left], level, popup_pixel_centre(left, y)) != row[left] ||
          feasible_label(row[left], level, popup_pixel_centre(right - 1, y)) != row[left])
        for (int x = left; x < right; x++)
          row[x] = feasible_label(row[x], level, popup_pixel_centre(x, y));
    }
  }
  close_gaps(marked, POPUP_LABEL_SKY, MAX_SKY_CROSSINGS);
  close_gaps(marked, POPUP_LABEL_GROUND, MAX_GROUND_CROSSINGS);
  return marked;
}
