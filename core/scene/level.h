/* The levelled view: what the camera would see with no pitch and no roll.
 *
 * The scene is laid out on a grid, a small copy of the photo. In the levelled view of that grid,
 * upright lines are columns, and y counts pixels below the horizon. Ground seen at y lies
 * scale * camera height / y metres ahead, so a wall is fixed by its foot: a polyline y(x). */
#pragma once

#include "camera/camera.h"

typedef struct {
  PopupCamera camera;
  int width, height; /* of the grid; the levelled view has `width` columns too */
  double diagonal;   /* of the grid, in pixels: the paper's s */
  double scale;      /* the levelled view's focal length, in pixels */
  double centre;     /* its column straight ahead */
  double far_line;   /* its y beyond which nothing is placed */
  /* Levelled x is across / ahead and y is drop / ahead; all three are linear on the grid. */
  PopupVector across, drop, ahead;
} PopupLevel;

/* Rays nearer to the zenith or the nadir than this would never meet a wall. */
#define POPUP_MIN_AHEAD 0.05

PopupLevel popup_level_new(const PopupCamera *camera, int width, int height);

/* The value at `point` of a x + b y + c. Where it is zero is a line, and it is positive inside. */
static inline double popup_linear(PopupVector line, PopupPoint point) {
  return line.x * point.x + line.y * point.y + line.z;
}

static inline double popup_level_ahead(const PopupLevel *level, PopupPoint point) {
  return MAX(popup_linear(level->ahead, point), POPUP_MIN_AHEAD);
}

static inline PopupPoint popup_level_from_grid(const PopupLevel *level, PopupPoint point) {
  double ahead = popup_level_ahead(level, point);
  return (PopupPoint){popup_linear(level->across, point) / ahead,
                      popup_linear(level->drop, point) / ahead};
}

static inline int popup_level_column(const PopupLevel *level, double x) {
  return (int)CLAMP(x, 0, level->width - 1);
}

/* Where a levelled point is in the photo, in fractions. */
PopupPoint popup_level_to_photo(const PopupLevel *level, PopupPoint levelled);
PopupPoint popup_level_from_photo(const PopupLevel *level, PopupPoint fractions);

/* The place on the ground of a levelled point below the horizon. */
PopupVector popup_level_to_ground(const PopupLevel *level, PopupPoint levelled);

/* A levelled line as a line on the grid. */
PopupVector popup_level_line(const PopupLevel *level, PopupVector levelled_line);
