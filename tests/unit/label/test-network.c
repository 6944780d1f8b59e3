#include "drawing.h"
#include "image/image-file.h"
#include "image/resample.h"
#include "label/analysis.h"
#include "label/likelihoods.h"
#include "label/network/network.h"
#include "label/network/votes.h"

static PopupModelFile *open_built_in(void) {
  g_autoptr(GBytes) bytes = g_resources_lookup_data("/photo-popup/models/network.model", 0, NULL);
  return popup_model_file_open(bytes, NULL);
}

static void assert_as_stored(const PopupModelFile *file, const char *section, const float *values,
                             gsize count) {
  const float *stored = popup_model_file_get(file, section, count * sizeof(float), NULL);
  g_assert_nonnull(stored);
  for (gsize i = 0; i < count; i++)
    g_assert_cmpfloat_with_epsilon(values[i], stored[i], 2e-3 * (1 + fabsf(stored[i])));
}

/* The export step stores what PyTorch made of this input in the model file. */
static void test_same_as_pytorch(void) {
  g_autoptr(PopupModelFile) file = open_built_in();
  g_autoptr(PopupGraph) graph = popup_graph_load(file, POPUP_NETWORK_OUTPUTS, NULL);
  g_autoptr(PopupRunner) runner = popup_runner_new(graph, 96, 64, NULL);
  g_assert_nonnull(runner);
  const PopupTensor *input = popup_runner_get_input(runner);
  for (gsize i = 0; i < popup_tensor_count(input); i++)
    input->values[i] = (float)sin((double)(i * i) * 1e-6);
  g_assert_true(popup_runner_run(runner, NULL));

  const PopupTensor *logits = popup_runner_get_output(runner, POPUP_NETWORK_LOGITS);
  const PopupTensor *votes = popup_runner_get_output(runner, POPUP_NETWORK_VOTES);
  assert_as_stored(file, "probe-logits", logits->values, popup_tensor_count(logits));
  assert_as_stored(file, "probe-votes", votes->values, popup_tensor_count(votes));
  PopupVerdict verdict = popup_votes_count(votes);
  const float horizon[] = {verdict.height, verdict.slope, log(verdict.height_spread / G_SQRT2 / 64),
                           log(verdict.slope_spread / G_SQRT2 / 0.1)};
  assert_as_stored(file, "probe-horizon", horizon, G_N_ELEMENTS(horizon));
}

static PopupEstimate estimate_of(const PopupImage *photo) {
  g_autoptr(PopupModelFile) file = open_built_in();
  g_autoptr(PopupGraph) graph = popup_network_method.load(file, NULL);
  g_assert_nonnull(graph);
  PopupEstimate estimate = {0};
  g_assert_true(popup_network_method.run(graph, photo, 0, NULL, &estimate, NULL));
  return estimate;
}

static void test_house(void) {
  const int sizes[][2] = {{480, 360}, {300, 400}, {900, 400}};
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autoptr(PopupImage) photo = draw_house(sizes[i][0], sizes[i][1], 3 + (int)i % 2);
    g_autoptr(PopupImage) likelihoods = estimate_of(photo).likelihoods;
    g_assert_cmpint(popup_likeliest_class(pixel_at(likelihoods, 0.5, 0.1)), ==, POPUP_LABEL_SKY);
    g_assert_cmpint(popup_likeliest_class(pixel_at(likelihoods, 0.5, 0.9)), ==, POPUP_LABEL_GROUND);
    const guint8 *wall = pixel_at(likelihoods, 0.5, 0.44);
    g_assert_cmpint(popup_likeliest_class(wall), ==, POPUP_LABEL_VERTICAL);
    g_assert_cmpint(popup_likeliest_kind(wall), ==, POPUP_LABEL_STRUCTURE);
  }
}

/* The guess for a 400x300 window, `drop` pixels below the middle, of `photo` turned clockwise. */
static PopupHorizonGuess guess_for_view(const PopupImage *photo, double radians, int drop) {
  g_autoptr(PopupImage) level = popup_image_resize(photo, 540, 420);
  g_autoptr(PopupImage) view = popup_image_new(400, 300, 3);
  for (int y = -150; y < 150; y++)
    for (int x = -200; x < 200; x++)
      memcpy(popup_image_at(view, 200 + x, 150 + y),
             popup_image_at(level, (int)(270 + x * cos(radians) + y * sin(radians)),
                            (int)(210 + drop + y * cos(radians) - x * sin(radians))),
             3);
  PopupEstimate estimate = estimate_of(view);
  popup_image_unref(estimate.likelihoods);
  return estimate.guess;
}

static void test_horizon_follows_the_view(void) {
  const char *path = g_getenv("SAMPLE");
  g_autoptr(PopupImage) photo = path ? popup_image_load(path, NULL) : NULL;
  if (!photo) {
    g_test_skip("there is no sample photo");
    return;
  }
  /* The network reads a tilt as about 0.6 of what it is. */
  for (int side = -1; side <= 1; side += 2) {
    PopupHorizon rolled = guess_for_view(photo, 0.1 * side, 0).horizon;
    g_assert_cmpfloat_with_epsilon((rolled.right - rolled.left) * 300 / 400, 0.1 * side, 0.075);
  }
  PopupHorizonGuess upper = guess_for_view(photo, 0, 0), lower = guess_for_view(photo, 0, 54);
  g_assert_cmpfloat_with_epsilon(upper.horizon.left - lower.horizon.left, 54 / 300.0, 0.06);
  g_assert_cmpfloat(lower.spread, >, 0.005);
  g_assert_cmpfloat(lower.spread, <, 0.2);
}

static void test_odd_shapes(void) {
  const int sizes[][2] = {{1, 1}, {1, 3000}, {4000, 12}};
  g_autoptr(PopupLabeller) labeller = popup_labeller_new("network", NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
    g_autoptr(PopupImage) photo = draw_house(sizes[i][0], sizes[i][1], 3);
    g_autoptr(PopupAnalysis) analysis = popup_analyse(labeller, photo, 0, 0, NULL, NULL);
    g_autoptr(GBytes) bytes = popup_analysis_to_bytes(analysis);
    g_autoptr(PopupAnalysis) checked = popup_analysis_from_bytes(bytes, NULL);
    g_assert_nonnull(checked);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/network/same-as-pytorch", test_same_as_pytorch);
  g_test_add_func("/network/house", test_house);
  g_test_add_func("/network/horizon", test_horizon_follows_the_view);
  g_test_add_func("/network/odd-shapes", test_odd_shapes);
  return g_test_run();
}
