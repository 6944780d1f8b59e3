#include "scene/extent.h"

/* In pixels of the grid. */
#define UNDERLAP 2
#define SAME_NEARNESS 2.0

/* In diagonals, up to POPUP_MAX_FRINGE. A surface keeps this share of its pixels, or has none. */
#define FRINGE 0.004
#define MIN_GENUINE_SHARE 0.05

/* A wall that goes out of sight for good is taken to go on for this part of the way. */
#define UNSEEN_SHARE 0.7

/* The repeated strip takes at least this part of the width. It ends where the wall has risen by
 * this part of its height at the frame, plus this part of the diagonal. */
#define MIN_REPEATED 0.08
#define TWIN_RISE 0.4
#define MIN_TWIN_RISE 0.03
#define MIN_CUT_SHARE 0.5 /* of an object's height, for it to count as cut by the frame */

/* The nearness from which land counts as far, in parts of that of the last ground in sight. */
#define FAR_LAND 0.65

/* Rows that the ground and the sky overlap by beyond their common edge, in diagonals. */
#define FAR_OVERLAP 0.01
#define LOW_SKY_DROP 0.2 /* a tangent */

static PopupBox square_around(int x, int y, int radius, const PopupImage *image) {
  return popup_box_grow((PopupBox){x, y, x + 1, y + 1}, radius, image);
}

static void underlap(PopupExtent *extent, int x, int y, int radius) {
  PopupBox box = square_around(x, y, radius, extent->covered);
  for (int row = box.top; row < box.bottom; row++)
    memset(popup_image_at(extent->covered, box.left, row), TRUE, box.right - box.left);
}

static void mark_fringe(PopupExtent *extent, const PopupLayout *layout, int x, int y) {
  int radius = (int)CLAMP(FRINGE * layout->level.diagonal + 0.5, 1, POPUP_MAX_FRINGE);
  PopupBox box = square_around(x, y, radius, extent->fringe);
  for (int v = box.top; v < box.bottom; v++) {
    const guint8 *owners = popup_image_at(layout->owners, 0, v);
    guint8 *fringe = popup_image_at(extent->fringe, 0, v);
    for (int u = box.left; u < box.right; u++) {
      int distance = MAX(abs(u - x), abs(v - y));
      if (owners[u] == extent->surface && (!fringe[u] || distance < fringe[u]))
        fringe[u] = distance;
    }
  }
}

static void remove_fringe(PopupExtent *extent, const PopupProfile *profile) {
  const PopupBox box = profile->box;
  gsize first = (gsize)box.top * extent->fringe->width,
        end = (gsize)box.bottom * extent->fringe->width;
  guint8 *genuine = extent->genuine->pixels, *fringe = extent->fringe->pixels;
  int left_over = profile->area;
  for (gsize i = first; i < end; i++)
    left_over -= fringe[i] > 0;
  if (left_over < MIN_GENUINE_SHARE * profile->area)
    memset(fringe + first, 0, end - first);
  for (gsize i = first; i < end; i++)
    genuine[i] &= !fringe[i];
}

/* How much nearer than `surface` the pixel (x, y) is. */
static double lead_over(const PopupLayout *layout, int surface, int x, int y) {
  int owner = *popup_image_at(layout->owners, x, y);
  if (owner == POPUP_NO_SURFACE)
    return -INFINITY;
  PopupPoint point = popup_pixel_centre(x, y);
  return popup_layout_nearness(layout, owner, point) -
         popup_layout_nearness(layout, surface, point);
}

static void meet_neighbour(PopupExtent *extent, const PopupLayout *layout, int x, int y,
                           gboolean fill) {
  if (!popup_mask_has(layout->owners, x, y)) {
    /* Many photos have a thin line around them, which a wide sky would show. */
    if (extent->surface == POPUP_SKY)
      mark_fringe(extent, layout, x, y);
    return;
  }
  int owner = *popup_image_at(layout->owners, x, y), surface = extent->surface;
  if (owner == surface)
    return;
  double lead = lead_over(layout, surface, x, y);
  if (owner == POPUP_SKY || (surface != POPUP_SKY && lead < -SAME_NEARNESS)) {
    /* The outline may stray this far, and a rim of anything but sky is hard to see. */
    *popup_image_at(extent->genuine, x, y) = owner != POPUP_SKY;
    return;
  }
  underlap(extent, x, y, owner == POPUP_GROUND && surface != POPUP_SKY ? 0 : UNDERLAP - 1);
  if (fill && (surface == POPUP_SKY || lead > SAME_NEARNESS))
    mark_fringe(extent, layout, x, y);
  else if (!fill || layout->surfaces[owner].kind != POPUP_LABEL_OBJECT)
    *popup_image_at(extent->genuine, x, y) = TRUE;
}

static void meet_neighbours(PopupExtent *extent, const PopupLayout *layout, PopupBox box,
                            gboolean fill) {
  const PopupImage *owners = layout->owners;
  for (int y = box.top; y < box.bottom; y++) {
    const guint8 *row = popup_image_at(owners, 0, y);
    for (int left = box.left, right; left < box.right; left = right) {
      right = popup_run_end(row, left, box.right);
      if (row[left] != extent->surface)
        continue;
      meet_neighbour(extent, layout, left - 1, y, fill);
      meet_neighbour(extent, layout, right, y, fill);
      for (int near_y = y - 1; near_y <= y + 1; near_y += 2)
        for (int x = left; x < right;) {
          const guint8 *near =
              near_y >= 0 && near_y < owners->height ? popup_image_at(owners, 0, near_y) : NULL;
          if (near && near[x] == extent->surface)
            x = popup_run_end(near, x, right);
          else
            meet_neighbour(extent, layout, x++, near_y, fill);
        }
    }
  }
}

/* Continues a wall from its pixel (x, y) behind nearer things, to the left or right. It goes all
 * the way if it shows again, meets the nearer thing or reaches the frame; else it ends while it is
 * still hidden. */
static void continue_wall(PopupExtent *extent, const PopupLayout *layout, int x, int y, int dx) {
  const guint8 *row = popup_image_at(layout->owners, 0, y);
  int wall = extent->surface, end = x + dx;
  for (; end >= 0 && end < layout->owners->width; end += dx) {
    if (row[end] < POPUP_BACKDROP || row[end] == wall)
      break;
    if ((row[end] != row[end - dx] || end % 8 == 0) && lead_over(layout, wall, end, y) <= 0)
      break;
  }
  gboolean at_frame = end < 0 || end == layout->owners->width;
  int hidden = abs(end - x) - 1;
  gboolean crosses = !at_frame && hidden > 0 && row[end] == row[end - dx];
  if (at_frame || (row[end] != wall && !crosses)) {
    if (layout->surfaces[wall].kind == POPUP_LABEL_OBJECT)
      hidden = 0;
    else if (!at_frame)
      hidden = (int)(UNSEEN_SHARE * hidden);
  }
  memset(popup_image_at(extent->covered, dx > 0 ? x + 1 : x - hidden, y), TRUE, hidden);
}

static void continue_sideways(PopupExtent *extent, const PopupLayout *layout, PopupBox box) {
  for (int y = box.top; y < box.bottom; y++) {
    const guint8 *row = popup_image_at(layout->owners, 0, y);
    for (int left = box.left, right; left < box.right; left = right) {
      right = popup_run_end(row, left, box.right);
      if (row[left] == extent->surface) {
        continue_wall(extent, layout, left, y, -1);
        continue_wall(extent, layout, right - 1, y, 1);
      }
    }
  }
}

/* Carries what is covered down behind nearer things, to the wall's foot. */
static void continue_downward(PopupExtent *extent, const PopupLayout *layout, int top) {
  const PopupImage *owners = layout->owners;
  for (int y = top + 1; y < owners->height; y++) {
    const guint8 *above = popup_image_at(extent->covered, 0, y - 1);
    const guint8 *row = popup_image_at(owners, 0, y);
    guint8 *covered = popup_image_at(extent->covered, 0, y);
    for (int left = 0, right; left < owners->width; left = right) {
      right = popup_run_end(row, left, popup_run_end(above, left, owners->width));
      if (!above[left] || row[left] == extent->surface)
        continue;
      /* Short steps follow a change of order between the two surfaces. */
      right = MIN(right, left + 8);
      PopupPoint middle = popup_pixel_centre((left + right) / 2, y);
      if (row[left] >= POPUP_BACKDROP &&
          lead_over(layout, extent->surface, (left + right) / 2, y) > 0 &&
          popup_layout_nearness(layout, POPUP_GROUND, middle) <
              popup_layout_nearness(layout, extent->surface, middle) + 8)
        memset(covered + left, TRUE, right - left);
    }
  }
}

/* The ground and the sky go on behind all walls, until they meet. Sky that is seen below that line
 * hangs lower than the ground, so a raised camera sees farther down it. */
static void continue_everywhere(PopupExtent *extent, const PopupLayout *layout,
                                const PopupProfile *profile) {
  const PopupImage *owners = layout->owners;
  const PopupLevel *level = &layout->level;
  gboolean is_sky = extent->surface == POPUP_SKY;
  double meeting = popup_foot_at(layout->surfaces[POPUP_SKY].foot, 0), end = meeting;
  for (int x = profile->first; is_sky && x <= profile->last; x++)
    if (profile->columns[x].bottom > meeting)
      end = fmax(end, profile->columns[x].bottom + LOW_SKY_DROP * level->scale);
  PopupVector side =
      popup_vector_scale(popup_level_line(level, (PopupVector){0, 1, -end}), is_sky ? -1 : 1);
  int first_hider = is_sky ? POPUP_GROUND : POPUP_BACKDROP;
  for (int y = 0; y < owners->height; y++) {
    /* The reflections beside the frame count too. */
    double reach = fmax(popup_linear(side, (PopupPoint){-0.5 * owners->width, y}),
                        popup_linear(side, (PopupPoint){1.5 * owners->width, y}));
    const guint8 *row = popup_image_at(owners, 0, y);
    guint8 *covered = popup_image_at(extent->covered, 0, y);
    const int width = reach > -FAR_OVERLAP * level->diagonal ? owners->width : 0;
    for (int x = 0; x < width; x++)
      covered[x] |= row[x] >= first_hider;
  }
}

/* Far beyond the last ground in sight, the land is more like the woods and rocks that hide it. */
static void borrow_far_land(PopupExtent *extent, const PopupLayout *layout,
                            const PopupProfile *ground) {
  double farthest = INFINITY;
  for (int x = ground->first; x <= ground->last; x++)
    farthest = fmin(farthest, ground->columns[x].top);
  const PopupImage *owners = layout->owners;
  for (int y = 0; y < owners->height; y++) {
    const guint8 *row = popup_image_at(owners, 0, y),
                 *covered = popup_image_at(extent->covered, 0, y);
    for (int left = 0, right; left < owners->width; left = right) {
      right = popup_run_end(row, left, owners->width);
      PopupLabel kind = layout->surfaces[row[left]].kind;
      if (covered[left] && (kind == POPUP_LABEL_VEGETATION || kind == POPUP_LABEL_TERRAIN) &&
          popup_linear(layout->level.drop, popup_pixel_centre((left + right) / 2, y)) <
              FAR_LAND * farthest)
        memset(popup_image_at(extent->genuine, left, y), TRUE, right - left);
    }
  }
}

/* Also takes out transparent pixels, which the underlap may have reached. */
static PopupBox bound(PopupImage *covered, const PopupImage *owners) {
  PopupBox box = POPUP_EMPTY_BOX;
  for (int y = 0; y < covered->height; y++) {
    guint8 *row = popup_image_at(covered, 0, y);
    const guint8 *owner = popup_image_at(owners, 0, y);
    for (int left = 0, right; left < covered->width; left = right) {
      right = popup_run_end(row, left, covered->width);
      if (!row[left])
        continue;
      popup_box_include(&box, left, right, y);
      for (int x = left; x < right; x++)
        row[x] = owner[x] != POPUP_NO_SURFACE;
    }
  }
  return box;
}

static int top_of_column(const PopupExtent *extent, int x) {
  int y = extent->box.top;
  while (y < extent->box.bottom && !*popup_image_at(extent->covered, x, y))
    y++;
  return y;
}

static int height_of_column(const PopupExtent *extent, int x) {
  int height = 0;
  for (int y = extent->box.top; y < extent->box.bottom; y++)
    height += *popup_image_at(extent->covered, x, y);
  return height;
}

/* A twin of something tall would catch the eye, and so would the twin of a whole object. One that
 * the frame cuts through looks better completed by its reflection than ending in a straight line.
 */
static int repeated_width(const PopupExtent *extent, const PopupLayout *layout, gboolean right) {
  const PopupBox box = extent->box;
  const int width = layout->level.width, edge = right ? width - 1 : 0;
  if ((right ? box.right < width : box.left > 0) ||
      (layout->surfaces[extent->surface].kind == POPUP_LABEL_OBJECT &&
       height_of_column(extent, edge) < MIN_CUT_SHARE * (box.bottom - box.top)))
    return 0;
  int top = top_of_column(extent, edge);
  double limit = top - TWIN_RISE * (box.bottom - top) - MIN_TWIN_RISE * layout->level.diagonal;
  for (int x = 1 + (int)(MIN_REPEATED * width); extent->surface >= POPUP_BACKDROP && x < width;
       x += 4)
    if (top_of_column(extent, right ? edge - x : x) < limit)
      return x;
  return width;
}

PopupExtent popup_extent_find(const PopupLayout *layout, const PopupCensus *census, int surface,
                              gboolean fill) {
  const PopupImage *owners = layout->owners;
  PopupExtent extent = {.surface = surface,
                        .covered = popup_image_new(owners->width, owners->height, 1),
                        .genuine = popup_image_new(owners->width, owners->height, 1),
                        .fringe = popup_image_new(owners->width, owners->height, 1)};
  PopupBox box = census->profiles[surface].box;
  for (int y = box.top; y < box.bottom; y++) {
    const guint8 *row = popup_image_at(owners, 0, y);
    guint8 *covered = popup_image_at(extent.covered, 0, y);
    for (int x = box.left; x < box.right; x++)
      covered[x] = row[x] == surface;
    memcpy(popup_image_at(extent.genuine, box.left, y), covered + box.left, box.right - box.left);
  }

  if (surface == POPUP_SKY || (fill && surface == POPUP_GROUND)) {
    continue_everywhere(&extent, layout, &census->profiles[surface]);
  } else if (fill) {
    continue_sideways(&extent, layout, box);
    continue_downward(&extent, layout, box.top);
  }
  if (fill && surface == POPUP_GROUND)
    borrow_far_land(&extent, layout, &census->profiles[surface]);
  meet_neighbours(&extent, layout, box, fill || surface == POPUP_SKY);
  remove_fringe(&extent, &census->profiles[surface]);
  extent.box = bound(extent.covered, owners);
  for (int right = 0; right < 2; right++)
    extent.repeated[right] = repeated_width(&extent, layout, right);
  return extent;
}

void popup_extent_clear(PopupExtent *extent) {
  g_clear_pointer(&extent->covered, popup_image_unref);
  g_clear_pointer(&extent->genuine, popup_image_unref);
  g_clear_pointer(&extent->fringe, popup_image_unref);
}
