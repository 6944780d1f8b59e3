#include "label/network/network.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/error.h"
#include "base/parallel.h"
#include "image/resample.h"
#include "label/network/grouping.h"
#include "label/network/reading.h"
#include "label/network/votes.h"
#include "label/people.h"
#include "learn/runner.h"
#include "learn/transformer.h"

constexpr double MAX_ASPECT = 5.0; /* longer photos are squeezed */
/* Pixels of the input to a cell of the logits, embedding and relief. */
constexpr int CELL_STRIDE = 4;
constexpr int LIKELIHOOD_STRIDE = 2;
constexpr double MAX_HORIZON_REACH = 3.0; /* heights of the photo, from its middle */
constexpr float HEADS_SAY = 0.6f; /* their share in the labels; the first stage has the rest */
/* Added to the logit of objects, since one that lies on the ground is worse than a wide outline. */
constexpr float OBJECT_LEAN = 0.3f;

/* The first stage looks twice, and the two opinions are averaged: closely, for small things and
 * edges, and at a mirror image of about the size that it was trained on. The first look sets the
 * result's size, and goes on through the heads. */
typedef struct {
  double area; /* pixels */
  gboolean mirrored;
} Look;
static const Look LOOKS[] = {{480 * 360, FALSE}, {384 * 288, TRUE}};
constexpr int LOOK_COUNT = (int)G_N_ELEMENTS(LOOKS);

static const PopupValue OUTPUT_SHAPES[POPUP_NETWORK_OUTPUTS] = {
    {.channels = POPUP_VOTE_CHANNELS, .stride = POPUP_VOTE_STRIDE},
    {.channels = POPUP_NETWORK_CLASSES, .stride = CELL_STRIDE},
    {.channels = POPUP_NETWORK_CLASSES, .stride = CELL_STRIDE},
    {.channels = POPUP_EMBEDDING, .stride = CELL_STRIDE},
    {.channels = POPUP_RELIEF_CHANNELS, .stride = CELL_STRIDE},
};

typedef struct {
  PopupGraph *graph;
  PopupModelFile *encoder_file; /* NULL if the graph has no heads */
  PopupTransformer encoder;
  PopupModelFile *people_file; /* likewise */
  PopupPeopleProbe people;
} Network;

static void network_free(Network *network) {
  g_clear_pointer(&network->graph, popup_graph_free);
  g_clear_pointer(&network->encoder_file, popup_model_file_free);
  g_clear_pointer(&network->people_file, popup_model_file_free);
  g_free(network);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Network, network_free)

/* `sum` is that of the encoder on which the heads were trained. */
static gboolean load_encoder(Network *network, const guint8 *sum, GError **error) {
  network->encoder_file = popup_model_file_open_built_in("encoder", error);
  if (!network->encoder_file)
    return FALSE;
  if (memcmp(sum, popup_model_file_get_sum(network->encoder_file), POPUP_MODEL_SUM_SIZE) != 0) {
    g_set_error_literal(error, POPUP_ERROR, POPUP_ERROR_ARGUMENT,
                        _("The model was trained on an encoder that this release does not have."));
    return FALSE;
  }
  network->people_file = popup_model_file_open_built_in("people", error);
  return network->people_file &&
         popup_transformer_load(&network->encoder, network->encoder_file, error) &&
         popup_people_load(&network->people, network->people_file, sum,
                           popup_transformer_count_features(&network->encoder), error);
}

static gboolean has_right_shapes(const Network *network) {
  const PopupGraph *graph = network->graph;
  for (int i = 0; i < graph->output_count; i++) {
    PopupValue value = graph->values[graph->outputs[i]];
    if (value.channels != OUTPUT_SHAPES[i].channels || value.stride != OUTPUT_SHAPES[i].stride)
      return FALSE;
  }
  if (!network->encoder_file)
    return graph->patches == 0;
  return graph->patches > graph->outputs[POPUP_NETWORK_FIRST_STAGE - 1] &&
         graph->values[graph->patches].channels ==
             popup_transformer_count_features(&network->encoder);
}

static gpointer load(const PopupModelFile *file, GError **error) {
  g_autoptr(Network) network = g_new0(Network, 1);
  const guint8 *sum = popup_model_file_get(file, "encoder", POPUP_MODEL_SUM_SIZE, NULL);
  network->graph =
      popup_graph_load(file, sum ? POPUP_NETWORK_OUTPUTS : POPUP_NETWORK_FIRST_STAGE, error);
  if (!network->graph || !popup_graph_can_run(error) || (sum && !load_encoder(network, sum, error)))
    return NULL;
  if (!has_right_shapes(network)) {
    popup_model_file_reject(error);
    return NULL;
  }
  return g_steal_pointer(&network);
}

static int input_side(Look look, double over_other_side) {
  double side = sqrt(look.area * CLAMP(over_other_side, 1 / MAX_ASPECT, MAX_ASPECT));
  return POPUP_GRAPH_COARSEST * (int)lround(side / POPUP_GRAPH_COARSEST);
}

static PopupTensor to_input(const PopupImage *photo, gboolean mirrored) {
  /* ImageNet's, which both encoders first learned from. */
  const float mean[] = {123.675f, 116.28f, 103.53f}, deviation[] = {58.395f, 57.12f, 57.375f};
  PopupTensor input = popup_tensor_new(photo->width, photo->height, 3);
  for (int y = 0; y < input.height; y++)
    for (int x = 0; x < input.width; x++) {
      const guint8 *pixel = popup_image_at(photo, mirrored ? photo->width - 1 - x : x, y);
      for (int c = 0; c < 3; c++)
        popup_tensor_at(&input, x, y)[c] = (pixel[c] - mean[c]) * (1 / deviation[c]);
    }
  return input;
}

static gboolean encode(const PopupTransformer *encoder, const PopupImage *seen,
                       const PopupTask *task, PopupTensor *patches, GError **error) {
  int side = encoder->shape.patch;
  g_autoptr(PopupImage) smaller = popup_image_resize(seen, seen->width / POPUP_GRAPH_PATCH * side,
                                                     seen->height / POPUP_GRAPH_PATCH * side);
  g_auto(PopupTensor) input = to_input(smaller, FALSE);
  return popup_transformer_run(encoder, &input, task, patches, error);
}

static void add_logits(const PopupTensor *sum, const PopupTensor *logits, Look look, float weight) {
  for (int y = 0; y < sum->height; y++)
    for (int x = 0; x < sum->width; x++) {
      float u = ((float)x + 0.5f) / (float)sum->width, v = ((float)y + 0.5f) / (float)sum->height;
      popup_tensor_add_sample(logits, look.mirrored ? 1 - u : u, v, weight,
                              popup_tensor_at(sum, x, y));
    }
}

static void add_guess(PopupHorizonGuess *mean, const PopupTensor *votes, Look look) {
  PopupVerdict verdict = popup_votes_count(votes);
  double height = votes->height * POPUP_VOTE_STRIDE, aspect = (double)votes->width / votes->height;
  double middle = 0.5 + CLAMP(verdict.height / height, -MAX_HORIZON_REACH, MAX_HORIZON_REACH);
  double tilt = CLAMP(verdict.slope, -1, 1) * aspect * (look.mirrored ? -1 : 1);
  mean->horizon.left += (middle - tilt / 2) / LOOK_COUNT;
  mean->horizon.right += (middle + tilt / 2) / LOOK_COUNT;
  mean->spread += verdict.height_spread / height / LOOK_COUNT;
  mean->tilt_spread += verdict.slope_spread * aspect / LOOK_COUNT;
}

static void read_outputs(const PopupOutputs looks[LOOK_COUNT], PopupEstimate *estimate) {
  const PopupTensor *close = looks[0].tensors;
  gboolean has_heads = close[POPUP_NETWORK_RELIEF].values != NULL;
  int zoom = CELL_STRIDE / LIKELIHOOD_STRIDE;
  g_auto(PopupTensor) logits =
      popup_tensor_new(zoom * close[POPUP_NETWORK_LOGITS].width,
                       zoom * close[POPUP_NETWORK_LOGITS].height, POPUP_NETWORK_CLASSES);
  for (int i = 0; i < LOOK_COUNT; i++) {
    add_logits(&logits, &looks[i].tensors[POPUP_NETWORK_LOGITS], LOOKS[i],
               (has_heads ? 1 - HEADS_SAY : 1) / LOOK_COUNT);
    add_guess(&estimate->guess, &looks[i].tensors[POPUP_NETWORK_VOTES], LOOKS[i]);
  }
  if (has_heads) {
    add_logits(&logits, &close[POPUP_NETWORK_HEAD_LOGITS], LOOKS[0], HEADS_SAY);
    for (gsize i = POPUP_NETWORK_OBJECT; i < popup_tensor_count(&logits);
         i += POPUP_NETWORK_CLASSES)
      logits.values[i] += OBJECT_LEAN;
  }
  estimate->likelihoods = popup_read_likelihoods(&logits);
  if (has_heads)
    popup_read_relief(&close[POPUP_NETWORK_EMBEDDING], &close[POPUP_NETWORK_RELIEF], estimate);
}

typedef struct {
  const Network *network;
  PopupImage *seen[LOOK_COUNT];
  PopupTensor patches;
  PopupOutputs outputs[LOOK_COUNT];
  GError *errors[LOOK_COUNT];
} Looking;

static void looking_clear(Looking *looking) {
  popup_tensor_clear(&looking->patches);
  for (int i = 0; i < LOOK_COUNT; i++) {
    popup_image_unref(looking->seen[i]);
    popup_outputs_clear(&looking->outputs[i]);
    g_clear_error(&looking->errors[i]);
  }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Looking, looking_clear)

static void take_look(int index, int end, gpointer data) {
  Looking *looking = data;
  const PopupGraph *graph = looking->network->graph;
  g_auto(PopupTensor) input = to_input(looking->seen[index], LOOKS[index].mirrored);
  popup_graph_run(graph, &input, &looking->patches,
                  index == 0 ? graph->output_count : POPUP_NETWORK_FIRST_STAGE,
                  &looking->outputs[index], &looking->errors[index]);
}

static gboolean run(gconstpointer model, const PopupImage *photo, guint32 seed,
                    const PopupTask *task, PopupEstimate *estimate, GError **error) {
  const Network *network = model;
  double aspect = (double)photo->width / photo->height;
  g_auto(Looking) looking = {.network = network};
  for (int i = 0; i < LOOK_COUNT; i++)
    looking.seen[i] =
        popup_image_resize(i ? looking.seen[i - 1] : photo, input_side(LOOKS[i], aspect),
                           input_side(LOOKS[i], 1 / aspect));
  if ((network->encoder_file &&
       !encode(&network->encoder, looking.seen[0], task, &looking.patches, error)) ||
      !popup_task_advance(task, POPUP_TRANSFORMER_PROGRESS, error))
    return FALSE;
  popup_parallel_for(LOOK_COUNT, 1, take_look, &looking);
  for (int i = 0; i < LOOK_COUNT; i++)
    if (looking.errors[i]) {
      g_propagate_error(error, g_steal_pointer(&looking.errors[i]));
      return FALSE;
    }
  read_outputs(looking.outputs, estimate);
  if (network->people_file)
    estimate->relief.people =
        popup_people_find(&network->people, &looking.patches, estimate->likelihoods->width,
                          estimate->likelihoods->height);
  return TRUE;
}

const PopupMethod popup_network_method = {"network", load, (GDestroyNotify)network_free, run};
