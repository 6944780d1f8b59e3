/* The encoder: a vision transformer laid out as DINOv2 is (Oquab et al., 2023). Its matrices
 * are bytes, and each token is rounded to bytes before it meets one. Its file has three sections:
 *
 *   shape     PopupTransformerShape
 *   floats    the class token; the positions, its own first; the last norm; the patches' projection
 *             and bias; and for each layer a norm, query, key, value, output, a norm, and the two
 *             matrices of the perceptron. A norm is gains and biases, and a matrix's part here is
 *             each row's scale and bias
 *   matrices  the layers' matrices in that order, with one row for each output */
#pragma once

#include "base/task.h"
#include "learn/model-file.h"
#include "learn/tensor.h"

constexpr int POPUP_TRANSFORMER_EXPANSION = 4;     /* of the perceptron's hidden layer */
constexpr double POPUP_TRANSFORMER_PROGRESS = 0.7; /* where a run leaves its task */

typedef struct {
  gint32 width;      /* features of a token */
  gint32 patch;      /* pixels a side */
  gint32 table_side; /* of the square of positions */
  gint32 taps;       /* a bit for each layer whose result is given out */
} PopupTransformerShape;

/* It points into its file. */
typedef struct {
  PopupTransformerShape shape;
  const float *floats;
  const gint8 *matrices;
} PopupTransformer;

gboolean popup_transformer_load(PopupTransformer *transformer, const PopupModelFile *file,
                                GError **error);

/* For each patch: the tapped layers' normalised tokens, and then its place across and down. */
int popup_transformer_count_features(const PopupTransformer *transformer);

/* Runs on every core. The sides of `image` are multiples of the patch's. */
gboolean popup_transformer_run(const PopupTransformer *transformer, const PopupTensor *image,
                               const PopupTask *task, PopupTensor *features, GError **error);
