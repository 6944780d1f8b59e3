#pragma once

#include <glib.h>

/* Floats by row, column and channel. */
typedef struct {
  int width, height, channels;
  float *values;
} PopupTensor;

static inline float *popup_tensor_at(const PopupTensor *tensor, int x, int y) {
  return tensor->values + ((gsize)y * tensor->width + x) * tensor->channels;
}

static inline gsize popup_tensor_count(const PopupTensor *tensor) {
  return (gsize)tensor->width * tensor->height * tensor->channels;
}

/* All zero, with room for XNNPACK to read past the end. */
PopupTensor popup_tensor_new(int width, int height, int channels);
void popup_tensor_clear(PopupTensor *tensor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PopupTensor, popup_tensor_clear)

/* Adds `weight` times the channels at (u, v), in fractions of the frame, to `sum`. Bilinear. */
void popup_tensor_add_sample(const PopupTensor *tensor, float u, float v, float weight, float *sum);
