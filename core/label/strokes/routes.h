/* How hard it is to get from some patches to all the others, by several measures at once. */
#pragma once

#include "label/strokes/patches.h"

typedef enum {
  /* Sums along the best route. */
  POPUP_ROUTE_EFFORT,   /* a blend of the rest */
  POPUP_ROUTE_CONTRAST, /* squared changes of look */
  POPUP_ROUTE_EDGES,    /* squared edges */
  POPUP_ROUTE_LENGTH,   /* diagonals, and more for each change of label */
  /* The worst step of the best route. */
  POPUP_ROUTE_WORST_EDGE,
  POPUP_ROUTE_WORST_CHANGE,       /* of look */
  POPUP_ROUTE_WORST_DISAGREEMENT, /* of likelihoods */
  POPUP_ROUTE_WORST_DOUBT,        /* the analysis's, about the brush's label */
  POPUP_ROUTE_MEASURES,
} PopupRouteMeasure;

#define POPUP_NO_ROUTE 1e9f

typedef struct {
  float costs[POPUP_ROUTE_MEASURES];
  int origin; /* the patch where the route of least effort starts */
} PopupRoute;

/* Returns a route for each patch, to be freed with g_free(). `head_starts` has the effort already
 * spent at each patch where routes start, and POPUP_NO_ROUTE elsewhere. */
PopupRoute *popup_routes_find(const PopupPatches *graph, PopupBrush brush,
                              const float *head_starts);
