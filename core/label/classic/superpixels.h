/* Section 4.1: the over-segmentation of Felzenszwalb and Huttenlocher (2004). */
#pragma once

#include "image/image.h"

typedef struct {
  float sigma;  /* of the blur, in pixels; at most 1 */
  float k;      /* larger values give larger superpixels; in levels of 0..255, times pixels */
  int min_size; /* pixels */
} PopupSuperpixelSettings;

typedef struct {
  int width, height, count;
  int ids[]; /* each pixel's superpixel, numbered in order of first appearance */
} PopupSuperpixels;

PopupSuperpixels *popup_superpixels_find(const PopupImage *photo, PopupSuperpixelSettings settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupSuperpixels, g_free)
