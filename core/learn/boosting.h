/* Training of a forest: the logistic form of boosting (Friedman, Hastie and Tibshirani, 2000). */
#pragma once

#include "base/task.h"
#include "learn/trees.h"

typedef struct {
  const float *features; /* `count` rows of `feature_count` */
  const PopupClassShares *truths;
  const float *weights; /* a row with none is left out */
  int count, feature_count;
} PopupExamples;

/* Returns `tree_count` trees, to be freed with g_free(). The task only hears of progress. */
PopupTree *popup_boost(const PopupExamples *examples, int tree_count, guint32 seed,
                       const PopupTask *task);
