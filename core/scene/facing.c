/* In the levelled view, all level lines of a wall, and its foot, meet the horizon at one column v.
 * The lines vote for v strip by strip, and the foot of each stretch is then y = c (x - v). */
#include "scene/facing.h"

#include "base/quantile.h"
#include "image/plane.h"

#define BLOCK 8 /* pixels a side, and the width of a strip */
#define MAX_FACINGS (POPUP_MAX_VANISHING_POINTS + 1)

/* A block votes if its level edges are this strong, in levels a pixel, and this parallel. */
#define MIN_CONTRAST 3.0
#define MIN_COHERENCE 0.88
#define ANGLE_SPREAD (2.5 * POPUP_DEGREE)

/* In votes: the cost of a corner, and the lead over facing the camera that a wall must have. */
#define CORNER_COST 5.0
#define MIN_LEAD 8.0

/* No wall is seen more edge-on than this tangent, or has one end this many times as far as its
 * middle. */
#define MAX_TURN 9.0
#define MAX_DEPTH_RATIO 3.0

/* The greatest nearness of a mostly hidden foot, as a part of that of what hides it. */
#define BEHIND_HIDER 0.8

/* The new foot may miss the visible one by this many times as much as the old. */
#define MISFIT_ALLOWANCE 3.0

typedef struct {
  const PopupLayout *layout;
  int wall;
  const PopupProfile *profile;
  /* Each vanishing point's column is x / y, which may be infinite; the first is. */
  PopupPoint facings[MAX_FACINGS];
  int facing_count, strips;
  double (*votes)[MAX_FACINGS];
} Poll;

/* How fast log y of a foot grows at column `x` when it runs to `facing`. */
static double growth(PopupPoint facing, double x) {
  return facing.y / (x * facing.y - facing.x);
}

static void list_facings(Poll *poll, const PopupPerspective *perspective) {
  const PopupLevel *level = &poll->layout->level;
  poll->facings[poll->facing_count++] = (PopupPoint){1, 0};
  for (int i = 0; i < perspective->vanishing_point_count; i++) {
    PopupVector point = perspective->vanishing_points[i];
    PopupVector on_grid = {point.x * level->width, point.y * level->height, point.z};
    poll->facings[poll->facing_count++] = (PopupPoint){popup_vector_dot(level->across, on_grid),
                                                       popup_vector_dot(level->ahead, on_grid)};
  }
}

/* The direction of the block's level edges on the grid. FALSE if it has none. */
static gboolean find_direction(const PopupImage *photo, int left, int top, PopupPoint *direction) {
  float luma[BLOCK + 2][BLOCK + 2], xx = 0, xy = 0, yy = 0;
  for (int y = 0; y < BLOCK + 2; y++)
    for (int x = 0; x < BLOCK + 2; x++)
      luma[y][x] = popup_luma(popup_image_at(photo, left + x - 1, top + y - 1));
  for (int y = 1; y <= BLOCK; y++)
    for (int x = 1; x <= BLOCK; x++) {
      /* Scharr's weights keep directions true. */
      float falling = luma[y + 1][x + 1] - luma[y - 1][x - 1];
      float rising = luma[y - 1][x + 1] - luma[y + 1][x - 1];
      float gx = (3 * (falling + rising) + 10 * (luma[y][x + 1] - luma[y][x - 1])) / 32;
      float gy = (3 * (falling - rising) + 10 * (luma[y + 1][x] - luma[y - 1][x])) / 32;
      float is_level = fabsf(gx) < 2 * fabsf(gy) ? 1 : 0;
      xx += is_level * gx * gx;
      xy += is_level * gx * gy;
      yy += is_level * gy * gy;
    }
  double angle = atan2(-2.0 * xy, yy - xx) / 2;
  *direction = (PopupPoint){cos(angle), sin(angle)};
  return xx + yy > MIN_CONTRAST * MIN_CONTRAST * BLOCK * BLOCK &&
         hypot(yy - xx, 2.0 * xy) > MIN_COHERENCE * (xx + yy);
}

static int strip_of(const Poll *poll, double x) {
  return (int)CLAMP((x - poll->profile->first) / BLOCK, 0, poll->strips - 1);
}

static void collect_votes(Poll *poll) {
  const PopupLayout *layout = poll->layout;
  const PopupBox box = poll->profile->box;
  for (int top = box.top + 1; top + BLOCK < box.bottom; top += BLOCK)
    for (int left = box.left + 1; left + BLOCK < box.right; left += BLOCK) {
      PopupPoint centre = {left + BLOCK / 2.0, top + BLOCK / 2.0}, direction;
      if (*popup_image_at(layout->owners, (int)centre.x, (int)centre.y) != poll->wall ||
          !find_direction(layout->photo, left, top, &direction))
        continue;
      PopupPoint from = popup_level_from_grid(&layout->level, centre);
      PopupPoint to = popup_level_from_grid(
          &layout->level, (PopupPoint){centre.x + direction.x, centre.y + direction.y});
      double angle = atan2(to.y - from.y, to.x - from.x);
      for (int f = 0; f < poll->facing_count; f++) {
        double miss = (angle - atan(from.y * growth(poll->facings[f], from.x))) / ANGLE_SPREAD;
        poll->votes[strip_of(poll, from.x)][f] += isnan(miss) ? 0 : exp(-miss * miss / 2);
      }
    }
}

/* Viterbi: the facing of each strip that wins most votes, less the cost of corners. Returns the
 * lead of that over facing the camera throughout. */
static double choose_facings(const Poll *poll, guint8 *chosen) {
  g_autofree guint8 *previous = g_new0(guint8, (gsize)poll->strips * MAX_FACINGS);
  double totals[MAX_FACINGS] = {0}, frontal = 0;
  int best = 0;
  for (int strip = 0; strip < poll->strips; strip++) {
    double after_corner = totals[best] - CORNER_COST;
    for (int f = 0; f < poll->facing_count; f++) {
      previous[strip * MAX_FACINGS + f] = totals[f] >= after_corner ? f : best;
      totals[f] = fmax(totals[f], after_corner) + poll->votes[strip][f];
    }
    for (int f = 0; f < poll->facing_count; f++)
      best = totals[f] > totals[best] ? f : best;
    frontal += poll->votes[strip][0];
  }
  double lead = totals[best] - frontal;
  for (int strip = poll->strips - 1; strip >= 0; strip--) {
    chosen[strip] = best;
    best = previous[strip * MAX_FACINGS + best];
  }
  return lead;
}

/* How much lighter the wall is just right of levelled column `x` than just left of it. */
static double edge_strength(const Poll *poll, double x) {
  const PopupImage *owners = poll->layout->owners, *photo = poll->layout->photo;
  PopupVector line = popup_level_line(&poll->layout->level, (PopupVector){1, 0, -x});
  double sum = 0;
  for (int y = poll->profile->box.top; y < poll->profile->box.bottom; y += 2) {
    double at = -(line.y * (y + 0.5) + line.z) / line.x;
    if (at >= 2 && at < owners->width - 2 && *popup_image_at(owners, (int)at, y) == poll->wall)
      sum += popup_luma(popup_image_at(photo, (int)at + 1, y)) -
             popup_luma(popup_image_at(photo, (int)at - 2, y));
  }
  return fabs(sum);
}

static double strongest_edge_near(const Poll *poll, int x, int min_x) {
  int best = MAX(x, min_x);
  double strongest = 0;
  for (int near = MAX(x - 2 * BLOCK, min_x); near <= MIN(x + 2 * BLOCK, poll->profile->last);
       near++) {
    double strength = edge_strength(poll, near);
    if (strength > strongest) {
      strongest = strength;
      best = near;
    }
  }
  return best;
}

/* A foot of the right shape, at any depth. */
static GArray *shape_foot(const Poll *poll, const guint8 *chosen) {
  const double max_growth = MAX_TURN / poll->layout->level.scale;
  GArray *foot = popup_polyline_new();
  popup_polyline_add(foot, poll->profile->first, 1);
  for (int strip = 1; strip <= poll->strips; strip++) {
    if (strip < poll->strips && chosen[strip] == chosen[strip - 1])
      continue;
    int start = (int)popup_polyline_last(foot)->x;
    int end = strip < poll->strips
                  ? (int)strongest_edge_near(poll, poll->profile->first + strip * BLOCK, start + 1)
                  : poll->profile->last + 1;
    /* Column by column, since the wall levels off where it would pass its vanishing point. */
    for (int x = start; x < end; x++) {
      double rate = growth(poll->facings[chosen[strip - 1]], x + 0.5);
      popup_polyline_add(foot, x + 1,
                         popup_polyline_last(foot)->y * exp(fabs(rate) < max_growth ? rate : 0));
    }
  }
  return foot;
}

/* The ratio at which `shape` best follows the visible foot, or else stays behind the old one. It
 * also stays behind what hides the foot. */
static double fit_depth(const Poll *poll, const GArray *shape, const GArray *old) {
  const PopupProfile *profile = poll->profile;
  g_autoptr(GArray) seen = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GArray) guessed = g_array_new(FALSE, FALSE, sizeof(double));
  g_autoptr(GArray) hidden = g_array_new(FALSE, FALSE, sizeof(double));
  double least = 0;
  for (int x = profile->first; x <= profile->last; x++) {
    const PopupColumn *column = &profile->columns[x];
    double y = popup_polyline_points(shape)[x - profile->first].y;
    double contact = popup_column_contact(column, &poll->layout->level);
    double ratio = (isnan(contact) ? popup_foot_at(old, x) : contact) / y;
    g_array_append_val(isnan(contact) ? guessed : seen, ratio);
    if (isnan(contact))
      least = fmax(least, column->bottom / y);
    ratio = BEHIND_HIDER * column->hider_bottom / y;
    if (column->below >= POPUP_FIRST_REGION)
      g_array_append_val(hidden, ratio);
  }
  gboolean shows = seen->len > 2 * BLOCK || !guessed->len;
  double depth = shows ? popup_quantile(seen, 0.6) : popup_quantile(guessed, 0.05);
  if (hidden->len > seen->len)
    depth = fmin(depth, popup_quantile(hidden, 0.4));
  return fmax(depth, least);
}

/* The mean distance from the visible foot, in pixels; infinite if too little of it shows. */
static double misfit(const Poll *poll, const GArray *foot) {
  double sum = 0;
  int count = 0;
  for (int x = poll->profile->first; x <= poll->profile->last; x++) {
    double contact = popup_column_contact(&poll->profile->columns[x], &poll->layout->level);
    sum += isnan(contact) ? 0 : fabs(contact - popup_foot_at(foot, x + 0.5));
    count += !isnan(contact);
  }
  return count > MAX(2 * BLOCK, (poll->profile->last - poll->profile->first) / 5) ? sum / count
                                                                                  : INFINITY;
}

void popup_facing_refit(PopupLayout *layout, int wall, const PopupProfile *profile,
                        const PopupPerspective *perspective) {
  int strips = (profile->last - profile->first) / BLOCK + 1;
  g_autofree gpointer votes = g_malloc0_n(strips, sizeof(double[MAX_FACINGS]));
  g_autofree guint8 *chosen = g_new0(guint8, strips);
  Poll poll = {
      .layout = layout, .wall = wall, .profile = profile, .strips = strips, .votes = votes};
  if (perspective->vanishing_point_count == 0)
    return;
  list_facings(&poll, perspective);
  collect_votes(&poll);
  if (choose_facings(&poll, chosen) < MIN_LEAD)
    return;

  GArray **old = &layout->surfaces[wall].foot;
  g_autoptr(GArray) foot = shape_foot(&poll, chosen);
  PopupPoint *points = popup_polyline_points(foot);
  double middle = points[foot->len / 2].y;
  for (guint i = 0; i < foot->len; i++)
    points[i].y = CLAMP(points[i].y / middle, 1 / MAX_DEPTH_RATIO, 2 * MAX_DEPTH_RATIO);
  double depth = fit_depth(&poll, foot, *old);
  for (guint i = 0; i < foot->len; i++)
    points[i].y = fmax(points[i].y * depth, layout->level.far_line);
  popup_polyline_simplify(foot, 0.1);
  if (misfit(&poll, foot) <= MISFIT_ALLOWANCE * misfit(&poll, *old)) {
    g_array_unref(*old);
    *old = g_steal_pointer(&foot);
  }
}
