/* What tells whether a patch belongs with the strokes of one brush. It is a row of floats for the
 * trees of models/strokes.model, so a change to it needs a newly trained model. */
#pragma once

#include "label/strokes/routes.h"

/* How far a look is from those of a group of patches. */
typedef struct {
  float nearest, density;
} PopupResemblance;

typedef struct {
  /* The patch. */
  float brush, label;
  float likelihood, label_likelihood, object_likelihood, vegetation_likelihood, terrain_likelihood;
  float luma, texture, y, area;
  float brush_above, brush_below, brush_beside; /* the analysis's share of the brush's label */
  float region_area, region_likelihood, region_painted; /* over its connected label */

  /* The stroke that reaches it with the least effort, and how the patch differs from it. */
  float stroke_label, same_label, stroke_likelihood, stroke_area, stroke_corrects, stroke_y;
  float log_odds_change, disagreement, kind_agreement;
  float look_change[POPUP_LOOK_SIZE], colour_distance, look_distance;
  float across, down, distance, start_distance, start_down;

  float route[POPUP_ROUTE_MEASURES];       /* from the brush's strokes */
  float rival_route[POPUP_ROUTE_MEASURES]; /* that, as a share of it and other brushes' best */
  float effort_per_distance, climb;
  float effort_from_label; /* from where the analysis already has the brush's label */
  PopupResemblance to_strokes, to_brush_label, to_own_label;
  float strokes_over_own_label, rivals_over_strokes;
} PopupClues;

#define POPUP_CLUE_COUNT ((int)(sizeof(PopupClues) / sizeof(float)))

/* For each brush, the clues of every patch, or NULL if it painted nothing. */
typedef struct {
  PopupClues *of[POPUP_BRUSH_COUNT];
} PopupClueSets;

PopupClueSets popup_clues_find(const PopupPatches *graph);
void popup_clue_sets_clear(PopupClueSets *sets);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PopupClueSets, popup_clue_sets_clear)
