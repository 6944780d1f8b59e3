/* People have a known size, which gives the camera's height and their own distance.
 *
 * A slender figure stands whole. A squat one sits, is cut off, or is several people side by side,
 * so it is likely shorter, and says less. None is much taller than a standing adult. */
#include "scene/place/solver.h"

/* A figure's slenderness is its height over its mean breadth. */
constexpr double SQUAT = 1.8;
constexpr double SLENDER = 3.5;

/* Metres, and spreads of their logarithms. */
constexpr double SQUAT_STATURE = 1.15;
constexpr double SQUAT_SPREAD = 0.7;
constexpr double STATURE = 1.75; /* with shoes and hats */
constexpr double STATURE_SPREAD = 0.08;
constexpr double TALLEST = 1.92;
constexpr double TALLEST_SPREAD = 0.1;

/* Most cameras are close to eye level, so doubtful figures change nothing. Few are far from it. */
constexpr double EYE_LEVEL_SPREAD = 0.05;
constexpr double EYE_LEVEL_WEIGHT = 0.15;
constexpr double CAMERA_SPREAD = 0.5;

/* Spreads; beyond that a figure pulls no harder, so most people win. */
constexpr double TOLERANCE = 1.4;

/* The frame leaves at most this share of a figure that it cuts. The nearer a foot is to the frame,
 * from this part of the photo on, the likelier that is. */
constexpr double CUT_SHARE = 0.75;
constexpr double FRAME_REACH = 0.05;

constexpr double RIM = 0.017;        /* diagonals, by which a piece is higher than its figure */
constexpr double MISSING_PART = 0.6; /* of a figure's height; a smaller one matters less */
constexpr double HALF_WEIGHT_HEIGHT = 0.12; /* of the photo; a small figure is measured less well */

/* Huber's loss, rounded. Under Cauchy's, a figure is either believed or overruled, and a slight
 * change in the photo could make the whole scale jump. */
static void weigh(PopupSolver *solver, const PopupDual *residual, double spread, double weight) {
  double belief = 1 / hypot(1, residual->value / (spread * TOLERANCE * solver->looseness));
  popup_solver_insist(solver, residual, spread, weight * belief);
  solver->weights[POPUP_TERM_SIZE] += weight;
  solver->overruled[POPUP_TERM_SIZE] += weight * (1 - belief);
}

/* What the photo shows of a figure's height. */
typedef struct {
  double tangent; /* its height over its distance straight ahead */
  double stature, spread;
  double weight;
  double alone; /* the share of that weight for its stature; a part is no taller than a whole */
} Measure;

static double blend(double squat, double slender, double whole) {
  return squat * pow(slender / squat, whole);
}

/* How much of a figure's breadth has another person's piece that goes on above or below it. Then it
 * may be half of one person, or partly hidden. */
static double share_continued(const PopupCutout *cutout, int piece) {
  const PopupPiece *figure = &cutout->pieces[piece];
  const double rows = figure->box.bottom - figure->box.top;
  double length = 0;
  for (guint i = 0; i < cutout->borders->len; i++) {
    const PopupBorder *border = &g_array_index(cutout->borders, PopupBorder, i);
    for (int side = 0; side < 2 && border->stacked; side++) {
      if (border->pieces[side] != piece)
        continue;
      const PopupPiece *other = &cutout->pieces[border->pieces[!side]];
      int beyond = side ? figure->box.top - other->box.top : other->box.bottom - figure->box.bottom;
      length += other->person * CLAMP(beyond / (MISSING_PART * rows), 0, 1);
    }
  }
  length *= POPUP_BORDER_STEP * cutout->level.diagonal;
  return MIN(length * rows / figure->area, 1);
}

static Measure measure_figure(const PopupCutout *cutout, int piece) {
  const PopupLevel *level = &cutout->level;
  const PopupPiece *figure = &cutout->pieces[piece];
  const PopupBox box = figure->box;
  const double rows = box.bottom - box.top;
  PopupPoint middle = {(box.left + box.right) / 2.0, box.top + rows / 2};
  /* A camera that looks up or down sees a figure shortened, and the levelled view undoes that. */
  double head = popup_level_from_grid(level, (PopupPoint){middle.x, box.top}).y;
  double foot = popup_level_from_grid(level, (PopupPoint){middle.x, box.bottom}).y;
  double shown = cos(atan2(popup_level_drop(level, middle), popup_linear(level->ahead, middle)));
  if (figure->person == 0 || foot <= head || shown <= 0)
    return (Measure){};
  double cut = MAX(1 - (level->height - box.bottom) / (FRAME_REACH * level->height), 0);
  double slenderness = rows * rows / figure->area / shown;
  double whole = CLAMP((slenderness - SQUAT) / (SLENDER - SQUAT), 0, 1);
  return (Measure){
      .tangent = (foot - head) * rows / (rows + RIM * level->diagonal) / level->scale /
                 pow(CUT_SHARE, cut),
      .stature = blend(SQUAT_STATURE, STATURE, whole),
      .spread = blend(SQUAT_SPREAD, STATURE_SPREAD, whole),
      .weight =
          figure->person * shown * shown / (1 + pow(HALF_WEIGHT_HEIGHT * level->height / rows, 3)),
      .alone = 1 - share_continued(cutout, piece),
  };
}

/* The logarithm of the figure's height in metres, if it stands upright through `point`. */
static PopupDual log_height(const PopupSolver *solver, int piece, PopupPoint point,
                            double tangent) {
  double ahead = MAX(popup_linear(solver->cutout->level.ahead, point), POPUP_MIN_AHEAD);
  PopupDual height = popup_solver_log_nearness(solver, piece, point);
  popup_dual_map(&height, log(tangent * ahead * solver->layout->camera_height) - height.value, -1);
  if (solver->height != POPUP_FIXED)
    popup_dual_depend(&height, solver->height, 1);
  return height;
}

void popup_weigh_size(PopupSolver *solver, int piece) {
  const PopupPiece *figure = &solver->cutout->pieces[piece];
  const Measure measure = measure_figure(solver->cutout, piece);
  if (measure.weight == 0)
    return;
  double shares = 0;
  for (guint i = 0; i < figure->sites->len; i++)
    shares += g_array_index(figure->sites, PopupSite, i).share;
  /* At every site, since a pull on one point would tilt the figure. */
  for (guint i = 0; i < figure->sites->len; i++) {
    const PopupSite *site = &g_array_index(figure->sites, PopupSite, i);
    double weight = measure.weight * site->share / shares;
    PopupDual miss = log_height(solver, piece, site->point, measure.tangent), excess = miss;
    miss.value -= log(measure.stature);
    weigh(solver, &miss, measure.spread, weight * measure.alone);
    excess.value -= log(TALLEST);
    popup_dual_excess(&excess, TALLEST_SPREAD);
    weigh(solver, &excess, TALLEST_SPREAD, weight);
  }
}

void popup_weigh_camera_height(PopupSolver *solver) {
  if (solver->height == POPUP_FIXED)
    return;
  PopupDual unusual = {.value = log(solver->layout->camera_height / POPUP_DEFAULT_CAMERA_HEIGHT)};
  popup_dual_depend(&unusual, solver->height, 1);
  weigh(solver, &unusual, EYE_LEVEL_SPREAD, EYE_LEVEL_WEIGHT);
  popup_solver_insist(solver, &unusual, CAMERA_SPREAD, 1);
}
