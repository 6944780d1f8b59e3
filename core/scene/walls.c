#include "scene/walls.h"

#include "base/quantile.h"
#include "scene/cut.h"
#include "scene/drape.h"
#include "scene/facing.h"
#include "scene/fold.h"
#include "scene/merge.h"
#include "scene/sink.h"
#include "scene/user-folds.h"

/* The nearness of a wall whose foot is hidden, as a part of that of what hides it. */
#define BEHIND_OBJECT 0.65
#define BEHIND_PLANT 0.8
#define IN_FRONT 1.12
#define JUST_IN_FRONT 1.03
#define RAISED_VIEW 0.17 /* a tangent */

/* A wall with nothing under it stands this many camera heights away. */
#define UNSUPPORTED_DISTANCE 12

/* The sky's nearness, as a part of that of the farthest thing. */
#define SKY_BEHIND 0.94

/* A strip of ground up to this high, in diagonals, between a wall and its fold goes on the wall. */
#define MAX_HEM 0.025

/* The levelled column of the best vanishing point within the frame, or NAN. */
static double find_street(const PopupLevel *level, const PopupPerspective *perspective) {
  for (int i = 0; i < perspective->vanishing_point_count; i++) {
    PopupVector point = perspective->vanishing_points[i];
    if (point.x > 0 && point.x < point.z)
      return popup_level_from_photo(level, (PopupPoint){point.x / point.z, point.y / point.z}).x;
  }
  return NAN;
}

static GPtrArray *fit_feet(const PopupLayout *layout, int region, const PopupProfile *profile,
                           double street_x) {
  PopupLabel kind = layout->surfaces[region].kind;
  if (popup_has_straight_sides(kind))
    return popup_fold_fit(profile, &layout->level);
  return popup_drape_fit(profile, kind, &layout->level, street_x);
}

static void fold_and_cut(PopupLayout *layout, const GArray *user_folds, double street_x) {
  g_autoptr(PopupCensus) census = popup_census_new(layout);
  for (int s = POPUP_FIRST_REGION; s < census->count; s++) {
    const PopupProfile *profile = &census->profiles[s];
    if (!profile->area)
      continue;
    g_autoptr(GPtrArray) feet = fit_feet(layout, s, profile, street_x);
    popup_user_folds_apply(user_folds, s, feet);
    if (feet->len)
      popup_cut_region(layout, s, profile, feet);
  }
}

/* The levelled y up to which the ground shows below a wall, which must stand beyond that. */
static double end_of_ground(const PopupProfile *ground, const PopupProfile *wall) {
  g_autoptr(GArray) tops = g_array_new(FALSE, FALSE, sizeof(double));
  for (int x = wall->first; ground->area && x <= wall->last; x++) {
    double top = ground->columns[x].top;
    if (isfinite(top))
      g_array_append_val(tops, top);
  }
  return tops->len ? popup_quantile(tops, 0.1) : INFINITY;
}

/* The foot of a wall that rests on others, or NULL while none of those stands. */
static GArray *guess_foot(const PopupLayout *layout, const PopupCensus *census, int region) {
  const PopupProfile *profile = &census->profiles[region];
  g_autoptr(GArray) guesses = g_array_new(FALSE, FALSE, sizeof(double));
  double lowest = layout->level.far_line;
  PopupLabel kind = layout->surfaces[region].kind;
  for (int x = profile->first; x <= profile->last; x++) {
    const PopupColumn *column = &profile->columns[x];
    const PopupSurface *support = &layout->surfaces[column->below];
    lowest = fmax(lowest, column->bottom);
    if (column->below < POPUP_BACKDROP || !support->foot)
      continue;
    double y = popup_foot_at(support->foot, x);
    double part = kind == POPUP_LABEL_OBJECT            ? IN_FRONT
                  : support->kind == POPUP_LABEL_OBJECT ? BEHIND_OBJECT
                                                        : BEHIND_PLANT;
    /* Hills go as far as they can without a raised camera seeing made-up ground before them. */
    double raised = RAISED_VIEW * layout->level.scale;
    if (kind == POPUP_LABEL_TERRAIN)
      part = fmin(part, (column->bottom + raised) / (y + raised));
    part *= y;
    g_array_append_val(guesses, part);
  }
  if (guesses->len == 0)
    return NULL;
  double y = popup_quantile(guesses, kind == POPUP_LABEL_STRUCTURE ? 0.05 : 0.6);
  if (kind != POPUP_LABEL_OBJECT)
    y = fmin(y, end_of_ground(&census->profiles[POPUP_GROUND], profile));
  return popup_foot_new_level(profile->first, profile->last + 1, fmax(y, lowest));
}

static void stand_footless(PopupLayout *layout, const PopupCensus *census) {
  PopupSurface *surfaces = layout->surfaces;
  for (gboolean progress = TRUE; progress;) {
    progress = FALSE;
    for (int s = POPUP_FIRST_REGION; s < layout->count; s++)
      if (census->profiles[s].area && !surfaces[s].foot) {
        surfaces[s].foot = guess_foot(layout, census, s);
        progress |= surfaces[s].foot != NULL;
      }
  }
  for (int s = POPUP_BACKDROP; s < layout->count; s++) {
    const PopupProfile *profile = &census->profiles[s];
    if (!profile->area)
      continue;
    if (!surfaces[s].foot) {
      double y = fmax(layout->level.scale / UNSUPPORTED_DISTANCE, layout->level.far_line);
      for (int x = profile->first; x <= profile->last; x++)
        y = fmax(y, profile->columns[x].bottom);
      surfaces[s].foot = popup_foot_new_level(0, layout->level.width, y);
    }
    popup_foot_set_span(surfaces[s].foot, profile->first, profile->last + 1);
  }
}

/* The nearest foot in column `x` of the walls that touch `object` and rise above it; or 0. */
static double foot_behind(const PopupLayout *layout, const PopupCensus *census, int object, int x) {
  const PopupProfile *profile = &census->profiles[object];
  double nearest = 0;
  for (int s = POPUP_BACKDROP; s < layout->count; s++)
    if (profile->borders[s] && layout->surfaces[s].kind != POPUP_LABEL_OBJECT &&
        census->profiles[s].columns[x].top < profile->columns[x].top)
      nearest = fmax(nearest, popup_foot_at(layout->surfaces[s].foot, x + 0.5));
  return nearest;
}

/* An object stands in front of any wall that rises behind it. */
static void step_forward(PopupLayout *layout, const PopupCensus *census, int object,
                         gboolean fill) {
  const PopupProfile *profile = &census->profiles[object];
  g_autoptr(GArray) old = layout->surfaces[object].foot;
  GArray *foot = layout->surfaces[object].foot = popup_polyline_new();
  double factor = fill && profile->box.bottom == layout->owners->height ? POPUP_BELOW_FRAME : 1,
         behind = 0;
  for (int x = profile->first; x <= profile->last + 1; x++) {
    double here = foot_behind(layout, census, object, MIN(x, profile->last));
    behind = here > 0 ? here : behind;
    popup_polyline_add(foot, x, fmax(factor * popup_foot_at(old, x), JUST_IN_FRONT * behind + 1));
  }
  if (profile->last - profile->first <
      POPUP_NARROW_ASPECT * popup_profile_height(profile, profile->first, profile->last))
    popup_foot_limit_turn(foot, POPUP_TURN_AT_MOST(POPUP_FIGURE_TURN / layout->level.scale));
  popup_polyline_simplify(foot, 0.5);
}

/* Moves the border between a wall and the ground onto the fold. */
static void hem(PopupLayout *layout, int wall, const PopupProfile *profile) {
  const PopupLevel *level = &layout->level;
  const PopupSurface *surface = &layout->surfaces[wall];
  double max_hem = surface->kind == POPUP_LABEL_OBJECT ? 0 : MAX_HEM * level->diagonal;
  PopupBox box = profile->box;
  box.bottom = popup_box_grow(box, (int)max_hem, layout->owners).bottom;
  for (int y = box.bottom - 1; y >= box.top; y--) {
    if (popup_linear(level->drop, popup_pixel_centre(box.left, y)) < 0 &&
        popup_linear(level->drop, popup_pixel_centre(box.right, y)) < 0)
      continue;
    guint8 *row = popup_image_at(layout->owners, 0, y);
    for (int x = box.left; x < box.right; x++) {
      if (row[x] != wall && row[x] != POPUP_GROUND)
        continue;
      PopupPoint point = popup_level_from_grid(level, popup_pixel_centre(x, y));
      double fold = popup_foot_at(surface->foot, point.x);
      double bottom = profile->columns[popup_level_column(level, point.x)].bottom;
      if (point.y > fold)
        row[x] = POPUP_GROUND;
      else if (point.y > bottom && fold - bottom < max_hem)
        row[x] = wall;
    }
  }
}

static void hang_sky(PopupLayout *layout, const PopupCensus *census) {
  double farthest = INFINITY;
  const PopupProfile *ground = &census->profiles[POPUP_GROUND];
  for (int x = ground->first; ground->area && x <= ground->last; x++)
    farthest = fmin(farthest, fmax(ground->columns[x].top, layout->level.far_line));
  for (int s = POPUP_BACKDROP; s < layout->count; s++)
    for (guint i = 0; census->profiles[s].area && i < layout->surfaces[s].foot->len; i++)
      farthest = fmin(farthest, popup_polyline_points(layout->surfaces[s].foot)[i].y);
  layout->surfaces[POPUP_SKY].foot = popup_foot_new_level(
      0, layout->level.width, SKY_BEHIND * (isinf(farthest) ? layout->level.far_line : farthest));
}

void popup_walls_raise(PopupLayout *layout, const PopupSceneInput *input) {
  popup_merge_interrupted(layout);
  g_autoptr(GArray) user_folds = popup_user_folds_match(layout, input->folds);
  popup_merge_footless(layout);
  fold_and_cut(layout, user_folds, find_street(&layout->level, &input->perspective));
  g_autoptr(PopupCensus) parts = popup_census_new(layout);
  stand_footless(layout, parts);
  for (int s = POPUP_FIRST_REGION; s < layout->count; s++)
    if (parts->profiles[s].area && popup_has_straight_sides(layout->surfaces[s].kind) &&
        !layout->surfaces[s].by_user)
      popup_facing_refit(layout, s, &parts->profiles[s], &input->perspective);
  popup_merge_level(layout);

  g_autoptr(PopupCensus) census = popup_census_new(layout);
  if (input->fill && !census->profiles[POPUP_GROUND].area && user_folds->len == 0)
    popup_sink_all_feet(layout);
  for (int s = POPUP_FIRST_REGION; input->fill && s < layout->count; s++)
    if (census->profiles[s].box.bottom == layout->owners->height && !layout->surfaces[s].by_user &&
        layout->surfaces[s].kind != POPUP_LABEL_OBJECT)
      popup_sink_foot_at_frame(layout, s, &census->profiles[s]);
  for (int s = POPUP_FIRST_REGION; s < layout->count; s++)
    if (census->profiles[s].area && layout->surfaces[s].kind == POPUP_LABEL_OBJECT &&
        !layout->surfaces[s].by_user)
      step_forward(layout, census, s, input->fill);
  for (int s = POPUP_BACKDROP; s < layout->count; s++)
    if (census->profiles[s].area)
      hem(layout, s, &census->profiles[s]);
  hang_sky(layout, census);
}
