#include "label/network/network.h"

#include <math.h>

#include "image/resample.h"
#include "label/network/votes.h"

#define INPUT_AREA (384.0 * 288) /* pixels; what training ends with */
#define MAX_ASPECT 5.0           /* longer photos are squeezed */
#define LOGIT_STRIDE 4           /* pixels of the input to a cell */
#define LIKELIHOOD_STRIDE 2
#define MAX_HORIZON_REACH 3.0 /* heights of the photo, from its middle */

static const PopupLabel CLASSES[] = {POPUP_LABEL_GROUND,    POPUP_LABEL_SKY,
                                     POPUP_LABEL_STRUCTURE, POPUP_LABEL_VEGETATION,
                                     POPUP_LABEL_TERRAIN,   POPUP_LABEL_OBJECT};
#define CLASS_COUNT ((int)G_N_ELEMENTS(CLASSES))

/* The network looks at the photo and at its mirror image, and the two opinions are averaged. */
enum { AS_IT_IS, MIRRORED, LOOKS };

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

static int input_side(double over_other_side) {
  double side = sqrt(INPUT_AREA * CLAMP(over_other_side, 1 / MAX_ASPECT, MAX_ASPECT));
  return POPUP_GRAPH_COARSEST * (int)lround(side / POPUP_GRAPH_COARSEST);
}

static void fill_input(const PopupTensor *input, const PopupImage *photo, int look) {
  /* ImageNet's, which the encoder first learned from. */
  const float mean[] = {123.675f, 116.28f, 103.53f}, deviation[] = {58.395f, 57.12f, 57.375f};
  for (int y = 0; y < input->height; y++)
    for (int x = 0; x < input->width; x++) {
      const guint8 *pixel = popup_image_at(photo, look == MIRRORED ? photo->width - 1 - x : x, y);
      for (int c = 0; c < 3; c++)
        popup_tensor_at(input, x, y)[c] = (pixel[c] - mean[c]) * (1 / deviation[c]);
    }
}

static void add_logits(const PopupTensor *mean, const PopupTensor *logits, int look) {
  for (int y = 0; y < mean->height; y++)
    for (int x = 0; x < mean->width; x++) {
      const float *cell = popup_tensor_at(logits, look == MIRRORED ? mean->width - 1 - x : x, y);
      for (int c = 0; c < CLASS_COUNT; c++)
        popup_tensor_at(mean, x, y)[c] += cell[c] / LOOKS;
    }
}

static void add_guess(PopupHorizonGuess *mean, const PopupTensor *votes, int look) {
  PopupVerdict verdict = popup_votes_count(votes);
  double height = votes->height * POPUP_VOTE_STRIDE, aspect = (double)votes->width / votes->height;
  double middle = 0.5 + CLAMP(verdict.height / height, -MAX_HORIZON_REACH, MAX_HORIZON_REACH);
  double tilt = CLAMP(verdict.slope, -1, 1) * aspect * (look == MIRRORED ? -1 : 1);
  mean->horizon.left += (middle - tilt / 2) / LOOKS;
  mean->horizon.right += (middle + tilt / 2) / LOOKS;
  mean->spread += verdict.height_spread / height / LOOKS;
  mean->tilt_spread += verdict.slope_spread * aspect / LOOKS;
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
  g_autoptr(PopupImage) cells = popup_image_new(logits->width, logits->height, POPUP_LABEL_COUNT);
  for (int y = 0; y < cells->height; y++)
    for (int x = 0; x < cells->width; x++)
      write_softmax(popup_tensor_at(logits, x, y), popup_image_at(cells, x, y));
  int growth = LOGIT_STRIDE / LIKELIHOOD_STRIDE;
  return popup_image_resize(cells, cells->width * growth, cells->height * growth);
}

static gboolean run(gconstpointer graph, const PopupImage *photo, guint32 seed,
                    const PopupTask *task, PopupEstimate *estimate, GError **error) {
  double aspect = (double)photo->width / photo->height;
  int width = input_side(aspect), height = input_side(1 / aspect);
  g_autoptr(PopupImage) small = popup_image_resize(photo, width, height);
  g_autoptr(PopupRunner) runner = popup_runner_new(graph, width, height, error);
  if (!runner)
    return FALSE;

  PopupTensor logits = *popup_runner_get_output(runner, POPUP_NETWORK_LOGITS);
  g_autofree float *mean = logits.values = g_new0(float, popup_tensor_count(&logits));
  for (int look = 0; look < LOOKS; look++) {
    fill_input(popup_runner_get_input(runner), small, look);
    if (!popup_task_advance(task, (look + 1.0) / (LOOKS + 1), error) ||
        !popup_runner_run(runner, error))
      return FALSE;
    add_logits(&logits, popup_runner_get_output(runner, POPUP_NETWORK_LOGITS), look);
    add_guess(&estimate->guess, popup_runner_get_output(runner, POPUP_NETWORK_VOTES), look);
  }
  estimate->likelihoods = find_likelihoods(&logits);
  return TRUE;
}

const PopupMethod popup_network_method = {"network", load, (GDestroyNotify)popup_graph_free, run};
