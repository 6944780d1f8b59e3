#include "scene/place/relief.h"

/* The share of the network's relief that is kept. */
constexpr double LAND_GAIN = 0.8;
constexpr double OBJECT_GAIN = 0.7;
constexpr double OUTDOOR_GAIN = 0.25; /* of those; there no measured depth taught it */
/* Of the photo; the relief of a smaller piece is mostly blur. */
constexpr double SMALL_PIECE = 0.03;
constexpr double MAX_RELIEF = 0.25; /* a logarithm */
constexpr int REACH = 3;            /* cells */
constexpr double SMOOTHING = 1.1;   /* cells */
constexpr double DOUBT = 0.3;       /* cells without relief that are mixed in */

/* An object bulges by this part of its width in the photo, and at most this part of its distance.
 */
constexpr double ROUNDNESS = 0.12;
constexpr double MAX_BULGE = 0.04;

/* Sums over a cell's surroundings. */
typedef struct {
  double weight, relief, cover;
} Sums;

static void spread_site(const PopupLattice *lattice, const PopupSite *site, double relief,
                        Sums *sums) {
  int column = site->cell % lattice->columns, row = site->cell / lattice->columns;
  for (int y = MAX(row - REACH, 0); y <= MIN(row + REACH, lattice->rows - 1); y++)
    for (int x = MAX(column - REACH, 0); x <= MIN(column + REACH, lattice->columns - 1); x++) {
      int squared = (x - column) * (x - column) + (y - row) * (y - row);
      double near = site->share * exp(-squared / (2 * SMOOTHING * SMOOTHING));
      Sums *sum = &sums[y * lattice->columns + x];
      sum->weight += near * site->trust;
      sum->relief += near * site->trust * relief;
      sum->cover += near / (2 * G_PI * SMOOTHING * SMOOTHING);
    }
}

static double find_gain(const PopupCutout *cutout, const PopupPiece *piece) {
  double share = piece->area / (double)popup_image_area(cutout->map);
  double gain = piece->kind == POPUP_KIND_OBJECT ? OBJECT_GAIN : LAND_GAIN;
  double outdoors = piece->kind == POPUP_KIND_TERRAIN ? 0 : 1 - cutout->indoors;
  return gain * pow(OUTDOOR_GAIN, outdoors) * share / (share + SMALL_PIECE) * (1 - piece->person);
}

float *popup_relief_fit(const PopupSolver *solver, int number) {
  const PopupPiece *piece = &solver->cutout->pieces[number];
  const PopupLattice *lattice = &piece->lattice;
  if (!solver->cutout->relief.depth || piece->kind == POPUP_KIND_WALL ||
      solver->layout->places[number].surface.count == 0)
    return NULL;
  double gain = find_gain(solver->cutout, piece);
  int cells = lattice->columns * lattice->rows;
  g_autofree Sums *sums = g_new0(Sums, cells);
  for (guint i = 0; i < piece->sites->len; i++) {
    const PopupSite *site = &g_array_index(piece->sites, PopupSite, i);
    spread_site(lattice, site,
                popup_solver_warp(solver, number, site).value -
                    popup_solver_log_nearness(solver, number, site->point).value,
                sums);
  }
  const PopupBox box = piece->box;
  double width = (double)piece->area / MAX(box.right - box.left, box.bottom - box.top);
  double bulge = piece->kind == POPUP_KIND_OBJECT
                     ? MIN(ROUNDNESS * width / solver->layout->level.focal, MAX_BULGE)
                     : 0;
  float *relief = g_new(float, cells);
  for (int i = 0; i < cells; i++) {
    double seen = gain * sums[i].relief / (sums[i].weight + DOUBT);
    /* Half of what surrounds a point of the outline is covered. */
    relief[i] = (float)(MAX_RELIEF * tanh(seen / MAX_RELIEF) + bulge * (2 * sums[i].cover - 1));
  }
  return relief;
}
