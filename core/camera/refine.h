/* From a rough hypothesis to the best one near it. */
#pragma once

#include "camera/votes.h"

typedef struct {
  const PopupEvidence *evidence;
  const PopupVoters *voters;
  PopupShape shape;
} PopupProblem;

/* Sets the hypothesis's cost. */
void popup_hypothesis_judge(PopupHypothesis *hypothesis, const PopupProblem *problem);

/* Moves all of its unknowns together, by reweighted least squares, and sets its cost. */
void popup_hypothesis_refine(PopupHypothesis *hypothesis, const PopupProblem *problem);

/* The standard deviation of one unknown about a refined hypothesis. */
double popup_hypothesis_get_spread(const PopupHypothesis *hypothesis, const PopupProblem *problem,
                                   PopupUnknown unknown);
