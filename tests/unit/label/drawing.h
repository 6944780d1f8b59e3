/* Photos drawn for the tests. Places are in fractions of the width and height. */
#pragma once

#include <math.h>

#include "label/labels.h"

typedef struct {
  double left, top, right, bottom;
} Box;

typedef struct {
  guint8 of[POPUP_LABEL_COUNT];
} Colour;

/* Fills `box` with as many values of `colour` as `image` has channels, each pixel made lighter or
 * darker by up to `grain`. */
static inline void draw_box(PopupImage *image, Box box, Colour colour, int grain) {
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  for (int y = (int)lround(box.top * image->height); y < lround(box.bottom * image->height); y++)
    for (int x = (int)lround(box.left * image->width); x < lround(box.right * image->width); x++) {
      int noise = g_rand_int_range(random, -grain, grain + 1);
      for (int c = 0; c < image->channels; c++)
        popup_image_at(image, x, y)[c] = CLAMP(colour.of[c] + (c < 3 ? noise : 0), 0, 255);
    }
}

/* A brick house with windows, on a lawn that starts at 0.65, under a blue sky. */
static inline PopupImage *draw_house(int width, int height, int channels) {
  PopupImage *photo = popup_image_new(width, height, channels);
  draw_box(photo, (Box){0, 0, 1, 0.65}, (Colour){{130, 180, 240, 255}}, 0);
  draw_box(photo, (Box){0, 0.65, 1, 1}, (Colour){{95, 130, 60, 255}}, 8);
  draw_box(photo, (Box){0.2, 0.25, 0.8, 0.65}, (Colour){{150, 85, 65, 255}}, 15);
  for (int storey = 0; storey < 2; storey++)
    for (int bay = 0; bay < 5; bay++) {
      double left = 0.25 + 0.11 * bay, top = 0.3 + 0.16 * storey;
      draw_box(photo, (Box){left, top, left + 0.05, top + 0.11}, (Colour){{30, 30, 35, 255}}, 4);
    }
  return photo;
}

static inline guint8 *pixel_at(const PopupImage *image, double x, double y) {
  return popup_image_at(image, (int)(x * image->width), (int)(y * image->height));
}
