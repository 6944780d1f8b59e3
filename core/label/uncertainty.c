#include "label/uncertainty.h"

#include <math.h>

#include "image/resample.h"
#include "label/likelihoods.h"

#define SURE 190           /* of 255 */
#define MIN_THICKNESS 0.02 /* of the diagonal */

/* Gives `value` to all pixels within `radius` of one that has it, along each axis in turn. */
static void grow(PopupImage *mask, guint8 value, int radius) {
  const int sizes[] = {mask->width, mask->height}, steps[] = {1, mask->width};
  for (int axis = 0; axis < 2; axis++) {
    g_autoptr(PopupImage) before = popup_image_copy(mask);
    for (int line = 0; line < sizes[1 - axis]; line++)
      for (int i = 0, start = line * steps[1 - axis], done = 0; i < sizes[axis]; i++)
        if (before->pixels[start + i * steps[axis]] == value)
          for (done = MAX(done, i - radius); done <= MIN(i + radius, sizes[axis] - 1); done++)
            mask->pixels[start + done * steps[axis]] = value;
  }
}

PopupImage *popup_find_uncertain_regions(const PopupAnalysis *analysis, const PopupImage *labels,
                                         const PopupImage *corrections) {
  int width = analysis->likelihoods->width, height = analysis->likelihoods->height;
  g_autoptr(PopupImage) final = labels ? popup_image_resize_nearest(labels, width, height) : NULL;
  g_autoptr(PopupImage) painted =
      corrections ? popup_image_resize_nearest(corrections, width, height) : NULL;
  PopupImage *mask = popup_image_new(width, height, 1);
  for (gsize i = 0; i < popup_image_area(mask); i++) {
    const guint8 *pixel = analysis->likelihoods->pixels + i * POPUP_LABEL_COUNT;
    gboolean decided =
        (painted && painted->pixels[i] != POPUP_LABEL_NONE) ||
        (final && popup_label_class(final->pixels[i]) != popup_likeliest_class(pixel));
    mask->pixels[i] = !decided && popup_likelihood_of_likeliest(pixel) < SURE ? 255 : 0;
  }
  int radius = (int)lround(MIN_THICKNESS / 2 * hypot(width, height));
  grow(mask, 0, radius);
  grow(mask, 255, radius);
  return mask;
}
