/* Steps 2 to 4 of the paper's Figure 3, and the forest that looks at context. */
#pragma once

#include "training-set.h"

/* Fails if the labels never tell two superpixels of a photo apart. */
gboolean popup_learn_pairwise(const PopupTrainingSet *set, GRand *random,
                              PopupDensity pairwise[POPUP_PAIR_FEATURES], GError **error);

void popup_form_training_constellations(PopupTrainingSet *set, const PopupDensity *pairwise,
                                        GRand *random, const PopupTask *task);

/* The photos fall into two folds, 0 and 1. This leaves out `skipped_fold`, which may be neither. */
PopupTree *popup_learn_constellation_trees(const PopupTrainingSet *set, int skipped_fold,
                                           int tree_count, GRand *random, const PopupTask *task);

/* Each fold is labelled by the forest that skipped it, and so has the errors of new photos. */
PopupTree *popup_learn_context_trees(const PopupTrainingSet *set, const PopupForest unseen[2],
                                     int tree_count, GRand *random, const PopupTask *task);
