/* An XNNPACK subgraph that is defined, and then run once. It keeps its first failure, so that
 * definitions need no checks of their own.
 *
 * It runs on the caller's thread. XNNPACK's own threads spin while they wait for each other after
 * every operation, which makes a run many times slower on a busy machine. */
#pragma once

#include <xnnpack.h>

#include "learn/tensor.h"

typedef struct {
  xnn_subgraph_t xnn;
  enum xnn_status status;
  GArray *externals; /* struct xnn_external_value */
} PopupSubgraph;

/* FALSE where XNNPACK does not know the processor. */
gboolean popup_subgraph_init(PopupSubgraph *subgraph, GError **error);
void popup_subgraph_clear(PopupSubgraph *subgraph);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PopupSubgraph, popup_subgraph_clear)

void popup_subgraph_note(PopupSubgraph *subgraph, enum xnn_status status);

/* Up to four sizes, with zeros for the rest. */
typedef struct {
  size_t sizes[4];
} PopupShape;

/* Each returns the ID of a tensor of floats. `data` lies in a PopupTensor or a model file. */
guint32 popup_subgraph_value(PopupSubgraph *subgraph, PopupShape shape);
guint32 popup_subgraph_constant(PopupSubgraph *subgraph, PopupShape shape, const float *data);
guint32 popup_subgraph_input(PopupSubgraph *subgraph, PopupShape shape, const float *data);
guint32 popup_subgraph_output(PopupSubgraph *subgraph, PopupShape shape, const float *data);

gboolean popup_subgraph_run(PopupSubgraph *subgraph, GError **error);
