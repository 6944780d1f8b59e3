/* The texton dictionary, which stands in for the paper's Berkeley textons. */
#pragma once

#include "label/classic/texture.h"

/* Clusters patches from an array of PopupSample, and keeps the most dissimilar clusters. */
gboolean popup_learn_textons(const GPtrArray *samples, GRand *random, PopupTextons *textons,
                             GError **error);
