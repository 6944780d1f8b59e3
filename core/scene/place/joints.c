/* Pieces that meet share their edge, and one that hides another is in front of it. */
#include "scene/place/solver.h"

/* For each diagonal of border. */
constexpr double MEETING_WEIGHT = 35.0;
constexpr double PARTS_WEIGHT = 100.0; /* between objects, which are then likely parts of one */
constexpr double SIDE_PARTS_WEIGHT = 40.0;
constexpr double FITTING_WEIGHT = 700.0; /* between a building and what stands on its roof */
constexpr double HIDING_WEIGHT = 220.0;
constexpr double SEAM_WEIGHT = 3000.0; /* between level ground and its slope */

constexpr double MEETING_SPREAD = 0.04;
constexpr double HIDING_SPREAD = 0.04;
constexpr double SURE_LEAD = 1.0;     /* the log odds from which two pieces are unlikely to meet */
constexpr double CARRIED_DOUBT = 2.5; /* times that, outdoors, for an object over another */
constexpr double FITTING_SHARE = 0.1; /* of its building's area */
constexpr double MAX_OVERHANG = 0.15; /* of its own width */

/* The least gap behind an object, and behind anything else, as a logarithm. */
constexpr double OBJECT_GAP = 0.11;
constexpr double LEAST_GAP = 0.08;

/* Without the network: the usual gap, and how much of a border's weight it has. */
constexpr double USUAL_GAP = 0.3;
constexpr double USUAL_SPREAD = 0.3;
constexpr double UNSEEN_WEIGHT = 10.0;

/* From 0 to 1, how much the upper piece is like a chimney or a mast on the lower. */
static double find_fitting(const PopupCutout *cutout, const PopupBorder *border) {
  const PopupPiece *upper = &cutout->pieces[border->pieces[0]],
                   *lower = &cutout->pieces[border->pieces[1]];
  double overhang = fmax(lower->from - upper->from, upper->to - lower->to);
  double most_lead = upper->kind == POPUP_KIND_WALL ? SURE_LEAD : 0;
  if (!border->stacked || border->lead > most_lead || popup_kind_is_texture(upper->kind) ||
      lower->kind != POPUP_KIND_WALL || overhang > MAX_OVERHANG * (upper->to - upper->from))
    return 0;
  return (1 - cutout->indoors) / (1 + pow(upper->area / (FITTING_SHARE * lower->area), 2));
}

/* The chance that the two meet there. A head on a body or a mast on a roof often looks to be behind
 * it, and a tear is worse than a join. */
static double find_meeting(const PopupCutout *cutout, const PopupBorder *border) {
  const PopupPiece *upper = &cutout->pieces[border->pieces[0]],
                   *lower = &cutout->pieces[border->pieces[1]];
  gboolean carried =
      border->stacked && upper->kind == POPUP_KIND_OBJECT && lower->kind == POPUP_KIND_OBJECT;
  double sure = SURE_LEAD * pow(CARRIED_DOUBT, carried ? 1 - cutout->indoors : 0);
  return fmax(exp(-pow(border->lead / sure, 2)), find_fitting(cutout, border));
}

static double find_meeting_weight(const PopupCutout *cutout, const PopupBorder *border) {
  gboolean first = cutout->pieces[border->pieces[0]].kind == POPUP_KIND_OBJECT;
  gboolean second = cutout->pieces[border->pieces[1]].kind == POPUP_KIND_OBJECT;
  if (first && second)
    return border->stacked ? PARTS_WEIGHT : SIDE_PARTS_WEIGHT;
  /* Outdoors, an object meets only what it stands on. */
  return MEETING_WEIGHT * (first == second || (first && border->stacked) ? 1 : cutout->indoors) +
         FITTING_WEIGHT * find_fitting(cutout, border);
}

static void weigh_border(PopupSolver *solver, const PopupBorder *border) {
  int near = border->pieces[border->lead < 0], far = border->pieces[border->lead >= 0];
  PopupKind near_kind = solver->cutout->pieces[near].kind,
            far_kind = solver->cutout->pieces[far].kind;
  int grounds = popup_kind_is_ground(near_kind) + popup_kind_is_ground(far_kind);
  /* Where things stand on the ground is a matter of contacts. */
  if (grounds == 1 && (popup_kind_is_ground(near_kind) || (border->stacked && border->lead >= 0)))
    return;
  PopupDual lead = popup_solver_lead(solver, near, far, border->point);
  if (grounds == 2) {
    if (near_kind != far_kind)
      popup_solver_insist(solver, &lead, MEETING_SPREAD, SEAM_WEIGHT * POPUP_BORDER_STEP);
    return;
  }
  double meeting = find_meeting(solver->cutout, border);
  if (!grounds && solver->cutout->relief.depth) {
    popup_solver_observe(solver, POPUP_TERM_JOINT, &lead, MEETING_SPREAD,
                         find_meeting_weight(solver->cutout, border) * POPUP_BORDER_STEP * meeting);
  } else if (!grounds) {
    PopupDual usual = lead;
    usual.value -= USUAL_GAP * (1 - meeting);
    popup_solver_observe(solver, POPUP_TERM_PRIOR, &usual, USUAL_SPREAD,
                         UNSEEN_WEIGHT * POPUP_BORDER_STEP);
  }
  if (grounds && solver->cutout->pieces[far].kind == POPUP_KIND_GROUND)
    return;
  popup_dual_map(&lead, (near_kind == POPUP_KIND_OBJECT ? OBJECT_GAP : LEAST_GAP) - lead.value, -1);
  popup_dual_excess(&lead, HIDING_SPREAD);
  popup_solver_observe(solver, POPUP_TERM_JOINT, &lead, HIDING_SPREAD,
                       HIDING_WEIGHT * POPUP_BORDER_STEP * (1 - meeting));
}

void popup_weigh_joints(PopupSolver *solver) {
  const PopupCutout *cutout = solver->cutout;
  for (guint i = 0; i < cutout->borders->len; i++) {
    const PopupBorder *border = &g_array_index(cutout->borders, PopupBorder, i);
    const PopupPiece *first = &cutout->pieces[border->pieces[0]];
    const PopupPiece *second = &cutout->pieces[border->pieces[1]];
    gboolean on_cut = first->cut && second->cut && first->origin == second->origin;
    if (!on_cut && (solver->first[border->pieces[0]] != POPUP_FIXED ||
                    solver->first[border->pieces[1]] != POPUP_FIXED))
      weigh_border(solver, border);
  }
}
