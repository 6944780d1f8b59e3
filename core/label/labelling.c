#include "label/labelling.h"

#include "image/resample.h"
#include "label/likelihoods.h"

static PopupImage *likeliest_labels(const PopupImage *likelihoods) {
  PopupImage *labels = popup_image_new(likelihoods->width, likelihoods->height, 1);
  for (gsize i = 0; i < popup_image_area(labels); i++) {
    const guint8 *pixel = likelihoods->pixels + i * POPUP_LABEL_COUNT;
    PopupLabel label = popup_likeliest_class(pixel);
    labels->pixels[i] = label == POPUP_LABEL_VERTICAL ? popup_likeliest_kind(pixel) : label;
  }
  return labels;
}

PopupImage *popup_label_photo(const PopupImage *photo, const PopupAnalysis *analysis,
                              const PopupImage *corrections, gboolean spread, const PopupTask *task,
                              GError **error) {
  g_autoptr(PopupImage) small = likeliest_labels(analysis->likelihoods);
  g_autoptr(PopupImage) labels = popup_image_resize_nearest(small, photo->width, photo->height);
  g_autoptr(PopupImage) painted =
      corrections ? popup_image_resize_nearest(corrections, photo->width, photo->height) : NULL;
  for (gsize i = 0; i < popup_image_area(labels); i++) {
    if (painted && painted->pixels[i])
      labels->pixels[i] = painted->pixels[i];
    if (photo->channels == 4 && photo->pixels[4 * i + 3] < POPUP_OPAQUE_ENOUGH)
      labels->pixels[i] = POPUP_LABEL_NONE;
  }
  return popup_task_advance(task, 1, error) ? g_steal_pointer(&labels) : NULL;
}
