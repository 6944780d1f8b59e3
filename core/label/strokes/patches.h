/* The photo as a graph of small patches, over which strokes spread. A patch lies in one superpixel
 * and has one label, and is either all unpainted or all painted with one brush. */
#pragma once

#include "label/classic/superpixels.h"
#include "label/labels.h"

typedef enum {
  POPUP_BRUSH_GROUND,
  POPUP_BRUSH_VERTICAL,
  POPUP_BRUSH_SKY,
  POPUP_BRUSH_OBJECT,
  POPUP_BRUSH_COUNT,
  POPUP_BRUSH_NONE = POPUP_BRUSH_COUNT,
} PopupBrush;

#define POPUP_LOOK_SIZE 5
#define POPUP_LOOK_COLOURS 3

/* Means over some pixels. */
typedef union {
  struct {
    float likelihoods[POPUP_LABEL_COUNT]; /* 0..1 */
    float look[POPUP_LOOK_SIZE];          /* colour, then texture, in about equally telling units */
    float x, y;                           /* in diagonals of the photo */
  };
  float all[POPUP_LABEL_COUNT + POPUP_LOOK_SIZE + 2];
} PopupTraits;

typedef struct {
  PopupTraits traits;
  float area;                /* its share of the photo */
  PopupBrush label, painted; /* by the analysis, and by the user */
} PopupPatch;

typedef struct {
  int a, b;     /* two patches that touch; a < b */
  float length; /* of their border, in pixels */
  float edge;   /* the mean step in colour across it, in levels */
} PopupLink;

typedef struct {
  float width, height; /* of the photo, in diagonals */
  int count, link_count;
  PopupPatch *patches;
  PopupLink *links; /* roughly from the top down */
  int *ids;         /* each pixel's patch */
} PopupPatches;

PopupBrush popup_brush_for_label(PopupLabel label);

/* The part of the work that does not depend on the strokes. */
PopupSuperpixels *popup_patches_segment(const PopupImage *photo);

/* All have the same size. `labels` are those that the user saw before painting `painted`. */
PopupPatches *popup_patches_new(const PopupImage *photo, const PopupSuperpixels *superpixels,
                                const PopupImage *likelihoods, const PopupImage *labels,
                                const PopupImage *painted);
void popup_patches_free(PopupPatches *patches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupPatches, popup_patches_free)

/* The analysis's likelihood of what `brush` paints. */
float popup_traits_likelihood(const PopupTraits *traits, PopupBrush brush);

/* Over the first `count` values of two looks. */
static inline float popup_look_distance_squared(const float *a, const float *b, int count) {
  float sum = 0;
  for (int i = 0; i < count; i++)
    sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sum;
}

/* 0 for equal likelihoods, and 1 for opposed ones. */
float popup_traits_disagreement(const PopupTraits *a, const PopupTraits *b);
