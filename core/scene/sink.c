#include "scene/sink.h"

#define WITHOUT_GROUND 0.12 /* a tangent; there is nothing else to fill a raised view */
#define SINKING_SLOPE 0.6
#define FRAME_SLACK 0.01    /* diagonals */
#define MIN_FRAME_SHARE 0.2 /* of the width */

void popup_sink_all_feet(PopupLayout *layout) {
  for (int s = POPUP_BACKDROP; s < layout->count; s++)
    for (guint i = 0; layout->surfaces[s].foot && i < layout->surfaces[s].foot->len; i++)
      popup_polyline_points(layout->surfaces[s].foot)[i].y += WITHOUT_GROUND * layout->level.scale;
}

/* A building's foot may truly run on below the frame. Only one that keeps to it is a guess. */
static gboolean keeps_to_frame(const GArray *foot, const PopupColumn *columns, int first, int end,
                               const PopupLevel *level) {
  for (int x = first; x < end; x++)
    if (popup_foot_at(foot, x) > columns[x].bottom + FRAME_SLACK * level->diagonal)
      return FALSE;
  return end - first > MIN_FRAME_SHARE * level->width;
}

void popup_sink_foot_at_frame(PopupLayout *layout, int wall, const PopupProfile *profile) {
  const PopupLevel *level = &layout->level;
  const PopupColumn *columns = profile->columns;
  PopupSurface *surface = &layout->surfaces[wall];
  g_autoptr(GArray) foot = popup_polyline_new();
  gboolean changed = FALSE;
  for (int first = profile->first, end; first <= profile->last + 1; first = end + 1) {
    for (end = first; end <= profile->last && columns[end].below == POPUP_NO_SURFACE;)
      end++;
    gboolean sinks = end > first && (!popup_has_straight_sides(surface->kind) ||
                                     keeps_to_frame(surface->foot, columns, first, end, level));
    changed |= sinks;
    for (int x = first; x <= end; x++) {
      double y = popup_foot_at(surface->foot, x);
      int inset = MIN(first > 0 ? x - first : G_MAXINT, end < level->width ? end - x : G_MAXINT);
      double bottom = columns[MIN(x, profile->last)].bottom;
      popup_polyline_add(
          foot, x,
          sinks ? fmax(y, fmin(y + SINKING_SLOPE * inset, POPUP_BELOW_FRAME * bottom)) : y);
    }
  }
  if (!changed)
    return;
  popup_polyline_simplify(foot, 0.5);
  g_array_unref(surface->foot);
  surface->foot = g_steal_pointer(&foot);
}
