/* The network's depth, up to a slow warp. It errs much alike all over one piece, so each piece has
 * an offset of its own. */
#include "scene/place/solver.h"

/* For a piece that fills the photo; a smaller one has less, by its width. */
constexpr double DEPTH_WEIGHT = 420.0;
constexpr double INDOOR_TRUST = 1.5; /* times that; the network learned rooms from measured depth */
constexpr double DEPTH_SPREAD = 0.12;
constexpr double OFFSET_SPREAD = 0.055;
constexpr double OBJECT_DOUBT = 2.5;  /* times that, for an object outdoors */
constexpr double OFFSET_WEIGHT = 0.3; /* of the piece's weight, and one more */

/* The share of the network's differences within a piece that its plane follows outdoors. A crown or
 * a body is round, and a sheet along its near side would be seen from its edge. */
constexpr double ROUND_SHAPE = 0.75;

constexpr double WARP_SPREAD = 0.015; /* of the step between two knots */

PopupDual popup_solver_warp(const PopupSolver *solver, int piece, const PopupSite *site) {
  const PopupLayout *layout = solver->layout;
  int knot = MIN((int)(site->depth / POPUP_WARP_STEP), POPUP_WARP_KNOTS - 2);
  double share = site->depth / POPUP_WARP_STEP - knot;
  PopupDual warped = {.value = (1 - share) * layout->warp[knot] + share * layout->warp[knot + 1] +
                               layout->places[piece].depth_offset};
  if (solver->first_of_warp != POPUP_FIXED) {
    popup_dual_depend(&warped, solver->first_of_warp + knot, 1 - share);
    popup_dual_depend(&warped, solver->first_of_warp + knot + 1, share);
  }
  return warped;
}

static double find_shape_share(const PopupCutout *cutout, const PopupPiece *piece) {
  gboolean is_round = piece->kind == POPUP_KIND_VEGETATION || piece->kind == POPUP_KIND_OBJECT;
  return is_round ? pow(ROUND_SHAPE, 1 - cutout->indoors) : 1;
}

void popup_weigh_depth(PopupSolver *solver, int number) {
  const PopupCutout *cutout = solver->cutout;
  const PopupPiece *piece = &cutout->pieces[number];
  const PopupPlace *place = &solver->layout->places[number];
  if (!cutout->relief.depth)
    return;
  int offset = solver->first[number] + place->surface.count + 1;
  double weight = DEPTH_WEIGHT * pow(INDOOR_TRUST, cutout->indoors) *
                  sqrt(piece->area / (double)popup_image_area(cutout->map));
  double shares = 0, trust = FLT_MIN, depths = 0, shape = find_shape_share(cutout, piece);
  for (guint i = 0; i < piece->sites->len; i++) {
    const PopupSite *site = &g_array_index(piece->sites, PopupSite, i);
    shares += site->share;
    trust += (double)site->share * site->trust;
    depths += (double)site->share * site->trust * site->depth;
  }
  for (guint i = 0; i < piece->sites->len; i++) {
    PopupSite site = g_array_index(piece->sites, PopupSite, i);
    site.depth = (float)(shape * site.depth + (1 - shape) * depths / trust);
    PopupDual miss = popup_solver_log_nearness(solver, number, site.point);
    PopupDual seen = popup_solver_warp(solver, number, &site);
    popup_dual_depend(&seen, offset, 1);
    popup_dual_add(&miss, &seen, -1);
    popup_solver_observe(solver, POPUP_TERM_DEPTH, &miss, DEPTH_SPREAD,
                         weight * site.share * site.trust / shares);
  }
  PopupDual own = {.value = place->depth_offset};
  popup_dual_depend(&own, offset, 1);
  popup_solver_observe(
      solver, POPUP_TERM_DEPTH, &own,
      OFFSET_SPREAD * pow(OBJECT_DOUBT, piece->kind == POPUP_KIND_OBJECT ? 1 - cutout->indoors : 0),
      1 + OFFSET_WEIGHT * weight);
}

void popup_weigh_warp(PopupSolver *solver) {
  const double *warp = solver->layout->warp;
  for (int i = 1; i < POPUP_WARP_KNOTS && solver->first_of_warp != POPUP_FIXED; i++) {
    PopupDual stretch = {.value = warp[i - 1] - warp[i] - POPUP_WARP_STEP};
    popup_dual_depend(&stretch, solver->first_of_warp + i - 1, 1);
    popup_dual_depend(&stretch, solver->first_of_warp + i, -1);
    popup_solver_insist(solver, &stretch, WARP_SPREAD, 1);
  }
}
