/* Connected components of a one-channel map, found run by run. */
#pragma once

#include "image/image.h"

typedef struct {
  int left, right, y;
  int component; /* the index of its component's first run */
  int area;      /* on a first run, the component's pixels */
} PopupRun;

/* The map's runs of equal values in reading order, as a GArray of PopupRun. */
GArray *popup_components_find(const PopupImage *map);
