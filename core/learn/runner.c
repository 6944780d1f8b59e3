#include "learn/runner.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <xnnpack.h>

#include "base/error.h"

#define MAX_OUTPUT 1e6f /* far beyond any sound network's, and safe to add up */

struct PopupRunner {
  xnn_runtime_t runtime;
  int count;
  PopupTensor tensors[]; /* the input, then the outputs; XNNPACK knows them by these indices */
};

typedef struct {
  const PopupGraph *graph;
  int width, height;
  xnn_subgraph_t subgraph;
  guint32 *ids;           /* XNNPACK's, for each value */
  enum xnn_status status; /* the first failure */
} Builder;

static gboolean check(enum xnn_status status, GError **error) {
  if (status != xnn_status_success)
    g_set_error(error, POPUP_ERROR, POPUP_ERROR_LIMIT,
                _("The network cannot run here (XNNPACK error %d). Try the classic method."),
                status);
  return status == xnn_status_success;
}

static void note(Builder *builder, enum xnn_status status) {
  if (builder->status == xnn_status_success)
    builder->status = status;
}

static PopupTensor shape_of(const Builder *builder, int number) {
  PopupValue value = builder->graph->values[number];
  if (value.stride == POPUP_GRAPH_GLOBAL)
    return (PopupTensor){1, 1, value.channels, NULL};
  return (PopupTensor){builder->width / value.stride, builder->height / value.stride,
                       value.channels, NULL};
}

static void define_value(Builder *builder, int number, guint32 external, guint32 flags) {
  PopupTensor shape = shape_of(builder, number);
  const size_t sizes[] = {1, shape.height, shape.width, shape.channels};
  note(builder, xnn_define_tensor_value(builder->subgraph, xnn_datatype_fp32, 4, sizes, NULL,
                                        external, flags, &builder->ids[number]));
}

static guint32 define_constant(Builder *builder, const float *data, int rank, const size_t *sizes) {
  guint32 id = XNN_INVALID_VALUE_ID;
  note(builder, xnn_define_tensor_value(builder->subgraph, xnn_datatype_fp32, rank, sizes, data,
                                        XNN_INVALID_VALUE_ID, 0, &id));
  return id;
}

static enum xnn_status define_convolution(Builder *builder, const PopupNode *node, int number) {
  PopupValue value = builder->graph->values[number];
  guint32 in = builder->ids[node->first], out = builder->ids[number];
  size_t inputs = builder->graph->values[node->first].channels, outputs = node->channels;
  guint32 size = node->size, pad = size / 2, stride = node->stride;
  gboolean depthwise = node->operation == POPUP_NODE_DEPTHWISE;
  guint32 weights = define_constant(builder, value.weights, 4,
                                    (size_t[]){depthwise ? 1 : outputs, size, size, inputs});
  guint32 biases = define_constant(builder, value.biases, 1, &outputs);
  if (depthwise)
    return xnn_define_depthwise_convolution_2d(builder->subgraph, pad, pad, pad, pad, size, size,
                                               stride, stride, 1, 1, 1, inputs, -INFINITY, INFINITY,
                                               in, weights, biases, out, 0);
  return xnn_define_convolution_2d(builder->subgraph, pad, pad, pad, pad, size, size, stride,
                                   stride, 1, 1, 1, inputs, outputs, -INFINITY, INFINITY, in,
                                   weights, biases, out, 0);
}

static enum xnn_status define_node(Builder *builder, int number) {
  const PopupNode *node = &builder->graph->nodes[number - 1];
  xnn_subgraph_t subgraph = builder->subgraph;
  guint32 in = builder->ids[node->first], out = builder->ids[number];
  switch ((PopupOperation)node->operation) {
  case POPUP_NODE_CONVOLUTION:
  case POPUP_NODE_DEPTHWISE:
    return define_convolution(builder, node, number);
  case POPUP_NODE_RELU:
  case POPUP_NODE_UNIT_CLAMP: {
    union xnn_unary_params range = {
        .clamp = {0, node->operation == POPUP_NODE_RELU ? INFINITY : 1}};
    return xnn_define_unary(subgraph, xnn_unary_clamp, &range, in, out, 0);
  }
  case POPUP_NODE_HARD_SWISH:
    return xnn_define_unary(subgraph, xnn_unary_hardswish, NULL, in, out, 0);
  case POPUP_NODE_ADD:
  case POPUP_NODE_MULTIPLY:
    return xnn_define_binary(
        subgraph, node->operation == POPUP_NODE_ADD ? xnn_binary_add : xnn_binary_multiply,
        &(struct xnn_binary_params){-INFINITY, INFINITY}, in, builder->ids[node->second], out, 0);
  case POPUP_NODE_MEAN:
    return xnn_define_static_reduce(subgraph, xnn_reduce_mean, 2, (size_t[]){1, 2}, in, out,
                                    XNN_FLAG_KEEP_DIMS);
  case POPUP_NODE_DOUBLE: {
    PopupTensor shape = shape_of(builder, number);
    return xnn_define_static_resize_bilinear_2d(subgraph, shape.height, shape.width, in, out, 0);
  }
  }
  g_assert_not_reached();
}

static void define_graph(Builder *builder) {
  define_value(builder, 0, 0, XNN_VALUE_FLAG_EXTERNAL_INPUT);
  for (int number = 1; number <= builder->graph->node_count && !builder->status; number++) {
    int output = number - popup_graph_output(builder->graph, 0);
    if (output >= 0)
      define_value(builder, number, 1 + output, XNN_VALUE_FLAG_EXTERNAL_OUTPUT);
    else
      define_value(builder, number, XNN_INVALID_VALUE_ID, 0);
    note(builder, define_node(builder, number));
  }
}

static enum xnn_status connect_tensors(PopupRunner *runner, const Builder *builder) {
  g_autofree struct xnn_external_value *values = g_new(struct xnn_external_value, runner->count);
  for (int i = 0; i < runner->count; i++) {
    PopupTensor *tensor = &runner->tensors[i];
    *tensor = shape_of(builder, i ? popup_graph_output(builder->graph, i - 1) : 0);
    tensor->values = g_malloc0(popup_tensor_count(tensor) * sizeof(float) + XNN_EXTRA_BYTES);
    values[i] = (struct xnn_external_value){i, tensor->values};
  }
  return xnn_setup_runtime_v2(runner->runtime, runner->count, values);
}

gboolean popup_runner_is_possible(GError **error) {
  return check(xnn_initialize(NULL), error);
}

PopupRunner *popup_runner_new(const PopupGraph *graph, int width, int height, GError **error) {
  g_assert(width % POPUP_GRAPH_COARSEST == 0 && height % POPUP_GRAPH_COARSEST == 0);
  int count = 1 + graph->output_count;
  g_autoptr(PopupRunner) runner = g_malloc0(sizeof(PopupRunner) + count * sizeof(PopupTensor));
  runner->count = count;
  g_autofree guint32 *ids = g_new0(guint32, graph->node_count + 1);
  Builder builder = {graph, width, height, NULL, ids, xnn_status_success};
  if (!popup_runner_is_possible(error) ||
      !check(xnn_create_subgraph(count, 0, &builder.subgraph), error))
    return NULL;
  define_graph(&builder);
  gboolean ready = check(builder.status, error) &&
                   check(xnn_create_runtime(builder.subgraph, &runner->runtime), error) &&
                   check(xnn_reshape_runtime(runner->runtime), error) &&
                   check(connect_tensors(runner, &builder), error);
  xnn_delete_subgraph(builder.subgraph);
  return ready ? g_steal_pointer(&runner) : NULL;
}

void popup_runner_free(PopupRunner *runner) {
  xnn_delete_runtime(runner->runtime);
  for (int i = 0; i < runner->count; i++)
    g_free(runner->tensors[i].values);
  g_free(runner);
}

const PopupTensor *popup_runner_get_input(const PopupRunner *runner) {
  return &runner->tensors[0];
}

gboolean popup_runner_run(PopupRunner *runner, GError **error) {
  if (!check(xnn_invoke_runtime(runner->runtime), error))
    return FALSE;
  for (int i = 1; i < runner->count; i++)
    for (gsize k = 0; k < popup_tensor_count(&runner->tensors[i]); k++)
      if (!(fabsf(runner->tensors[i].values[k]) < MAX_OUTPUT))
        return popup_model_file_reject(error);
  return TRUE;
}

const PopupTensor *popup_runner_get_output(const PopupRunner *runner, int index) {
  return &runner->tensors[1 + index];
}
