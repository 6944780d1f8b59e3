/* Labels, their kinds and a horizon from a small convolutional network. See models/network.md. */
#pragma once

#include "label/method.h"

/* The outputs of its graph. */
enum { POPUP_NETWORK_VOTES, POPUP_NETWORK_LOGITS, POPUP_NETWORK_OUTPUTS };

extern const PopupMethod popup_network_method;
