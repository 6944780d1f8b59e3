/* Runs a graph with XNNPACK, on the caller's thread. */
#pragma once

#include "learn/graph.h"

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

/* FALSE where XNNPACK does not know the processor. */
gboolean popup_runner_is_possible(GError **error);

/* For inputs of one size, and one thread at a time. `graph` must outlive it. */
typedef struct PopupRunner PopupRunner;

PopupRunner *popup_runner_new(const PopupGraph *graph, int width, int height, GError **error);
void popup_runner_free(PopupRunner *runner);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupRunner, popup_runner_free)

/* Fill the input, run, and read the outputs. They are finite, or the run fails. */
const PopupTensor *popup_runner_get_input(const PopupRunner *runner);
gboolean popup_runner_run(PopupRunner *runner, GError **error);
const PopupTensor *popup_runner_get_output(const PopupRunner *runner, int index);
