#include "label/strokes/routes.h"

#include <math.h>

#include "base/parallel.h"

#define SWEEPS 4 /* down and up again; each follows a route round one more bend */
#define LABEL_CHANGE_LENGTH 0.5f
#define EFFORT_PER_DIAGONAL 60.0f
#define EFFORT_PER_DISAGREEMENT 30.0f
#define TYPICAL_CHANGE 30.0f /* levels */

/* A step turns a cost into max(cost + added, least). */
typedef struct {
  float added[POPUP_ROUTE_MEASURES], least[POPUP_ROUTE_MEASURES];
} Step;

static Step price(const PopupPatches *graph, const PopupLink *link, const float *doubts) {
  const PopupPatch *first = &graph->patches[link->a], *second = &graph->patches[link->b];
  const PopupTraits *a = &first->traits, *b = &second->traits;
  float change = popup_look_distance_squared(a->look, b->look, POPUP_LOOK_SIZE);
  float length = sqrtf((a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y));
  float disagreement = popup_traits_disagreement(a, b), edge = link->edge * link->edge;
  return (Step){.added = {[POPUP_ROUTE_EFFORT] = (change + edge) / TYPICAL_CHANGE / 2 +
                                                 EFFORT_PER_DIAGONAL * length +
                                                 EFFORT_PER_DISAGREEMENT * disagreement,
                          [POPUP_ROUTE_CONTRAST] = change,
                          [POPUP_ROUTE_EDGES] = edge,
                          [POPUP_ROUTE_LENGTH] =
                              length + (first->label == second->label ? 0 : LABEL_CHANGE_LENGTH)},
                .least = {[POPUP_ROUTE_WORST_EDGE] = link->edge,
                          [POPUP_ROUTE_WORST_CHANGE] = change,
                          [POPUP_ROUTE_WORST_DISAGREEMENT] = disagreement,
                          [POPUP_ROUTE_WORST_DOUBT] = MAX(doubts[link->a], doubts[link->b])}};
}

static inline void try_step(const PopupRoute *restrict from, const Step *restrict step,
                            PopupRoute *restrict to) {
  float effort = from->costs[POPUP_ROUTE_EFFORT] + step->added[POPUP_ROUTE_EFFORT];
  to->origin = effort < to->costs[POPUP_ROUTE_EFFORT] ? from->origin : to->origin;
  for (int m = 0; m < POPUP_ROUTE_MEASURES; m++) {
    float cost = from->costs[m] + step->added[m];
    cost = MAX(cost, step->least[m]);
    to->costs[m] = MIN(to->costs[m], cost);
  }
}

POPUP_VECTORISED static void sweep(const PopupPatches *graph, const Step *steps,
                                   PopupRoute *routes) {
  for (int turn = 0; turn < 2 * graph->link_count; turn++) {
    int i = MIN(turn, 2 * graph->link_count - 1 - turn);
    PopupRoute *a = &routes[graph->links[i].a], *b = &routes[graph->links[i].b];
    try_step(a, &steps[i], b);
    try_step(b, &steps[i], a);
  }
}

PopupRoute *popup_routes_find(const PopupPatches *graph, PopupBrush brush,
                              const float *head_starts) {
  PopupRoute *routes = g_new0(PopupRoute, graph->count);
  g_autofree float *doubts = g_new0(float, graph->count);
  for (int i = 0; i < graph->count; i++) {
    doubts[i] = 1 - popup_traits_likelihood(&graph->patches[i].traits, brush);
    for (int m = 0; head_starts[i] == POPUP_NO_ROUTE && m < POPUP_ROUTE_MEASURES; m++)
      routes[i].costs[m] = POPUP_NO_ROUTE;
    routes[i].costs[POPUP_ROUTE_EFFORT] = head_starts[i];
    routes[i].origin = i;
  }
  g_autofree Step *steps = g_new0(Step, graph->link_count);
  for (int i = 0; i < graph->link_count; i++)
    steps[i] = price(graph, &graph->links[i], doubts);
  for (int round = 0; round < SWEEPS; round++)
    sweep(graph, steps, routes);
  return routes;
}
