/* Runs a graph with XNNPACK, on the caller's thread. */
#pragma once

#include "learn/graph.h"
#include "learn/tensor.h"

/* FALSE where XNNPACK does not know the processor. */
gboolean popup_graph_can_run(GError **error);

typedef struct {
  PopupTensor tensors[POPUP_GRAPH_MAX_OUTPUTS];
} PopupOutputs;

void popup_outputs_clear(PopupOutputs *outputs);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PopupOutputs, popup_outputs_clear)

/* Runs as many nodes as the first `count` outputs need. `patches` may be NULL if those come before
 * the second input. The outputs are finite, or the run fails. */
gboolean popup_graph_run(const PopupGraph *graph, const PopupTensor *image,
                         const PopupTensor *patches, int count, PopupOutputs *outputs,
                         GError **error);
