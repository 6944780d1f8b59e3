/* Labels, a horizon, pieces and depth from a neural network. See models/network.md. */
#pragma once

#include "label/method.h"

/* The outputs of its graph. That of a model with no encoder has only those of the first stage. */
enum {
  POPUP_NETWORK_VOTES,
  POPUP_NETWORK_LOGITS,
  POPUP_NETWORK_FIRST_STAGE,
  POPUP_NETWORK_HEAD_LOGITS = POPUP_NETWORK_FIRST_STAGE,
  POPUP_NETWORK_EMBEDDING,
  POPUP_NETWORK_RELIEF,
  POPUP_NETWORK_OUTPUTS,
};

extern const PopupMethod popup_network_method;
