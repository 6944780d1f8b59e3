#include "label/labels.h"

#include <string.h>

static const guint8 COLOURS[][4] = {
    [POPUP_LABEL_NONE] = {0, 0, 0, 0},
    [POPUP_LABEL_GROUND] = {0x00, 0x9e, 0x73, 0xff},
    [POPUP_LABEL_VERTICAL] = {0xd5, 0x5e, 0x00, 0xff},
    [POPUP_LABEL_SKY] = {0x56, 0xb4, 0xe9, 0xff},
    [POPUP_LABEL_OBJECT] = {0xf0, 0xe4, 0x42, 0xff},
};

static const PopupLabel PAINTED[] = {POPUP_LABEL_GROUND, POPUP_LABEL_VERTICAL, POPUP_LABEL_SKY,
                                     POPUP_LABEL_OBJECT};

const guint8 *popup_label_colour(PopupLabel label) {
  return COLOURS[popup_label_paint(label)];
}

void popup_labels_to_colours(const guint8 *labels, gsize count, guint8 *rgba) {
  for (gsize i = 0; i < count; i++)
    memcpy(rgba + 4 * i, popup_label_colour(labels[i]), 4);
}

static PopupLabel nearest_label(const guint8 *rgb) {
  PopupLabel nearest = POPUP_LABEL_NONE;
  int least = G_MAXINT;
  for (gsize i = 0; i < G_N_ELEMENTS(PAINTED); i++) {
    const guint8 *colour = COLOURS[PAINTED[i]];
    int distance = 0;
    for (int c = 0; c < 3; c++)
      distance += (rgb[c] - colour[c]) * (rgb[c] - colour[c]);
    if (distance < least) {
      least = distance;
      nearest = PAINTED[i];
    }
  }
  return nearest;
}

void popup_labels_from_colours(const guint8 *rgba, gsize count, guint8 *labels) {
  for (gsize i = 0; i < count; i++, rgba += 4) {
    if (rgba[3] < POPUP_OPAQUE_ENOUGH)
      labels[i] = POPUP_LABEL_NONE;
    else
      labels[i] = i > 0 && memcmp(rgba, rgba - 4, 4) == 0 ? labels[i - 1] : nearest_label(rgba);
  }
}
