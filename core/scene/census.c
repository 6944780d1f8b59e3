#include "scene/census.h"

/* With the horizon at or below the frame's bottom, walls stand this many camera heights away. */
#define UNSEEN_FOOT_DISTANCE 12

static PopupColumn *column_at(PopupProfile *profile, const PopupLevel *level, PopupPoint levelled) {
  if (!profile->columns) {
    profile->columns = g_new0(PopupColumn, level->width);
    for (int x = 0; x < level->width; x++)
      profile->columns[x] = (PopupColumn){INFINITY, -INFINITY, -INFINITY, POPUP_SKY};
  }
  int x = popup_level_column(level, levelled.x);
  profile->first = MIN(profile->first, x);
  profile->last = MAX(profile->last, x);
  return &profile->columns[x];
}

/* Notes the border between two pixels, one above the other. */
static void note_border(PopupCensus *census, const PopupLevel *level, PopupPoint point, int upper,
                        int lower) {
  PopupPoint levelled = popup_level_from_grid(level, point);
  census->profiles[upper].borders[lower]++;
  census->profiles[lower].borders[upper]++;
  PopupColumn *column = column_at(&census->profiles[upper], level, levelled);
  if (levelled.y > column->bottom) {
    column->bottom = (float)levelled.y;
    column->below = lower;
  }
  column = column_at(&census->profiles[lower], level, levelled);
  column->top = MIN(column->top, (float)levelled.y);
}

static void note_run(PopupCensus *census, const PopupLevel *level, const guint8 *row, int left,
                     int right, int y) {
  PopupProfile *profile = &census->profiles[row[left]];
  profile->area += right - left;
  popup_box_include(&profile->box, left, right, y);
  for (int end = 0; end < 2; end++) {
    PopupPoint levelled =
        popup_level_from_grid(level, popup_pixel_centre(end ? right - 1 : left, y));
    PopupColumn *column = column_at(profile, level, levelled);
    column->top = MIN(column->top, (float)levelled.y);
  }
  if (left > 0) {
    profile->borders[row[left - 1]]++;
    census->profiles[row[left - 1]].borders[row[left]]++;
  }
}

static void note_hiders(PopupCensus *census, PopupProfile *profile) {
  for (int x = profile->first; profile->area && x <= profile->last; x++) {
    PopupColumn *column = &profile->columns[x];
    const PopupProfile *hider = &census->profiles[column->below];
    column->hider_bottom =
        column->below >= POPUP_FIRST_REGION ? hider->columns[x].bottom : column->bottom;
  }
}

PopupCensus *popup_census_new(const PopupLayout *layout) {
  PopupCensus *census = g_malloc0(sizeof(PopupCensus) + layout->count * sizeof(PopupProfile));
  census->count = layout->count;
  for (int s = 0; s < census->count; s++) {
    census->profiles[s].box = POPUP_EMPTY_BOX;
    census->profiles[s].first = G_MAXINT;
  }
  const PopupImage *owners = layout->owners;
  g_autofree guint8 *beyond = g_new0(guint8, owners->width);
  for (int y = 0; y <= owners->height; y++) {
    const guint8 *above = y > 0 ? popup_image_at(owners, 0, y - 1) : beyond;
    const guint8 *row = y < owners->height ? popup_image_at(owners, 0, y) : beyond;
    for (int left = 0, right; left < owners->width; left = right) {
      right = popup_run_end(row, left, owners->width);
      if (row != beyond)
        note_run(census, &layout->level, row, left, right, y);
      for (int x = left; x < right;)
        if (above[x] == row[left]) {
          x = popup_run_end(above, x, right);
        } else {
          note_border(census, &layout->level, (PopupPoint){x + 0.5, y}, above[x], row[left]);
          x++;
        }
    }
  }
  for (int s = POPUP_BACKDROP; s < census->count; s++)
    note_hiders(census, &census->profiles[s]);
  return census;
}

void popup_census_free(PopupCensus *census) {
  for (int s = 0; s < census->count; s++)
    g_free(census->profiles[s].columns);
  g_free(census);
}

double popup_column_contact(const PopupColumn *column, const PopupLevel *level) {
  gboolean touches = column->below == POPUP_GROUND || column->below == POPUP_BACKDROP;
  return touches ? fmax(column->bottom, level->far_line) : NAN;
}

double popup_column_footing(const PopupColumn *column, const PopupLevel *level) {
  if (column->below == POPUP_NO_SURFACE)
    return fmax(column->bottom, fmax(level->scale / UNSEEN_FOOT_DISTANCE, level->far_line));
  return popup_column_contact(column, level);
}

double popup_profile_height(const PopupProfile *profile, int first, int last) {
  double height = 0;
  for (int x = first; x <= last; x++)
    height = fmax(height, profile->columns[x].bottom - profile->columns[x].top);
  return height;
}
