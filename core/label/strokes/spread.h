/* Strokes as evidence: the rest of a wrongly labelled region follows a stroke in it. */
#pragma once

#include "label/strokes/clues.h"
#include "learn/trees.h"

/* The class, among a forest's, of a patch that belongs with the strokes. */
#define POPUP_CLASS_FOLLOWS 1

/* Returns new likelihoods, which favour the strokes' labels wherever they spread. `photo` and
 * `likelihoods` have the same size, and `corrections` is a label map of any size. */
PopupImage *popup_spread_strokes(const PopupImage *photo, const PopupImage *likelihoods,
                                 const PopupImage *corrections);

/* Its last step, which the trainer takes with its own forest. */
PopupImage *popup_spread_by_clues(const PopupPatches *graph, const PopupClueSets *clues,
                                  PopupForest forest, const PopupImage *likelihoods);

/* The contents of models/strokes.model. */
GBytes *popup_spread_model_write(PopupForest forest);
