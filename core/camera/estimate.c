#include "camera/estimate.h"

#include "camera/beliefs.h"
#include "camera/search.h"

#define BARREL_STEP 0.06 /* moves the corners by 1.5% */
#define BARREL_STEPS 4
#define BARREL_COST 0.5 /* nats for each step */

#define TEMPERATURE 2.0   /* nats; costs overstate the odds between rivals */
#define SPREAD_FACTOR 2.5 /* likewise, their curvature understates the error */
#define NEAR 0.05         /* heights; the confidence is the chance of an error below this */

#define WELL_SUPPORTED 0.5 /* diagonals of lines */
#define SAME_WALL 0.17     /* the sine of the angle between two families */
#define SURE_FOCAL 0.12    /* the spread of its log at which the lens counts as measured */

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

/* The length of each level family's lines on upright things. Ripples and furrows make no wall. */
static void measure_walls(const PopupHypothesis *hypothesis, const PopupProblem *problem,
                          double *lengths) {
  const PopupVoters *voters = problem->voters;
  PopupTally tally;
  popup_votes_tally(voters, hypothesis, &tally);
  for (int i = 0; i < voters->count; i++) {
    double length = 2 * sqrtf(voters->reach[i]);
    if (tally.family[i] != POPUP_FAMILY_UPRIGHT && length > POPUP_MIN_TELLING_LENGTH)
      lengths[tally.family[i]] += length * popup_tally_get_agreement(&tally, voters, i) *
                                  problem->evidence->trust[i].upright;
  }
}

/* Leaves the well-supported level families, best first. */
static void keep_walls(PopupHypothesis *hypothesis, const PopupProblem *problem) {
  double lengths[POPUP_MAX_VANISHING_POINTS] = {0};
  measure_walls(hypothesis, problem, lengths);
  PopupHypothesis all = *hypothesis;
  for (hypothesis->level_count = 0; hypothesis->level_count < all.level_count;) {
    int family = 0;
    for (int other = 1; other < all.level_count; other++)
      family = lengths[other] > lengths[family] ? other : family;
    if (lengths[family] < WELL_SUPPORTED)
      return;
    for (int other = 0; other < all.level_count; other++) /* One untidy wall may be several. */
      if (fabs(sin(popup_hypothesis_get_azimuth(&all, other) -
                   popup_hypothesis_get_azimuth(&all, family))) < SAME_WALL)
        lengths[other] = 0;
    hypothesis->of[POPUP_BEARING + hypothesis->level_count++] = all.of[POPUP_BEARING + family];
  }
}

static void set_vanishing_points(PopupPerspective *perspective, const PopupHypothesis *walls,
                                 PopupShape shape) {
  perspective->vanishing_point_count = walls->level_count;
  for (int family = 0; family < walls->level_count; family++) {
    PopupVector point = popup_hypothesis_get_point(walls, family);
    point = (PopupVector){point.x / shape.width + point.z / 2, point.y / shape.height + point.z / 2,
                          point.z};
    perspective->vanishing_points[family] =
        popup_vector_scale(point, copysign(1, point.z) / popup_vector_length(point));
  }
}

/* A wrong lens bends every corner, so a vague measurement gives way to the usual lens. */
static void set_lens(PopupPerspective *perspective, PopupHypothesis walls,
                     const PopupProblem *problem) {
  double degrees = problem->evidence->exif_field_of_view;
  perspective->lens_source = POPUP_LENS_EXIF;
  if (degrees <= 0) {
    popup_hypothesis_refine(&walls, problem);
    gboolean sure = walls.level_count > 0 &&
                    popup_hypothesis_get_spread(&walls, problem, POPUP_LOG_FOCAL) < SURE_FOCAL;
    double focal =
        sure ? exp(walls.of[POPUP_LOG_FOCAL]) : popup_beliefs_get_focal(problem->evidence);
    perspective->lens_source = sure ? POPUP_LENS_VANISHING_POINTS : POPUP_LENS_PRIOR;
    degrees = 2 * atan(problem->shape.width / 2 / focal) / POPUP_DEGREE;
  }
  perspective->field_of_view = CLAMP(degrees, POPUP_MIN_FIELD_OF_VIEW, POPUP_MAX_FIELD_OF_VIEW);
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
  keep_walls(&mean, problem);
  set_vanishing_points(&perspective, &mean, problem->shape);
  set_lens(&perspective, mean, problem);
  return perspective;
}

/* A bent facade passes for several walls under a wrong horizon, so the lines are straightened for
 * as long as that explains them better. */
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
