#include "scene/merge.h"

#include "scene/cut.h"

/* A plant at most this wide, in diagonals, stands in front of what is on both of its sides. */
#define MAX_TRUNK_WIDTH 0.06
/* The height over which the two sides must face each other, in diagonals. */
#define MIN_FACING 0.02

/* Without a foot, a region this small, in parts of the frame, never stands by itself. */
#define MIN_FOOTLESS_AREA 0.006
/* Smaller things that hang in the sky are painted on it. */
#define MIN_HANGING_AREA 0.02
#define MAX_SUNK_AREA 0.04

/* Neighbours stand apart if their feet differ by this ratio, and by this part of the diagonal. */
#define MIN_DEPTH_RATIO 1.18
#define MIN_FOOT_DIFFERENCE 0.006

static int heir_of(const guint8 *heirs, int surface) {
  while (heirs[surface])
    surface = heirs[surface];
  return surface;
}

static gboolean bequeath(PopupLayout *layout, guint8 *heirs, int from, int to) {
  from = heir_of(heirs, from);
  to = heir_of(heirs, to);
  if (from == to || (layout->surfaces[from].by_user && layout->surfaces[to].by_user))
    return FALSE;
  heirs[from] = to;
  layout->surfaces[to].by_user |= layout->surfaces[from].by_user && to > POPUP_SKY;
  return TRUE;
}

static gboolean interrupts(const PopupLayout *layout, int left, int middle, int right, int width) {
  const PopupSurface *surfaces = layout->surfaces;
  if (left == right || MIN(left, right) < POPUP_FIRST_REGION ||
      surfaces[left].kind != surfaces[right].kind || surfaces[left].kind == POPUP_LABEL_OBJECT)
    return FALSE;
  return surfaces[middle].kind == POPUP_LABEL_OBJECT ||
         (surfaces[middle].kind == POPUP_LABEL_VEGETATION &&
          width < MAX_TRUNK_WIDTH * layout->level.diagonal);
}

void popup_merge_interrupted(PopupLayout *layout) {
  const PopupImage *owners = layout->owners;
  guint8 heirs[POPUP_MAX_SURFACES] = {0};
  g_autofree int *facing = g_new0(int, (gsize)layout->count * layout->count);
  for (int y = 0; y < owners->height; y++) {
    const guint8 *row = popup_image_at(owners, 0, y);
    for (int x = popup_run_end(row, 0, owners->width), end; x < owners->width; x = end) {
      end = popup_run_end(row, x, owners->width);
      if (end < owners->width && interrupts(layout, row[x - 1], row[x], row[end], end - x) &&
          ++facing[row[x - 1] * layout->count + row[end]] > MIN_FACING * layout->level.diagonal)
        bequeath(layout, heirs, row[end], row[x - 1]);
    }
  }
  popup_layout_merge(layout, heirs);
}

int popup_profile_support(const PopupProfile *profile) {
  int columns[POPUP_MAX_SURFACES] = {0}, support = POPUP_NO_SURFACE;
  for (int x = profile->first; x <= profile->last; x++) {
    int below = profile->columns[x].below;
    if (below >= POPUP_FIRST_REGION && ++columns[below] > columns[support])
      support = below;
  }
  return support;
}

static gboolean shows_foot(const PopupProfile *profile, const PopupLevel *level) {
  for (int x = profile->first; x <= profile->last; x++)
    if (!isnan(popup_column_footing(&profile->columns[x], level)))
      return TRUE;
  return FALSE;
}

/* Whether a large region of `kind` that rests on `support` is at another depth than it. */
static gboolean stands_apart(PopupLabel kind, PopupLabel support) {
  if (kind == POPUP_LABEL_OBJECT || support == POPUP_LABEL_OBJECT)
    return kind != support;
  if (kind == POPUP_LABEL_TERRAIN)
    return support != kind;
  return kind == POPUP_LABEL_STRUCTURE && support == POPUP_LABEL_VEGETATION;
}

/* The wall with the longest border. Objects count for little, except to other objects. */
static int closest_neighbour(const PopupLayout *layout, const PopupProfile *profile,
                             PopupLabel kind) {
  double object_weight = kind == POPUP_LABEL_OBJECT ? 10 : 0.3;
  int closest = POPUP_NO_SURFACE;
  double longest = 0;
  for (int s = POPUP_BACKDROP; s < layout->count; s++) {
    double length =
        profile->borders[s] * (layout->surfaces[s].kind == POPUP_LABEL_OBJECT ? object_weight : 1);
    if (length > longest) {
      longest = length;
      closest = s;
    }
  }
  return closest;
}

void popup_merge_footless(PopupLayout *layout) {
  g_autoptr(PopupCensus) census = popup_census_new(layout);
  guint8 heirs[POPUP_MAX_SURFACES] = {0};
  for (int s = POPUP_FIRST_REGION; s < layout->count; s++) {
    const PopupProfile *profile = &census->profiles[s];
    if (!profile->area || layout->surfaces[s].by_user || shows_foot(profile, &layout->level))
      continue;
    double share = profile->area / (double)popup_image_area(layout->owners);
    int support = popup_profile_support(profile),
        neighbour = closest_neighbour(layout, profile, layout->surfaces[s].kind);
    if (support && share >= MIN_FOOTLESS_AREA &&
        stands_apart(layout->surfaces[s].kind, layout->surfaces[support].kind))
      continue;
    if (!neighbour)
      neighbour = popup_layout_wall_near(layout, (profile->box.left + profile->box.right) / 2,
                                         profile->box.bottom - 1, s);
    if (neighbour || (share < MIN_HANGING_AREA && profile->borders[POPUP_SKY]))
      bequeath(layout, heirs, s, neighbour ? neighbour : POPUP_SKY);
  }
  popup_layout_merge(layout, heirs);
}

/* Whether two feet are close in the columns that both walls reach, or where they come closest. */
static gboolean are_level(const GArray *a, const GArray *b, const PopupLevel *level) {
  double left = fmax(popup_polyline_points(a)->x, popup_polyline_points(b)->x);
  double right = fmin(popup_polyline_last(a)->x, popup_polyline_last(b)->x);
  enum { SAMPLES = 8 };
  int apart = 0;
  for (int i = 0; i < SAMPLES; i++) {
    double x = left + (right - left) * (i + 0.5) / SAMPLES;
    double near = fmax(popup_foot_at(a, x), popup_foot_at(b, x));
    double far = fmin(popup_foot_at(a, x), popup_foot_at(b, x));
    apart += near > MIN_DEPTH_RATIO * far && near - far > MIN_FOOT_DIFFERENCE * level->diagonal;
  }
  return apart <= SAMPLES / 4;
}

/* Whether a small wall is only seen through a hole in a nearer one, which seldom is so. */
static gboolean is_sunk_into(const PopupLayout *layout, const PopupCensus *census, int small,
                             int large) {
  const PopupProfile *profile = &census->profiles[small];
  int sunk = 0;
  for (int x = profile->first; x <= profile->last; x++)
    sunk += isfinite(profile->columns[x].bottom) &&
            census->profiles[large].columns[x].top < profile->columns[x].top &&
            popup_foot_at(layout->surfaces[large].foot, x) >
                popup_foot_at(layout->surfaces[small].foot, x);
  return 2 * sunk > profile->last - profile->first &&
         profile->area < MAX_SUNK_AREA * (double)popup_image_area(layout->owners);
}

/* Lengthens `foot` by the parts of `other` that reach beyond it. */
static void adopt_ends(GArray **foot, const GArray *other, const PopupLevel *level) {
  double left = popup_polyline_points(other)->x, right = popup_polyline_last(other)->x;
  if (right > popup_polyline_last(*foot)->x + 2) {
    g_autoptr(GArray) end = g_array_copy((GArray *)other);
    popup_foot_set_span(end, fmax(left, popup_polyline_last(*foot)->x + 1), right);
    popup_foot_join(*foot, end, level);
  }
  if (left < popup_polyline_points(*foot)->x - 2) {
    g_autoptr(GArray) rest = *foot;
    *foot = g_array_copy((GArray *)other);
    popup_foot_set_span(*foot, left, fmin(right, popup_polyline_points(rest)->x - 1));
    popup_foot_join(*foot, rest, level);
  }
}

void popup_merge_level(PopupLayout *layout) {
  g_autoptr(PopupCensus) census = popup_census_new(layout);
  PopupSurface *surfaces = layout->surfaces;
  guint8 heirs[POPUP_MAX_SURFACES] = {0};
  for (int a = POPUP_BACKDROP; a < layout->count; a++)
    for (int b = a + 1; b < layout->count; b++) {
      int large = heir_of(heirs, a), small = heir_of(heirs, b);
      if (!census->profiles[a].borders[b] || surfaces[a].kind == POPUP_LABEL_OBJECT ||
          surfaces[b].kind == POPUP_LABEL_OBJECT)
        continue;
      if (census->profiles[large].area < census->profiles[small].area) {
        large = small;
        small = heir_of(heirs, a);
      }
      if ((are_level(surfaces[large].foot, surfaces[small].foot, &layout->level) ||
           is_sunk_into(layout, census, small, large)) &&
          bequeath(layout, heirs, small, large)) {
        adopt_ends(&surfaces[large].foot, surfaces[small].foot, &layout->level);
        census->profiles[large].area += census->profiles[small].area;
      }
    }
  popup_layout_merge(layout, heirs);
}
