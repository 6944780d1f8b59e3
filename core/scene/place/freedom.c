#include "scene/place/freedom.h"

static const PopupFreedom FREEDOMS[POPUP_KIND_COUNT] = {
    [POPUP_KIND_SLOPE] = {10, 1, 0.5, 1, 0.7},
    [POPUP_KIND_WALL] = {0.05, 1.5, 0.08, 0.7, 0.7},
    [POPUP_KIND_VEGETATION] = {0.15, 0.7, 0.25, 30, 0.7},
    [POPUP_KIND_TERRAIN] = {1.5, 1, 0.25, 1, 0.7},
    [POPUP_KIND_OBJECT] = {0.12, 0.6, 0.08, 6, 0.7}};

/* A person, a post or a trunk: what is between these times as tall as it is wide, on average. A
 * wall that is seen from its end is as slender, so it must also be narrower than this part of the
 * photo. */
static const PopupFreedom FIGURE = {0.12, 0.1, 0.08, 100, 20};
constexpr double STOUT = 1.6;
constexpr double SLENDER = 3.0;
constexpr double POST_WIDTH = 0.03;

/* Outdoors, only a wall that is lower than this part of the photo may slope, as steps do. A roof on
 * another wall may be twice as high. */
constexpr double STEPS_HEIGHT = 0.1;
constexpr double STEPS_ASPECT = 0.25; /* and it is lower than this part of its width */
constexpr double BUILDING_FIRMNESS = 300.0;

/* Outdoors, the network's depth grows towards the top of most things. Land that is twice this high
 * for its width is such a thing, and no slope. */
constexpr double OUTDOOR_FIRMNESS = 25.0;
constexpr double ROCK_ASPECT = 0.4;

static double find_figure(const PopupCutout *cutout, const PopupPiece *piece) {
  double height = piece->box.bottom - piece->box.top, width = piece->area / height;
  double slender = CLAMP((height / width - STOUT) / (SLENDER - STOUT), 0, 1);
  double narrow = CLAMP(2 - width / (POST_WIDTH * cutout->level.width), 0, 1);
  return piece->kind == POPUP_KIND_WALL ? slender * narrow : slender;
}

static double find_building(const PopupCutout *cutout, const PopupPiece *piece) {
  double on_walls = 0, columns = piece->feet->len;
  for (guint i = 0; i < piece->feet->len; i++)
    on_walls +=
        cutout->pieces[g_array_index(piece->feet, PopupFoot, i).below].kind == POPUP_KIND_WALL;
  double highest =
      MIN(STEPS_HEIGHT * cutout->level.height * (1 + on_walls / columns), STEPS_ASPECT * columns);
  return (1 - cutout->indoors) * CLAMP(2 * (piece->area / columns / highest - 1), 0, 1);
}

static double find_rock(const PopupPiece *piece) {
  double width = piece->box.right - piece->box.left;
  return CLAMP(piece->area / (width * width) / ROCK_ASPECT - 1, 0, 1);
}

static double mix(double a, double b, double share) {
  return a * pow(b / a, share);
}

PopupFreedom popup_freedom_of(const PopupSolver *solver, const PopupPiece *piece) {
  PopupFreedom own = FREEDOMS[piece->kind];
  if (piece->kind == POPUP_KIND_WALL) {
    own.firmness = mix(own.firmness, BUILDING_FIRMNESS, find_building(solver->cutout, piece));
    own.lean *= solver->looseness;
  }
  if (piece->kind == POPUP_KIND_OBJECT)
    own.firmness = mix(own.firmness, OUTDOOR_FIRMNESS, 1 - solver->cutout->indoors);
  if (piece->kind == POPUP_KIND_TERRAIN) {
    double rock = find_rock(piece);
    own.lean = mix(own.lean, FREEDOMS[POPUP_KIND_OBJECT].lean, rock);
    own.firmness = mix(own.firmness, OUTDOOR_FIRMNESS, rock);
  }
  double figure = find_figure(solver->cutout, piece);
  return (PopupFreedom){mix(own.lean, FIGURE.lean, figure), mix(own.turn, FIGURE.turn, figure),
                        own.bend, mix(own.firmness, FIGURE.firmness, figure),
                        mix(own.steadiness, FIGURE.steadiness, figure)};
}
