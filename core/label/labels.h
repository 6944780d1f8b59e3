/* The labels and their colours. A label map is a one-channel PopupImage of PopupLabel values. */
#pragma once

#include "image/image.h"

/* The numbers are those of label files. */
typedef enum {
  POPUP_LABEL_NONE, /* unknown, unpainted or transparent */
  POPUP_LABEL_GROUND,
  POPUP_LABEL_VERTICAL, /* of unknown kind */
  POPUP_LABEL_SKY,
  POPUP_LABEL_STRUCTURE, /* this and the rest are kinds of vertical */
  POPUP_LABEL_VEGETATION,
  POPUP_LABEL_TERRAIN,
  POPUP_LABEL_OBJECT, /* stands in front of other vertical things */
  POPUP_LABEL_COUNT,
} PopupLabel;

/* The paper's geometric class: ground, vertical or sky (or none). */
static inline PopupLabel popup_label_class(PopupLabel label) {
  return label > POPUP_LABEL_SKY ? POPUP_LABEL_VERTICAL : label;
}

/* The one of the four brushes that stands for a label: its class, or object. */
static inline PopupLabel popup_label_paint(PopupLabel label) {
  return label == POPUP_LABEL_OBJECT ? label : popup_label_class(label);
}

/* sRGB and alpha. Kinds other than objects share the vertical colour; none is transparent. */
const guint8 *popup_label_colour(PopupLabel label);

/* Writes `count` RGBA pixels. */
void popup_labels_to_colours(const guint8 *labels, gsize count, guint8 *rgba);

/* Reads `count` RGBA pixels. A blend of the colours is the one that it has most of, and any other
 * colour is the nearest. Mostly transparent pixels have no label. */
void popup_labels_from_colours(const guint8 *rgba, gsize count, guint8 *labels);
