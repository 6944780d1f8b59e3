#include "scene/drape.h"

#include "scene/scene.h"

/* Lengths are in diagonals. */
#define JUMP_WIDTH 0.012
#define JUMP_SLOPE 1.8
#define JUMP_RATIO 1.12
#define TOLERANCE 0.005
#define SURE_LENGTH 0.06
#define LONG_WAY 0.1

#define DEPTH_TOLERANCE 0.04 /* a part of the depth */

/* The nearness of a long hidden foot, as a part of that of what hides it. */
#define MIN_BEHIND_HIDER 0.5
#define MAX_BEHIND_HIDER 0.7

typedef struct {
  double gap;          /* narrower gaps between feet are bridged */
  double min_overhang; /* a far stretch beside a near one only hangs over the ground up to this */
  double overhang;     /* or up to this part of the near one's height */
  double turn;         /* the greatest tangent by which the sheet turns from the camera */
} Habit;

static const Habit PLANT = {.gap = 0.08, .min_overhang = 0.08, .overhang = 0.2, .turn = 2.0};
static const Habit ROCK = {.gap = 0.08, .min_overhang = 0.08, .overhang = 0.2, .turn = 1.6};
static const Habit FIGURE = {
    .gap = 0.02, .min_overhang = 0.03, .overhang = 0.45, .turn = POPUP_FIGURE_TURN};
static const Habit ROW = {.gap = 0.04, .min_overhang = 0.03, .overhang = 0.3, .turn = 1.4};

/* Objects this much wider than tall are a row of things, which may well recede. */
#define ROW_ASPECT 1.5
#define WHEELBASE 1.5 /* heights */

/* What ends this near the horizon may be a crown, which reaches this part of its height beyond
 * its trunk. */
#define CROWN_FAR_LINES 2.5
#define CROWN_OVERHANG 0.55

/* A figure is at least this tall in parts of a nearer neighbour, and this wide in parts of that. */
#define MIN_FIGURE_HEIGHT 0.55
#define MIN_FIGURE_WIDTH 0.22
#define MIN_FIGURE_RATIO 1.45 /* of their depths */

/* Columns `first` to `last`, between two jumps of the foot. */
typedef struct {
  int first, last;
  double nearest;
} Stretch;

static void interpolate(double *y, int from, int to) {
  for (int x = MIN(from, to) + 1; x < MAX(from, to); x++)
    y[x] = y[from] + (y[to] - y[from]) * (x - from) / (to - from);
}

/* Gives a foot to the columns from `known` to the region's `end`. What is hidden for a long way,
 * as a hedge by parked cars, is taken to come nearer or recede along with what hides it. */
static void fill_end(double *y, const PopupColumn *columns, int known, int end, double long_way) {
  double hider = 0;
  for (int i = 0; abs(end - known) > long_way && i < long_way / 4; i++)
    hider = fmax(hider, columns[end > known ? end - i : end + i].hider_bottom);
  y[end] =
      hider > 0 ? CLAMP(y[known], MIN_BEHIND_HIDER * hider, MAX_BEHIND_HIDER * hider) : y[known];
  interpolate(y, known, end);
}

/* Gives a foot to the columns without one. FALSE if all are. */
static gboolean fill_gaps(double *y, const PopupColumn *columns, int count, double long_way) {
  int known = -1;
  for (int x = 0; x < count; x++) {
    if (isnan(y[x]))
      continue;
    if (known < 0)
      fill_end(y, columns, x, 0, long_way);
    else if (x - known > long_way)
      interpolate(y, known, x);
    else
      for (int i = known + 1; i < x; i++)
        y[i] = x - i < i - known ? y[x] : y[known];
    known = x;
  }
  if (known >= 0)
    fill_end(y, columns, known, count - 1, long_way);
  return known >= 0;
}

/* Draws a straight line over every dip that is at most `gap` wide and `ratio` times as far. */
static void bridge_dips(double *y, int count, int gap, double ratio) {
  for (int from = 0, to; from + 1 < count; from = to) {
    to = from + 1;
    for (int x = from + 2; x < count && x <= from + gap && y[x - 1] * ratio > y[from]; x++)
      if ((y[x] - y[from]) * (to - from) > (y[to] - y[from]) * (x - from))
        to = x;
    if (fabs(y[to] - y[from]) > JUMP_SLOPE / 3 * (to - from))
      to = from + 1;
    interpolate(y, from, to);
  }
}

static GArray *find_stretches(const double *y, int count, const PopupLevel *level) {
  GArray *stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
  int reach = MAX(1, (int)(JUMP_WIDTH * level->diagonal));
  Stretch stretch = {0, 0, y[0]};
  for (int x = 1; x <= count; x++) {
    gboolean ends = x == count;
    if (!ends) {
      double before = y[MAX(x - (reach + 1) / 2, 0)], after = y[MIN(x + reach / 2, count - 1)];
      ends = fabs(after - before) > JUMP_SLOPE * reach &&
             fmax(before, after) > JUMP_RATIO * fmin(before, after);
    }
    if (ends) {
      g_array_append_val(stretches, stretch);
      stretch = (Stretch){x, x, 0};
    }
    if (x < count) {
      stretch.last = x;
      stretch.nearest = fmax(stretch.nearest, y[x]);
    }
  }
  return stretches;
}

/* Whether the stretch has the build of someone who stands there, and not of an arm or a bag. */
static gboolean is_a_figure(const Stretch *stretch, const PopupProfile *profile,
                            double near_height) {
  const PopupColumn *middle =
      &profile->columns[profile->first + (stretch->first + stretch->last) / 2];
  double height = middle->bottom - middle->top;
  return height > MIN_FIGURE_HEIGHT * near_height &&
         stretch->last - stretch->first > MIN_FIGURE_WIDTH * height;
}

/* How far the stretch `near` may hang out over `far`. */
static double overhang(const Stretch *near, const Stretch *far, const PopupProfile *profile,
                       const Habit *habit, const PopupLevel *level) {
  if (near->nearest < far->nearest)
    return 0;
  double height =
      popup_profile_height(profile, profile->first + near->first, profile->first + near->last);
  if ((habit == &FIGURE || habit == &ROW) && near->nearest > MIN_FIGURE_RATIO * far->nearest &&
      is_a_figure(far, profile, height))
    return 0;
  double part = far->nearest < CROWN_FAR_LINES * level->far_line ? CROWN_OVERHANG : habit->overhang;
  return fmax(habit->min_overhang * level->diagonal, part * height);
}

/* Drops the stretches that are arms, crowns or gaps of a nearer neighbour, farthest first. */
static void drop_overhangs(GArray *array, const PopupProfile *profile, const Habit *habit,
                           const PopupLevel *level) {
  for (;;) {
    const Stretch *stretches = &g_array_index(array, Stretch, 0);
    int count = (int)array->len, farthest = -1;
    for (int i = 0; i < count; i++) {
      double reach = 0;
      for (int n = i - 1; n <= i + 1; n += 2)
        if (n >= 0 && n < count)
          reach += overhang(&stretches[n], &stretches[i], profile, habit, level);
      if (stretches[i].last - stretches[i].first < reach &&
          (farthest < 0 || stretches[i].nearest < stretches[farthest].nearest))
        farthest = i;
    }
    if (farthest < 0)
      return;
    g_array_remove_index(array, farthest);
  }
}

static GArray *hang_sheet(const double *y, Stretch stretch, const PopupProfile *profile,
                          const Habit *habit, const PopupLevel *level, double street_x) {
  GArray *foot = popup_polyline_new();
  for (int x = stretch.first; x <= stretch.last; x++)
    popup_polyline_add(foot, profile->first + x + 0.5, y[x]);
  popup_foot_set_span(foot, profile->first + stretch.first, profile->first + stretch.last + 1);
  popup_polyline_simplify(foot,
                          fmin(TOLERANCE * level->diagonal, DEPTH_TOLERANCE * stretch.nearest));
  /* A narrow thing's foot is short, however round, and tells nothing of the way it faces. */
  gboolean narrow =
      stretch.last - stretch.first <
      POPUP_NARROW_ASPECT * popup_profile_height(profile, profile->first + stretch.first,
                                                 profile->first + stretch.last);
  PopupTurnLimit limit = narrow ? POPUP_TURN_AT_MOST(POPUP_FIGURE_TURN / level->scale)
                                : POPUP_TURN_AT_MOST(habit->turn / level->scale);
  if (habit == &PLANT || (habit != &ROCK && !narrow))
    limit.vanishing_x = street_x;
  if (!narrow && (habit == &PLANT || habit == &ROW))
    limit.sure_length = SURE_LENGTH * level->diagonal;
  popup_foot_limit_turn(foot, limit);
  /* No toe may be left on the ground. */
  double shortfall = 0;
  for (int x = stretch.first; habit == &FIGURE && x <= stretch.last; x++)
    shortfall = fmax(shortfall, y[x] - popup_foot_at(foot, profile->first + x + 0.5));
  for (guint p = 0; p < foot->len; p++)
    popup_polyline_points(foot)[p].y += shortfall;
  return foot;
}

GPtrArray *popup_drape_fit(const PopupProfile *profile, PopupLabel kind, const PopupLevel *level,
                           double street_x) {
  GPtrArray *feet = popup_polylines_new();
  const PopupColumn *columns = profile->columns + profile->first;
  int count = profile->last - profile->first + 1;
  g_autofree double *y = g_new0(double, count);
  for (int x = 0; x < count; x++)
    y[x] = popup_column_footing(&columns[x], level);
  if (!fill_gaps(y, columns, count,
                 kind == POPUP_LABEL_VEGETATION ? LONG_WAY * level->diagonal : INFINITY))
    return feet;
  for (int x = 0; x < count; x++)
    y[x] = fmax(fmax(y[x], columns[x].bottom), level->far_line);

  double height = popup_profile_height(profile, profile->first, profile->last);
  gboolean wide = count > ROW_ASPECT * height;
  const Habit *habit = kind == POPUP_LABEL_TERRAIN      ? &ROCK
                       : kind == POPUP_LABEL_VEGETATION ? &PLANT
                       : wide                           ? &ROW
                                                        : &FIGURE;
  bridge_dips(y, count, (int)(habit->gap * level->diagonal), INFINITY);
  if (kind == POPUP_LABEL_OBJECT) /* a car does not fold between its wheels */
    bridge_dips(y, count, (int)(WHEELBASE * height), MIN_FIGURE_RATIO);
  g_autoptr(GArray) stretches = find_stretches(y, count, level);
  drop_overhangs(stretches, profile, habit, level);

  for (guint i = 0; i < stretches->len; i++) {
    g_ptr_array_add(
        feet, hang_sheet(y, g_array_index(stretches, Stretch, i), profile, habit, level, street_x));
  }
  return feet;
}
