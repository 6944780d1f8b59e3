#include "label/strokes/clues.h"

#include <math.h>
#include <string.h>

#include "base/disjoint-sets.h"
#include "base/parallel.h"

#define SAMPLE_SIZE 48
#define LOOK_WIDTH 15.0f /* levels; of the kernel in a resemblance's density */
#define FAR_LOOK 1e4f
#define GRID 16
#define ODDS_FLOOR 0.01f
#define SPILL_EFFORT 0.5f /* for each level between a painted patch and its whole stroke */

/* Looks drawn from a group of patches. */
typedef struct {
  float looks[POPUP_LOOK_SIZE][SAMPLE_SIZE];
} Sample;

/* Connected patches that share a brush, which makes a stroke, or a label. */
typedef struct {
  PopupTraits traits;
  float area;
  float label_areas[POPUP_BRUSH_COUNT], painted_areas[POPUP_BRUSH_COUNT + 1];
} Group;

typedef struct {
  const PopupPatches *graph;
  const Group *strokes, *regions; /* each patch's */
  PopupRoute *routes[POPUP_BRUSH_COUNT];
  Sample painted[POPUP_BRUSH_COUNT], labelled[POPUP_BRUSH_COUNT];

  /* For the brush in hand. */
  PopupBrush brush;
  PopupRoute *routes_from_label;
  float areas[GRID][GRID], brush_areas[GRID][GRID];
  PopupClues *clues;
} Inquiry;

static gboolean same_paint(const PopupPatch *a, const PopupPatch *b) {
  return a->painted == b->painted;
}

static gboolean same_label(const PopupPatch *a, const PopupPatch *b) {
  return a->label == b->label;
}

/* Returns each patch's group. */
static Group *find_groups(const PopupPatches *graph,
                          gboolean (*belong)(const PopupPatch *, const PopupPatch *)) {
  g_autofree int *parents = popup_sets_new(graph->count);
  for (int i = 0; i < graph->link_count; i++)
    if (belong(&graph->patches[graph->links[i].a], &graph->patches[graph->links[i].b]))
      popup_sets_join(parents, graph->links[i].a, graph->links[i].b);
  Group *groups = g_new0(Group, graph->count);
  for (int i = 0; i < graph->count; i++) {
    const PopupPatch *patch = &graph->patches[i];
    Group *group = &groups[popup_sets_find(parents, i)];
    group->area += patch->area;
    group->label_areas[patch->label] += patch->area;
    group->painted_areas[patch->painted] += patch->area;
    float share = patch->area / group->area;
    for (gsize t = 0; t < G_N_ELEMENTS(patch->traits.all); t++)
      group->traits.all[t] += share * (patch->traits.all[t] - group->traits.all[t]);
  }
  for (int i = 0; i < graph->count; i++)
    groups[i] = groups[popup_sets_find(parents, i)];
  return groups;
}

/* NULL if the brush painted nothing. Paint unlike the rest of its stroke has probably spilt over
 * an edge, and starts late. */
static PopupRoute *route_from_strokes(const Inquiry *inquiry, PopupBrush brush) {
  const PopupPatches *graph = inquiry->graph;
  g_autofree float *head_starts = g_new(float, graph->count);
  gboolean used = FALSE;
  for (int i = 0; i < graph->count; i++) {
    head_starts[i] = POPUP_NO_ROUTE;
    if (graph->patches[i].painted != brush)
      continue;
    const Group *stroke = &inquiry->strokes[i];
    head_starts[i] =
        SPILL_EFFORT * sqrtf(popup_look_distance_squared(graph->patches[i].traits.look,
                                                         stroke->traits.look, POPUP_LOOK_COLOURS));
    used = TRUE;
  }
  return used ? popup_routes_find(graph, brush, head_starts) : NULL;
}

static PopupRoute *route_from_label(const PopupPatches *graph, PopupBrush brush) {
  g_autofree float *head_starts = g_new(float, graph->count);
  for (int i = 0; i < graph->count; i++)
    head_starts[i] = graph->patches[i].label == brush ? 0 : POPUP_NO_ROUTE;
  return popup_routes_find(graph, brush, head_starts);
}

static float painted_weight(const PopupPatch *patch, PopupBrush brush) {
  return patch->painted == brush ? patch->area : 0;
}

static float labelled_weight(const PopupPatch *patch, PopupBrush brush) {
  float likelihood = popup_traits_likelihood(&patch->traits, brush);
  return patch->label == brush ? patch->area * likelihood * likelihood * likelihood : 0;
}

/* At even steps of weight. */
static Sample draw_sample(const PopupPatches *graph, float (*weigh)(const PopupPatch *, PopupBrush),
                          PopupBrush brush) {
  Sample sample = {0};
  for (int s = 0; s < SAMPLE_SIZE; s++)
    sample.looks[0][s] = FAR_LOOK;
  float total = 0, sum = 0;
  for (int i = 0; i < graph->count; i++)
    total += weigh(&graph->patches[i], brush);
  for (int i = 0, s = 0; i < graph->count; i++) {
    sum += weigh(&graph->patches[i], brush);
    for (; s < SAMPLE_SIZE && sum * SAMPLE_SIZE > ((float)s + 0.5f) * total; s++)
      for (int k = 0; k < POPUP_LOOK_SIZE; k++)
        sample.looks[k][s] = graph->patches[i].traits.look[k];
  }
  return sample;
}

POPUP_VECTORISED static PopupResemblance resemble(const float *look, const Sample *sample) {
  float spreads[SAMPLE_SIZE] = {0}, kernels[SAMPLE_SIZE];
  for (int k = 0; k < POPUP_LOOK_SIZE; k++)
    for (int s = 0; s < SAMPLE_SIZE; s++)
      spreads[s] += (look[k] - sample->looks[k][s]) * (look[k] - sample->looks[k][s]);
  for (int s = 0; s < SAMPLE_SIZE; s++) {
    float spread = 1 + spreads[s] * (1 / (LOOK_WIDTH * LOOK_WIDTH));
    kernels[s] = 1 / (spread * spread);
  }
  PopupResemblance result = {G_MAXFLOAT, 0};
  for (int s = 0; s < SAMPLE_SIZE; s++)
    result = (PopupResemblance){MIN(result.nearest, spreads[s]), result.density + kernels[s]};
  return result;
}

static int grid_index(float place, float extent) {
  return MIN((int)(place / extent * GRID), GRID - 1);
}

static void fill_grid(Inquiry *inquiry) {
  const PopupPatches *graph = inquiry->graph;
  memset(inquiry->areas, 0, sizeof inquiry->areas);
  memset(inquiry->brush_areas, 0, sizeof inquiry->brush_areas);
  for (int i = 0; i < graph->count; i++) {
    const PopupPatch *patch = &graph->patches[i];
    int row = grid_index(patch->traits.y, graph->height);
    int column = grid_index(patch->traits.x, graph->width);
    inquiry->areas[row][column] += patch->area;
    inquiry->brush_areas[row][column] +=
        patch->area * popup_traits_likelihood(&patch->traits, inquiry->brush);
  }
}

/* Over `count` cells, `step` apart. Negative if they are empty. */
static float brush_share(const Inquiry *inquiry, int first, int step, int count) {
  float part = 0, whole = 0;
  for (int cell = first; cell < first + count * step; cell += step) {
    part += inquiry->brush_areas[cell / GRID][cell % GRID];
    whole += inquiry->areas[cell / GRID][cell % GRID];
  }
  return whole > 0 ? part / whole : -1;
}

static PopupClues describe_patch(const Inquiry *inquiry, const PopupPatch *patch,
                                 const Group *region) {
  const PopupTraits *traits = &patch->traits;
  int row = grid_index(traits->y, inquiry->graph->height);
  int column = grid_index(traits->x, inquiry->graph->width);
  return (PopupClues){
      .brush = (float)inquiry->brush,
      .label = (float)patch->label,
      .likelihood = popup_traits_likelihood(traits, inquiry->brush),
      .label_likelihood = popup_traits_likelihood(traits, patch->label),
      .object_likelihood = traits->likelihoods[POPUP_LABEL_OBJECT],
      .vegetation_likelihood = traits->likelihoods[POPUP_LABEL_VEGETATION],
      .terrain_likelihood = traits->likelihoods[POPUP_LABEL_TERRAIN],
      .region_area = region->area,
      .region_likelihood = popup_traits_likelihood(&region->traits, inquiry->brush),
      .region_painted = region->painted_areas[inquiry->brush] / region->area,
      .luma = traits->look[0],
      .texture = traits->look[POPUP_LOOK_COLOURS] + traits->look[POPUP_LOOK_COLOURS + 1],
      .y = traits->y / inquiry->graph->height,
      .area = patch->area,
      .brush_above = brush_share(inquiry, column, GRID, row),
      .brush_below = brush_share(inquiry, (row + 1) * GRID + column, GRID, GRID - row - 1),
      .brush_beside = brush_share(inquiry, row * GRID, 1, GRID),
  };
}

static float log_odds(float likelihood) {
  return logf((likelihood + ODDS_FLOOR) / (MAX(1 - likelihood, 0) + ODDS_FLOOR));
}

/* The chance that two things are of one kind, if both are vertical. */
static float kind_agreement(const PopupTraits *a, const PopupTraits *b) {
  float sum = a->likelihoods[POPUP_LABEL_VERTICAL] * b->likelihoods[POPUP_LABEL_VERTICAL];
  for (int kind = POPUP_LABEL_STRUCTURE; kind < POPUP_LABEL_COUNT; kind++)
    sum += a->likelihoods[kind] * b->likelihoods[kind];
  return sum / (popup_traits_likelihood(a, POPUP_BRUSH_VERTICAL) *
                    popup_traits_likelihood(b, POPUP_BRUSH_VERTICAL) +
                G_MINFLOAT);
}

static void compare_with_stroke(const Inquiry *inquiry, const PopupPatch *patch, int origin,
                                PopupClues *clues) {
  const Group *stroke = &inquiry->strokes[origin];
  const PopupPatch *start = &inquiry->graph->patches[origin];
  const PopupTraits *own = &patch->traits, *other = &stroke->traits;
  clues->stroke_label = (float)start->label;
  clues->same_label = stroke->label_areas[patch->label] / stroke->area;
  clues->stroke_likelihood = popup_traits_likelihood(other, inquiry->brush);
  clues->stroke_area = stroke->area;
  clues->stroke_corrects = 1 - stroke->label_areas[inquiry->brush] / stroke->area;
  clues->stroke_y = other->y / inquiry->graph->height;
  clues->log_odds_change = log_odds(clues->likelihood) - log_odds(clues->stroke_likelihood);
  clues->disagreement = popup_traits_disagreement(own, other);
  clues->kind_agreement = kind_agreement(own, other);
  for (int k = 0; k < POPUP_LOOK_SIZE; k++)
    clues->look_change[k] = own->look[k] - other->look[k];
  clues->colour_distance = popup_look_distance_squared(own->look + 1, other->look + 1, 2);
  clues->look_distance = popup_look_distance_squared(own->look, other->look, POPUP_LOOK_SIZE);
  clues->across = fabsf(own->x - other->x);
  clues->down = own->y - other->y;
  clues->distance = hypotf(clues->across, clues->down);
  clues->start_down = own->y - start->traits.y;
  clues->start_distance = hypotf(own->x - start->traits.x, clues->start_down);
}

static void compare_routes(const Inquiry *inquiry, int patch, PopupClues *clues) {
  const float *own = inquiry->routes[inquiry->brush][patch].costs;
  for (int m = 0; m < POPUP_ROUTE_MEASURES; m++) {
    float rival = POPUP_NO_ROUTE;
    for (PopupBrush brush = 0; brush < POPUP_BRUSH_COUNT; brush++)
      if (brush != inquiry->brush && inquiry->routes[brush])
        rival = MIN(rival, inquiry->routes[brush][patch].costs[m]);
    clues->route[m] = own[m];
    clues->rival_route[m] = rival < POPUP_NO_ROUTE ? own[m] / (own[m] + rival + 1e-6f) : -1;
  }
  clues->effort_per_distance = own[POPUP_ROUTE_EFFORT] / (clues->start_distance + 1.0f / GRID);
  clues->climb = log_odds(own[POPUP_ROUTE_WORST_DOUBT]) + log_odds(clues->stroke_likelihood);
  clues->effort_from_label = inquiry->routes_from_label[patch].costs[POPUP_ROUTE_EFFORT];
}

static void compare_looks(const Inquiry *inquiry, const PopupPatch *patch, PopupClues *clues) {
  const float *look = patch->traits.look;
  clues->to_strokes = resemble(look, &inquiry->painted[inquiry->brush]);
  clues->to_brush_label = resemble(look, &inquiry->labelled[inquiry->brush]);
  clues->to_own_label = resemble(look, &inquiry->labelled[patch->label]);
  clues->strokes_over_own_label =
      clues->to_strokes.density / (clues->to_own_label.density + G_MINFLOAT);
  for (PopupBrush brush = 0; brush < POPUP_BRUSH_COUNT; brush++)
    if (brush != inquiry->brush && inquiry->routes[brush])
      clues->rivals_over_strokes += resemble(look, &inquiry->painted[brush]).density /
                                    (clues->to_strokes.density + G_MINFLOAT);
}

static void gather_clues(int begin, int end, gpointer data) {
  const Inquiry *inquiry = data;
  for (int i = begin; i < end; i++) {
    const PopupPatch *patch = &inquiry->graph->patches[i];
    PopupClues *clues = &inquiry->clues[i];
    *clues = describe_patch(inquiry, patch, &inquiry->regions[i]);
    compare_with_stroke(inquiry, patch, inquiry->routes[inquiry->brush][i].origin, clues);
    compare_routes(inquiry, i, clues);
    compare_looks(inquiry, patch, clues);
  }
}

PopupClueSets popup_clues_find(const PopupPatches *graph) {
  g_autofree Group *strokes = find_groups(graph, same_paint);
  g_autofree Group *regions = find_groups(graph, same_label);
  Inquiry inquiry = {.graph = graph, .strokes = strokes, .regions = regions};
  for (PopupBrush brush = 0; brush < POPUP_BRUSH_COUNT; brush++) {
    inquiry.routes[brush] = route_from_strokes(&inquiry, brush);
    inquiry.painted[brush] = draw_sample(graph, painted_weight, brush);
    inquiry.labelled[brush] = draw_sample(graph, labelled_weight, brush);
  }
  PopupClueSets sets = {0};
  for (PopupBrush brush = 0; brush < POPUP_BRUSH_COUNT; brush++) {
    if (!inquiry.routes[brush])
      continue;
    g_autofree PopupRoute *routes_from_label = route_from_label(graph, brush);
    inquiry.brush = brush;
    inquiry.routes_from_label = routes_from_label;
    inquiry.clues = sets.of[brush] = g_new(PopupClues, graph->count);
    fill_grid(&inquiry);
    popup_parallel_for(graph->count, 512, gather_clues, &inquiry);
  }
  for (PopupBrush brush = 0; brush < POPUP_BRUSH_COUNT; brush++)
    g_free(inquiry.routes[brush]);
  return sets;
}

void popup_clue_sets_clear(PopupClueSets *sets) {
  for (PopupBrush brush = 0; brush < POPUP_BRUSH_COUNT; brush++)
    g_clear_pointer(&sets->of[brush], g_free);
}
