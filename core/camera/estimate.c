#include "camera/estimate.h"

#include "camera/search.h"

#define BARREL_STEP 0.06 /* moves the corners by 1.5% */
#define BARREL_STEPS 4
#define BARREL_COST 0.5    /* nats for each step */
#define TEMPERATURE 2.0    /* nats; costs overstate the odds between rivals */
#define NEAR 0.05          /* heights; the confidence is the chance of an error below this */
#define SPREAD_FACTOR 1.5  /* likewise, curvature understates the error */
#define SURE_FOCAL 0.12    /* the spread of its log at which the lens counts as measured */
#define WELL_SUPPORTED 2.0 /* times the cost of a family */

/* The rivals that agree with the best, weighted by their odds; returns their share of all. */
static double blend(const GArray *rivals, const PopupProblem *problem, PopupHypothesis *mean) {
  const PopupHypothesis *all = (const PopupHypothesis *)rivals->data;
  PopupHorizon best = popup_hypothesis_get_horizon(all, problem->shape);
  double total = 0, agreeing = 0, sums[POPUP_BEARING] = {0};
  for (guint i = 0; i < rivals->len; i++) {
    double odds = exp((all[0].cost - all[i].cost) / TEMPERATURE);
    total += odds;
    if (popup_horizon_gap(best, popup_hypothesis_get_horizon(&all[i], problem->shape)) > NEAR)
      continue;
    agreeing += odds;
    for (int unknown = 0; unknown < POPUP_BEARING; unknown++)
      sums[unknown] += odds * all[i].of[unknown];
  }
  *mean = all[0];
  for (int unknown = 0; unknown < POPUP_BEARING; unknown++)
    mean->of[unknown] = sums[unknown] / agreeing;
  return agreeing / total;
}

static void set_lens(PopupPerspective *perspective, const PopupHypothesis *hypothesis,
                     const PopupProblem *problem) {
  double degrees = problem->evidence->exif_field_of_view;
  perspective->lens_source = POPUP_LENS_EXIF;
  if (degrees <= 0) {
    gboolean sure = popup_hypothesis_get_spread(hypothesis, problem, POPUP_LOG_FOCAL) < SURE_FOCAL;
    perspective->lens_source = sure ? POPUP_LENS_VANISHING_POINTS : POPUP_LENS_PRIOR;
    degrees =
        2 * atan(problem->shape.width / 2 / exp(hypothesis->of[POPUP_LOG_FOCAL])) / POPUP_DEGREE;
  }
  perspective->field_of_view = CLAMP(degrees, POPUP_MIN_FIELD_OF_VIEW, POPUP_MAX_FIELD_OF_VIEW);
}

static void set_vanishing_points(PopupPerspective *perspective, const PopupHypothesis *best,
                                 const PopupHypothesis *mean, const PopupProblem *problem) {
  PopupTally tally;
  popup_votes_tally(problem->voters, best, &tally);
  double *gains = tally.gains + 1;
  while (perspective->vanishing_point_count < best->level_count) {
    int family = 0;
    for (int other = 1; other < best->level_count; other++)
      family = gains[other] > gains[family] ? other : family;
    if (gains[family] < WELL_SUPPORTED * problem->voters->family_cost)
      return;
    gains[family] = 0;
    PopupVector point = popup_hypothesis_get_point(mean, family);
    perspective->vanishing_points[perspective->vanishing_point_count++] = popup_vector_normalise(
        popup_vector_scale((PopupVector){point.x / problem->shape.width + point.z / 2,
                                         point.y / problem->shape.height + point.z / 2, point.z},
                           copysign(1, point.z)));
  }
}

static PopupPerspective conclude(const GArray *rivals, const PopupProblem *problem) {
  const PopupHypothesis *best = &g_array_index(rivals, PopupHypothesis, 0);
  PopupHypothesis mean;
  double share = blend(rivals, problem, &mean);
  double spread =
      (popup_hypothesis_get_spread(best, problem, POPUP_OFFSET) +
       popup_hypothesis_get_spread(best, problem, POPUP_ROLL) * problem->shape.width / 2) /
      problem->shape.height;
  PopupPerspective perspective = {
      .horizon = popup_hypothesis_get_horizon(&mean, problem->shape),
      .confidence = share * erf(NEAR / (SPREAD_FACTOR * spread) / G_SQRT2),
  };
  set_lens(&perspective, &mean, problem);
  set_vanishing_points(&perspective, best, &mean, problem);
  return perspective;
}

PopupPerspective popup_perspective_estimate(const PopupEvidence *evidence) {
  PopupPerspective perspective = {0};
  double least = G_MAXDOUBLE;
  for (int step = 0; step < BARREL_STEPS; step++) {
    g_autoptr(PopupVoters) voters = popup_voters_new(evidence, step * BARREL_STEP);
    PopupProblem problem = {evidence, voters,
                            popup_shape_of(evidence->segments->width, evidence->segments->height)};
    g_autoptr(GArray) rivals = popup_hypotheses_search(&problem);
    double cost = g_array_index(rivals, PopupHypothesis, 0).cost + step * BARREL_COST;
    if (cost >= least)
      break;
    least = cost;
    perspective = conclude(rivals, &problem);
  }
  return perspective;
}
