/* The method of Hoiem, Efros and Hebert (2005): steps 1 to 3 of the paper's Figure 7. */
#pragma once

#include "label/classic/constellation.h"
#include "label/method.h"

/* It points into a model file, or at what the trainer made. */
typedef struct {
  const PopupTextons *textons;
  const PopupDensity *pairwise; /* POPUP_PAIR_FEATURES of them */
  PopupForest constellation_forest, context_forest;
} PopupClassicModel;

extern const PopupMethod popup_classic_method;

/* The contents of a model file. */
GBytes *popup_classic_model_write(const PopupClassicModel *model);
