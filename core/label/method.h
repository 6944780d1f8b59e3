/* What a labelling method offers to the analysis. */
#pragma once

#include "base/task.h"
#include "camera/guess.h"
#include "label/labels.h"
#include "label/relief.h"
#include "learn/model-file.h"

typedef struct {
  PopupImage *likelihoods; /* as in PopupAnalysis */
  PopupHorizonGuess guess; /* all zero if the method has none */
  PopupRelief relief;
} PopupEstimate;

typedef struct {
  const char *name; /* also in its model files, and the stem of the built-in one */
  /* The model may point into `file`, which outlives it. */
  gpointer (*load)(const PopupModelFile *file, GError **error);
  GDestroyNotify free;
  /* May run on several threads at once. */
  gboolean (*run)(gconstpointer model, const PopupImage *photo, guint32 seed, const PopupTask *task,
                  PopupEstimate *estimate, GError **error);
} PopupMethod;
