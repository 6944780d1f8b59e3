#include "label/network/network.h"

#include <math.h>

#include "image/resample.h"
#include "label/network/votes.h"

#define MAX_ASPECT 5.0 /* longer photos are squeezed */
#define LOGIT_STRIDE 4 /* pixels of the input to a cell */
#define LIKELIHOOD_STRIDE 2
#define MAX_HORIZON_REACH 3.0 /* heights of the photo, from its middle */

static const PopupLabel CLASSES[] = {POPUP_LABEL_GROUND,    POPUP_LABEL_SKY,
                                     POPUP_LABEL_STRUCTURE, POPUP_LABEL_VEGETATION,
                                     POPUP_LABEL_TERRAIN,   POPUP_LABEL_OBJECT};
#define CLASS_COUNT ((int)G_N_ELEMENTS(CLASSES))

/* The network looks twice, and the two opinions are averaged: closely, for small things and edges,
 * and at a mirror image of about the size that it was trained on. The first sets the result's size.
 */
typedef struct {
  double area; /* pixels */
  gboolean mirrored;
} Look;
static const Look LOOKS[] = {{480 * 360, FALSE}, {384 * 288, TRUE}};
#define LOOK_COUNT ((int)G_N_ELEMENTS(LOOKS))

static gboolean has_shape(const PopupGraph *graph, int output, int channels, int stride) {
  PopupValue value = graph->values[popup_graph_output(graph, output)];
  return value.channels == channels && value.stride == stride;
}

static gpointer load(const PopupModelFile *file, GError **error) {
  g_autoptr(PopupGraph) graph = popup_graph_load(file, POPUP_NETWORK_OUTPUTS, error);
  if (!graph || !popup_runner_is_possible(error))
    return NULL;
  if (!has_shape(graph, POPUP_NETWORK_VOTES, POPUP_VOTE_CHANNELS, POPUP_VOTE_STRIDE) ||
      !has_shape(graph, POPUP_NETWORK_LOGITS, CLASS_COUNT, LOGIT_STRIDE)) {
    popup_model_file_reject(error);
    return NULL;
  }
  return g_steal_pointer(&graph);
}

static int input_side(Look look, double over_other_side) {
  double side = sqrt(look.area * CLAMP(over_other_side, 1 / MAX_ASPECT, MAX_ASPECT));
  return POPUP_GRAPH_COARSEST * (int)lround(side / POPUP_GRAPH_COARSEST);
}

static void fill_input(const PopupTensor *input, const PopupImage *photo, Look look) {
  /* ImageNet's, which the encoder first learned from. */
  const float mean[] = {123.675f, 116.28f, 103.53f}, deviation[] = {58.395f, 57.12f, 57.375f};
  for (int y = 0; y < input->height; y++)
    for (int x = 0; x < input->width; x++) {
      const guint8 *pixel = popup_image_at(photo, look.mirrored ? photo->width - 1 - x : x, y);
      for (int c = 0; c < 3; c++)
        popup_tensor_at(input, x, y)[c] = (pixel[c] - mean[c]) * (1 / deviation[c]);
    }
}

static void add_logits(const PopupTensor *mean, const PopupTensor *logits, Look look) {
  for (int y = 0; y < mean->height; y++)
    for (int x = 0; x < mean->width; x++) {
      float across = ((float)x + 0.5f) / (float)mean->width;
      float u = (look.mirrored ? 1 - across : across) * (float)logits->width - 0.5f;
      float v = ((float)y + 0.5f) * (float)logits->height / (float)mean->height - 0.5f;
      for (int corner = 0; corner < 4; corner++) {
        float column = floorf(u) + (float)(corner & 1), row = floorf(v) + (float)(corner >> 1);
        float weight = (1 - fabsf(u - column)) * (1 - fabsf(v - row)) / LOOK_COUNT;
        const float *cell = popup_tensor_at(logits, CLAMP((int)column, 0, logits->width - 1),
                                            CLAMP((int)row, 0, logits->height - 1));
        for (int c = 0; c < CLASS_COUNT; c++)
          popup_tensor_at(mean, x, y)[c] += weight * cell[c];
      }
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

static void write_softmax(const float *logits, guint8 *pixel) {
  float odds[CLASS_COUNT], highest = logits[0], total = 0;
  for (int c = 1; c < CLASS_COUNT; c++)
    highest = MAX(highest, logits[c]);
  for (int c = 0; c < CLASS_COUNT; c++)
    total += odds[c] = expf(logits[c] - highest);
  for (int c = 0; c < CLASS_COUNT; c++)
    pixel[CLASSES[c]] = (guint8)(255 * odds[c] / total + 0.5f);
}

static PopupImage *find_likelihoods(const PopupTensor *logits) {
  PopupImage *cells = popup_image_new(logits->width, logits->height, POPUP_LABEL_COUNT);
  for (int y = 0; y < cells->height; y++)
    for (int x = 0; x < cells->width; x++)
      write_softmax(popup_tensor_at(logits, x, y), popup_image_at(cells, x, y));
  return cells;
}

static gboolean run(gconstpointer graph, const PopupImage *photo, guint32 seed,
                    const PopupTask *task, PopupEstimate *estimate, GError **error) {
  double aspect = (double)photo->width / photo->height;
  g_autoptr(PopupImage) seen = popup_image_ref(photo);
  PopupTensor logits = {.width = input_side(LOOKS[0], aspect) / LIKELIHOOD_STRIDE,
                        .height = input_side(LOOKS[0], 1 / aspect) / LIKELIHOOD_STRIDE,
                        .channels = CLASS_COUNT};
  g_autofree float *mean = logits.values = g_new0(float, popup_tensor_count(&logits));
  for (int i = 0; i < LOOK_COUNT; i++) {
    g_autoptr(PopupImage) larger = seen;
    seen =
        popup_image_resize(larger, input_side(LOOKS[i], aspect), input_side(LOOKS[i], 1 / aspect));
    g_autoptr(PopupRunner) runner = popup_runner_new(graph, seen->width, seen->height, error);
    if (!runner || !popup_task_advance(task, (i + 1.0) / (LOOK_COUNT + 1), error))
      return FALSE;
    fill_input(popup_runner_get_input(runner), seen, LOOKS[i]);
    if (!popup_runner_run(runner, error))
      return FALSE;
    add_logits(&logits, popup_runner_get_output(runner, POPUP_NETWORK_LOGITS), LOOKS[i]);
    add_guess(&estimate->guess, popup_runner_get_output(runner, POPUP_NETWORK_VOTES), LOOKS[i]);
  }
  estimate->likelihoods = find_likelihoods(&logits);
  return TRUE;
}

const PopupMethod popup_network_method = {"network", load, (GDestroyNotify)popup_graph_free, run};
