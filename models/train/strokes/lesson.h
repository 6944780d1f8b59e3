/* Examples for the trees that spread strokes, from a simulated user's work on one photo. */
#pragma once

#include "common/examples.h"
#include "data-folder.h"
#include "label/analysis.h"

typedef struct {
  const PopupLabeller *labeller;
  PopupForest forest; /* spreads the strokes meanwhile; with no trees, there is only one stroke */
  guint32 seed;
} PopupLesson;

/* Adds rows of PopupClues to `table`. */
gboolean popup_lesson_give(PopupLesson lesson, const PopupSample *sample,
                           const PopupExampleTable *table, GError **error);
