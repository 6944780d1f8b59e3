/* Which surface each pixel of the grid lies on, and where each surface stands. */
#pragma once

#include "label/labels.h"
#include "scene/level.h"
#include "scene/mask.h"
#include "scene/polyline.h"

/* Surfaces go by number. */
enum {
  POPUP_NO_SURFACE,
  POPUP_GROUND,
  POPUP_SKY,
  POPUP_BACKDROP, /* the first wall: it takes the ground beyond the far line */
  POPUP_FIRST_REGION,
};
#define POPUP_MAX_SURFACES 250

typedef struct {
  PopupLabel kind;
  GArray *foot;     /* in the levelled view; NULL for the ground and until it is known */
  gboolean by_user; /* the user cut or folded it, so it is never joined to another such */
} PopupSurface;

static inline gboolean popup_has_straight_sides(PopupLabel kind) {
  return kind == POPUP_LABEL_STRUCTURE || kind == POPUP_LABEL_VERTICAL;
}

typedef struct {
  PopupLevel level;
  PopupImage *photo;  /* at the grid's size */
  PopupImage *owners; /* each pixel's surface; a surface may have none */
  PopupSurface surfaces[POPUP_MAX_SURFACES];
  int count;
  GPtrArray *cuts; /* polylines in fractions of the photo */
} PopupLayout;

/* Has no regions yet. `photo` becomes the grid. */
PopupLayout *popup_layout_new(const PopupImage *photo, const PopupCamera *camera);
void popup_layout_free(PopupLayout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PopupLayout, popup_layout_free)

/* Returns the new surface's number, or POPUP_NO_SURFACE when there are too many. */
int popup_layout_add(PopupLayout *layout, PopupLabel kind);

/* Gives the pixels of each surface s to heirs[s], and on to its heir, if any. */
void popup_layout_merge(PopupLayout *layout, const guint8 heirs[POPUP_MAX_SURFACES]);

/* The wall other than `except` that lies closest to a pixel, if one is close enough to have lost a
 * twig or a spire there; else POPUP_NO_SURFACE. */
int popup_layout_wall_near(const PopupLayout *layout, int x, int y, int except);

/* Inverse depth along the camera's axis, in the unit of levelled y. */
static inline double popup_layout_nearness(const PopupLayout *layout, int surface,
                                           PopupPoint point) {
  const PopupLevel *level = &layout->level;
  if (surface == POPUP_GROUND)
    return popup_linear(level->drop, point);
  double ahead = popup_level_ahead(level, point);
  return ahead *
         popup_foot_at(layout->surfaces[surface].foot, popup_linear(level->across, point) / ahead);
}

static inline PopupPoint popup_pixel_centre(int x, int y) {
  return (PopupPoint){x + 0.5, y + 0.5};
}
