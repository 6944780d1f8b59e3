/* One pixel of an analysis's likelihoods: POPUP_LABEL_COUNT values that add up to about 255. */
#pragma once

#include "label/labels.h"

/* That of ground, vertical or sky, with all kinds of vertical together. */
static inline int popup_likelihood_of_class(const guint8 *pixel, PopupLabel label) {
  int sum = pixel[label];
  for (int kind = POPUP_LABEL_STRUCTURE; label == POPUP_LABEL_VERTICAL && kind < POPUP_LABEL_COUNT;
       kind++)
    sum += pixel[kind];
  return sum;
}

static inline PopupLabel popup_likeliest_class(const guint8 *pixel) {
  PopupLabel flat =
      pixel[POPUP_LABEL_SKY] > pixel[POPUP_LABEL_GROUND] ? POPUP_LABEL_SKY : POPUP_LABEL_GROUND;
  return pixel[flat] > popup_likelihood_of_class(pixel, POPUP_LABEL_VERTICAL)
             ? flat
             : POPUP_LABEL_VERTICAL;
}

/* The label that the pixel gets if it is vertical. */
static inline PopupLabel popup_likeliest_kind(const guint8 *pixel) {
  PopupLabel best = POPUP_LABEL_VERTICAL;
  for (PopupLabel kind = POPUP_LABEL_STRUCTURE; kind < POPUP_LABEL_COUNT; kind++)
    if (pixel[kind] > pixel[best])
      best = kind;
  return best;
}

static inline PopupLabel popup_likeliest_label(const guint8 *pixel) {
  PopupLabel label = popup_likeliest_class(pixel);
  return label == POPUP_LABEL_VERTICAL ? popup_likeliest_kind(pixel) : label;
}

static inline int popup_likelihood_of_likeliest(const guint8 *pixel) {
  return popup_likelihood_of_class(pixel, popup_likeliest_class(pixel));
}
