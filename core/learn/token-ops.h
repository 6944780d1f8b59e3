/* A transformer's operations on rows of tokens, as XNNPACK nodes. Values are XNNPACK's IDs. */
#pragma once

#include "learn/subgraph.h"

/* The rest of a transformer's parameters, which are taken in the order of its file. */
typedef struct {
  const float *floats;
  const gint8 *matrices;
} PopupParameters;

static inline const float *popup_parameters_take(PopupParameters *parameters, gsize count) {
  parameters->floats += count;
  return parameters->floats - count;
}

typedef struct {
  PopupSubgraph *subgraph;
  size_t count, width; /* of tokens */
  PopupParameters parameters;
} PopupTokenOps;

enum { POPUP_QUERY, POPUP_KEY, POPUP_VALUE, POPUP_ATTENTION_PARTS };

/* `x` has `inputs` floats for each token, and `matrix` as many for each of the token's features. */
guint32 popup_tokens_project(PopupTokenOps *ops, guint32 x, size_t inputs, const float *matrix,
                             const float *biases);

/* These write to `out`, and return it. `norm` holds a layer norm's gains and then its biases. */
guint32 popup_tokens_add(PopupTokenOps *ops, guint32 x, guint32 y, guint32 out);
guint32 popup_tokens_normalise(PopupTokenOps *ops, guint32 x, const float *norm, guint32 out);

/* A layer is these three, which take their own parameters. The first writes to `parts`. In the
 * second, the keys and values are those of `all` tokens. */
void popup_tokens_ask(PopupTokenOps *ops, guint32 x, const guint32 parts[POPUP_ATTENTION_PARTS]);
guint32 popup_tokens_attend(PopupTokenOps *ops, const guint32 parts[POPUP_ATTENTION_PARTS],
                            size_t all);
guint32 popup_tokens_perceive(PopupTokenOps *ops, guint32 x);
