#include "scene/mesh/extent.h"

#include "scene/mesh/margin.h"
#include "scene/mesh/reach.h"

/* Meshes are this exact, as a share of the distance and in pixels along the ground. Of two that are
 * closer together, either may show. */
constexpr double SAME_DEPTH = 0.008;
constexpr double SAME_RELIEF = 0.02;
constexpr double SAME_PIXELS = 2.0;

/* In diagonals, up to POPUP_MAX_FRINGE. A piece keeps this share of its pixels, or has none. */
constexpr double FRINGE = 0.004;
constexpr double MIN_OWN_SHARE = 0.05;

constexpr int STEP = 16; /* pixels over which one piece's lead over another is taken to be linear */
constexpr int PADDING = 8; /* pixels of the frame around what may be covered */

/* Hidden walls go this far under the ground, in pixels, where their meshes are trimmed. */
constexpr int UNDERGROUND = 4;

/* Its mesh is trimmed at that ground, which so needs none of its colours. */
static gboolean is_object_on(const PopupSight *sight, int piece, int ground) {
  return sight->cutout->pieces[piece].kind == POPUP_KIND_OBJECT &&
         popup_sight_floor(sight, piece) == ground;
}

static void cover_run(PopupExtent *extent, const PopupSight *sight, const PopupReach *reach,
                      int left, int right, int y) {
  const PopupLayout *layout = sight->layout;
  int owner = *popup_image_at(sight->owners, left, y),
      floor = popup_sight_floor(sight, extent->piece);
  double leads[2], margins[2];
  for (int end = 0; end < 2; end++)
    margins[end] = popup_reach_at(reach, popup_pixel_centre(end ? right - 1 : left, y));
  if (margins[0] <= 0 && margins[1] <= 0)
    return;
  for (int end = 0; end < 2; end++) {
    PopupPoint point = popup_pixel_centre(end ? right - 1 : left, y);
    leads[end] = popup_sight_lead(sight, owner, extent->piece, point);
    if (floor)
      margins[end] =
          MIN(margins[end], UNDERGROUND + layout->level.focal *
                                              (popup_layout_nearness(layout, extent->piece, point) -
                                               popup_layout_nearness(layout, floor, point)));
  }
  guint8 *covered = popup_extent_at(extent, extent->covered, left, y);
  guint8 *sources = popup_extent_at(extent, extent->sources, left, y);
  gboolean curved =
      layout->places[owner].surface.relief || layout->places[extent->piece].surface.relief;
  const double same = is_object_on(sight, owner, extent->piece) ? 0
                      : curved                                  ? SAME_RELIEF
                                                                : SAME_DEPTH;
  if (MIN(margins[0], margins[1]) > 0 && MIN(leads[0], leads[1]) >= same) {
    memset(covered, TRUE, right - left);
    return;
  }
  for (int i = 0; i < right - left; i++) {
    double along = (double)i / MAX(right - left - 1, 1),
           lead = leads[0] + along * (leads[1] - leads[0]);
    covered[i] = lead > 0 && margins[0] + along * (margins[1] - margins[0]) > 0;
    sources[i] = covered[i] && lead < same ? POPUP_BORROWED : POPUP_MADE_UP;
  }
}

static void cover_hidden(PopupExtent *extent, const PopupSight *sight, const PopupReach *reach) {
  const PopupBox box = popup_box_intersect(reach->box, popup_margin_rows(sight, extent->piece));
  const int floor = popup_sight_floor(sight, extent->piece);
  for (int y = box.top; y < box.bottom; y++) {
    const guint8 *row = popup_image_at(sight->owners, 0, y);
    for (int left = box.left, right; left < box.right; left = right) {
      gboolean hides = row[left] != extent->piece && row[left] != floor &&
                       row[left] != POPUP_PIECE_NONE && row[left] != POPUP_PIECE_SKY;
      right = popup_run_end(row, left, hides ? MIN(left + STEP, box.right) : box.right);
      if (hides)
        cover_run(extent, sight, reach, left, right, y);
    }
  }
}

static PopupBox square_around(int x, int y, int radius, const PopupImage *image) {
  return popup_box_grow((PopupBox){x, y, x + 1, y + 1}, radius, popup_image_box(image));
}

/* Where the two are at one depth, either may show, so both need the photo's colours. */
static void underlap(PopupExtent *extent, const PopupSight *sight, int x, int y, int radius,
                     gboolean may_show) {
  PopupBox box = square_around(x, y, radius, sight->owners);
  for (int v = box.top; v < box.bottom; v++)
    for (int u = box.left; u < box.right; u++) {
      int owner = *popup_image_at(sight->owners, u, v);
      *popup_extent_at(extent, extent->covered, u, v) |= owner != POPUP_PIECE_NONE;
      if (may_show && owner == *popup_image_at(sight->owners, x, y))
        *popup_extent_at(extent, extent->sources, u, v) = POPUP_BORROWED;
    }
}

static void mark_fringe(PopupExtent *extent, const PopupSight *sight, int x, int y) {
  int radius = (int)CLAMP(FRINGE * sight->layout->level.diagonal + 0.5, 1, POPUP_MAX_FRINGE);
  PopupBox box = square_around(x, y, radius, sight->owners);
  for (int v = box.top; v < box.bottom; v++) {
    const guint8 *owners = popup_image_at(sight->owners, box.left, v);
    guint8 *sources = popup_extent_at(extent, extent->sources, box.left, v);
    for (int i = 0; i < box.right - box.left; i++) {
      int distance = MAX(abs(box.left + i - x), abs(v - y));
      sources[i] = owners[i] == extent->piece ? MIN(sources[i], distance) : sources[i];
    }
  }
}

static void meet_neighbour(PopupExtent *extent, const PopupSight *sight, int x, int y,
                           gboolean fill) {
  const int piece = extent->piece;
  if (!popup_mask_has(sight->owners, x, y)) {
    /* Many photos have a thin line around them, which a wide sky would show. */
    if (piece == POPUP_PIECE_SKY)
      mark_fringe(extent, sight, x, y);
    return;
  }
  const int owner = *popup_image_at(sight->owners, x, y);
  if (owner == piece || owner == POPUP_PIECE_SKY)
    return;
  PopupPoint point = popup_pixel_centre(x, y);
  double lead = popup_sight_lead(sight, owner, piece, point);
  double same = SAME_DEPTH + SAME_PIXELS / sight->layout->level.focal /
                                 popup_layout_nearness(sight->layout, owner, point);
  gboolean hides = piece == POPUP_PIECE_SKY || lead > same || is_object_on(sight, owner, piece);
  if (lead > -same)
    underlap(extent, sight, x, y, owner != popup_sight_floor(sight, piece), !hides);
  /* An outline may stray this far, and a rim of anything but sky is hard to see. */
  if (fill && hides)
    mark_fringe(extent, sight, x, y);
  else
    *popup_extent_at(extent, extent->sources, x, y) = POPUP_BORROWED;
}

static void meet_neighbours(PopupExtent *extent, const PopupSight *sight, gboolean fill) {
  const PopupImage *owners = sight->owners;
  const PopupBox box = sight->boxes[extent->piece];
  for (int y = box.top; y < box.bottom; y++) {
    const guint8 *row = popup_image_at(owners, 0, y);
    for (int left = box.left, right; left < box.right; left = right) {
      right = popup_run_end(row, left, box.right);
      if (row[left] != extent->piece)
        continue;
      meet_neighbour(extent, sight, left - 1, y, fill);
      meet_neighbour(extent, sight, right, y, fill);
      for (int near_y = y - 1; near_y <= y + 1; near_y += 2)
        for (int x = left; x < right;) {
          const guint8 *near =
              near_y >= 0 && near_y < owners->height ? popup_image_at(owners, 0, near_y) : NULL;
          if (near && near[x] == extent->piece)
            x = popup_run_end(near, x, right);
          else
            meet_neighbour(extent, sight, x++, near_y, fill);
        }
    }
  }
}

static void cover_own(PopupExtent *extent, const PopupSight *sight) {
  const PopupBox box = sight->boxes[extent->piece];
  for (int y = box.top; y < box.bottom; y++) {
    const guint8 *row = popup_image_at(sight->owners, 0, y);
    for (int left = box.left, right; left < box.right; left = right) {
      right = popup_run_end(row, left, box.right);
      if (row[left] == extent->piece) {
        memset(popup_extent_at(extent, extent->covered, left, y), TRUE, right - left);
        memset(popup_extent_at(extent, extent->sources, left, y), POPUP_OWN, right - left);
      }
    }
  }
}

/* Sets the box, and returns how many of the piece's pixels are its own. */
static int measure(PopupExtent *extent) {
  const PopupBox frame = extent->frame;
  int own = 0;
  extent->box = POPUP_EMPTY_BOX;
  for (int y = frame.top; y < frame.bottom; y++) {
    const guint8 *row = popup_extent_at(extent, extent->covered, frame.left, y);
    const guint8 *sources = popup_extent_at(extent, extent->sources, frame.left, y);
    for (int left = 0, right; left < extent->covered->width; left = right) {
      right = popup_run_end(row, left, extent->covered->width);
      if (!row[left])
        continue;
      popup_box_include(&extent->box, frame.left + left, frame.left + right, y);
      for (int x = left; x < right; x++)
        own += sources[x] == POPUP_OWN;
    }
  }
  return own;
}

PopupExtent popup_extent_find(const PopupSight *sight, int piece, gboolean fill) {
  fill |= piece == POPUP_PIECE_SKY;
  g_autoptr(PopupReach) reach = fill ? popup_reach_find(sight, piece) : NULL;
  PopupBox frame = popup_box_grow(reach ? reach->box : sight->boxes[piece], PADDING,
                                  popup_image_box(sight->owners));
  frame = fill ? popup_margin_widen(sight, piece, frame) : frame;
  const int width = frame.right - frame.left, height = frame.bottom - frame.top;
  PopupExtent extent = {.piece = piece,
                        .frame = frame,
                        .covered = popup_image_new(width, height, 1),
                        .sources = popup_image_new(width, height, 1)};
  cover_own(&extent, sight);
  if (reach)
    cover_hidden(&extent, sight, reach);
  meet_neighbours(&extent, sight, fill);
  popup_margin_cover(&extent, sight);
  if (measure(&extent) < MIN_OWN_SHARE * sight->areas[piece])
    cover_own(&extent, sight);
  return extent;
}

void popup_extent_clear(PopupExtent *extent) {
  g_clear_pointer(&extent->covered, popup_image_unref);
  g_clear_pointer(&extent->sources, popup_image_unref);
}
