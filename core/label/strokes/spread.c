#include "label/strokes/spread.h"

#include <gio/gio.h>
#include <string.h>

#include "base/disjoint-sets.h"
#include "image/resample.h"
#include "label/edges/settle.h"
#include "label/likelihoods.h"
#include "learn/model-file.h"

#define MIN_CHANCE 0.5f /* that a patch belongs with a stroke, for it to change */
#define CHANCE_PER_DIAGONAL 0.6f
#define CHANGE_LEAD 0.15f /* on top of that chance; short of sure, a border can still settle */
#define SMOOTHING_ROUNDS 3
#define OWN_WEIGHT 10.0f /* of a patch's own chance, in pixels of border with no edge */
#define SOFT_EDGE 10.0f  /* levels */

GBytes *popup_spread_model_write(PopupForest forest) {
  PopupModelSection trees = {"trees", forest.trees, forest.count * sizeof(PopupTree)};
  return popup_model_file_write("strokes", &trees, 1);
}

static PopupForest built_in_forest(void) {
  static PopupModelFile *file;
  if (g_once_init_enter(&file)) {
    g_autoptr(GBytes) bytes = g_resources_lookup_data("/photo-popup/models/strokes.model", 0, NULL);
    g_once_init_leave(&file, popup_model_file_open(bytes, NULL));
  }
  PopupForest forest = {0};
  forest.trees = popup_model_file_get_array(file, "trees", sizeof(PopupTree), &forest.count, NULL);
  g_assert(forest.trees && popup_forest_fits(forest, POPUP_CLUE_COUNT));
  return forest;
}

/* Patches with no edge between them come to agree. */
static void smooth(const PopupPatches *graph, PopupBrush brush, const PopupClassShares *estimates,
                   float *chances) {
  g_autofree float *sums = g_new0(float, graph->count);
  g_autofree float *weights = g_new0(float, graph->count);
  for (int round = 0; round <= SMOOTHING_ROUNDS; round++) {
    for (int i = 0; i < graph->count; i++) {
      PopupBrush painted = graph->patches[i].painted;
      chances[i] = painted != POPUP_BRUSH_NONE
                       ? (float)(painted == brush)
                       : (sums[i] + OWN_WEIGHT * estimates[i].of[POPUP_CLASS_FOLLOWS]) /
                             (weights[i] + OWN_WEIGHT);
      sums[i] = weights[i] = 0;
    }
    for (int i = 0; i < graph->link_count; i++) {
      PopupLink link = graph->links[i];
      float spread = 1 + link.edge * link.edge / (SOFT_EDGE * SOFT_EDGE);
      float weight = link.length / (spread * spread);
      sums[link.a] += weight * chances[link.b];
      sums[link.b] += weight * chances[link.a];
      weights[link.a] += weight;
      weights[link.b] += weight;
    }
  }
}

typedef struct {
  PopupBrush brush;
  float chance;
  float distance; /* from the brush's stroke, in diagonals */
} Choice;

/* A stroke in a patch's first label only takes it back from other strokes if it is the nearest. */
static gboolean has_a_say(const PopupPatch *patch, const PopupClues *clues, PopupBrush brush) {
  return patch->label != brush || clues->rival_route[POPUP_ROUTE_EFFORT] < 0.5f;
}

/* Each patch's likeliest brush, or else its own label. */
static Choice *choose(const PopupPatches *graph, const PopupClueSets *clues, PopupForest forest) {
  Choice *choices = g_new0(Choice, graph->count);
  g_autofree float *chances = g_new0(float, graph->count);
  g_autofree PopupClassShares *estimates = g_new0(PopupClassShares, graph->count);
  for (int i = 0; i < graph->count; i++)
    choices[i] = (Choice){.brush = graph->patches[i].label, .chance = MIN_CHANCE};
  for (PopupBrush brush = 0; brush < POPUP_BRUSH_COUNT; brush++) {
    if (!clues->of[brush])
      continue;
    popup_forest_predict(forest, (const float *)clues->of[brush], POPUP_CLUE_COUNT, graph->count,
                         estimates);
    smooth(graph, brush, estimates, chances);
    for (int i = 0; i < graph->count; i++)
      if (chances[i] > choices[i].chance &&
          has_a_say(&graph->patches[i], &clues->of[brush][i], brush))
        choices[i] = (Choice){brush, chances[i], clues->of[brush][i].start_distance};
  }
  return choices;
}

/* For each patch, whether patches of its own choice join it to paint that changes a label. Unless
 * `detours`, all of them must have had the same label. */
static gboolean *find_joined(const PopupPatches *graph, const Choice *choices, gboolean detours) {
  const PopupPatch *patches = graph->patches;
  g_autofree int *regions = popup_sets_new(graph->count);
  for (int i = 0; i < graph->link_count; i++) {
    int a = graph->links[i].a, b = graph->links[i].b;
    if (choices[a].brush == choices[b].brush && (detours || patches[a].label == patches[b].label))
      popup_sets_join(regions, a, b);
  }
  gboolean *joined = g_new0(gboolean, graph->count);
  for (int i = 0; i < graph->count; i++)
    if (patches[i].painted == choices[i].brush && patches[i].painted != patches[i].label)
      joined[popup_sets_find(regions, i)] = TRUE;
  for (int i = 0; i < graph->count; i++)
    joined[i] = joined[popup_sets_find(regions, i)];
  return joined;
}

/* The region under a stroke follows it readily. One that only adjoins it must be surer the further
 * off it is, and an object there stays an object. Other patches get POPUP_BRUSH_NONE. */
static void keep_joined_changes(const PopupPatches *graph, Choice *choices) {
  g_autofree gboolean *under = find_joined(graph, choices, FALSE);
  g_autofree gboolean *adjoining = find_joined(graph, choices, TRUE);
  for (int i = 0; i < graph->count; i++) {
    PopupBrush label = graph->patches[i].label;
    gboolean convincing =
        choices[i].chance > MIN_CHANCE + CHANCE_PER_DIAGONAL * choices[i].distance &&
        !(label == POPUP_BRUSH_OBJECT && choices[i].brush == POPUP_BRUSH_VERTICAL);
    if (choices[i].brush == label || !(under[i] || (adjoining[i] && convincing)))
      choices[i].brush = POPUP_BRUSH_NONE;
  }
}

static PopupLabel label_for_brush(PopupBrush brush, const guint8 *pixel) {
  if (brush == POPUP_BRUSH_OBJECT)
    return POPUP_LABEL_OBJECT;
  PopupLabel kind = popup_likeliest_kind(pixel);
  return brush == POPUP_BRUSH_VERTICAL && kind != POPUP_LABEL_OBJECT ? kind
                                                                     : POPUP_LABEL_GROUND + brush;
}

PopupImage *popup_spread_by_clues(const PopupPatches *graph, const PopupClueSets *clues,
                                  PopupForest forest, const PopupImage *likelihoods) {
  g_autofree Choice *changes = choose(graph, clues, forest);
  keep_joined_changes(graph, changes);
  PopupImage *result = popup_image_copy(likelihoods);
  for (gsize i = 0; i < popup_image_area(result); i++) {
    PopupBrush brush = changes[graph->ids[i]].brush;
    if (brush == POPUP_BRUSH_NONE)
      continue;
    guint8 *pixel = result->pixels + i * POPUP_LABEL_COUNT;
    PopupLabel label = label_for_brush(brush, pixel);
    PopupLabel before = popup_likeliest_label(pixel);
    int likelihood = (int)(255 * MIN(changes[graph->ids[i]].chance + CHANGE_LEAD, 1));
    memset(pixel, 0, POPUP_LABEL_COUNT);
    pixel[before] = (guint8)(255 - likelihood);
    pixel[label] += (guint8)likelihood;
  }
  return result;
}

/* Unlike the nearest pixel, this loses no thin stroke. NULL if nothing is painted. */
static PopupImage *shrink_strokes(const PopupImage *corrections, int width, int height) {
  g_autoptr(PopupImage) source = popup_image_resize_nearest(
      corrections, MAX(corrections->width, width), MAX(corrections->height, height));
  g_autoptr(PopupImage) painted = popup_image_new(width, height, 1);
  gboolean any = FALSE;
  for (int y = 0; y < source->height; y++) {
    const guint8 *row = popup_image_at(source, 0, y);
    guint8 *out = popup_image_at(painted, 0, (int)((gint64)y * height / source->height));
    for (int x = 0, end = 0; x < source->width; x = end) {
      end = popup_run_end(row, x, source->width);
      if (row[x] == POPUP_LABEL_NONE)
        continue;
      gint64 first = (gint64)x * width / source->width;
      memset(out + first, row[x], (gint64)(end - 1) * width / source->width - first + 1);
      any = TRUE;
    }
  }
  return any ? g_steal_pointer(&painted) : NULL;
}

PopupImage *popup_spread_strokes(const PopupImage *photo, const PopupImage *likelihoods,
                                 const PopupImage *corrections) {
  g_autoptr(PopupImage) painted = shrink_strokes(corrections, photo->width, photo->height);
  if (!painted)
    return popup_image_ref(likelihoods);
  g_autoptr(PopupSuperpixels) superpixels = popup_patches_segment(photo);
  g_autoptr(PopupImage) labels = popup_settle_labels(photo, likelihoods);
  g_autoptr(PopupPatches) graph =
      popup_patches_new(photo, superpixels, likelihoods, labels, painted);
  g_auto(PopupClueSets) clues = popup_clues_find(graph);
  return popup_spread_by_clues(graph, &clues, built_in_forest(), likelihoods);
}
