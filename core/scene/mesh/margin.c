#include "scene/mesh/margin.h"

/* Of a side of the photo; foliage that has less of it is whole already. */
constexpr double MIN_CUT = 0.04;
constexpr double MIN_WOOD = 0.04;  /* of the photo; less would repeat as a pattern */
constexpr double WOOD_WIDTH = 0.3; /* of the photo; under a sky, less is one tree or rock */
constexpr double LEAF_GAP = 0.012; /* diagonals */
/* Of its height at the frame, which it must keep across the margin. */
constexpr double FULL_MARGIN = 0.6;
constexpr double SOLID_MARGIN = 0.97; /* of it is covered, or its gaps would repeat as a pattern */

/* Rows that the ground and the sky overlap by beyond their common edge, in diagonals. */
constexpr double FAR_OVERLAP = 0.01;
constexpr double LOW_SKY_DROP = 0.2; /* a tangent */

static gboolean is_endless(const PopupSight *sight, int piece) {
  return piece == POPUP_PIECE_SKY || sight->cutout->pieces[piece].kind == POPUP_KIND_GROUND;
}

static gboolean is_cut_by(const PopupSight *sight, int piece, PopupBox side) {
  int own = 0, opaque = 0, length = (side.right - side.left) * (side.bottom - side.top);
  for (int y = side.top; y < side.bottom; y++)
    for (int x = side.left; x < side.right; x++) {
      own += *popup_image_at(sight->owners, x, y) == piece;
      opaque += *popup_image_at(sight->owners, x, y) != POPUP_PIECE_NONE;
    }
  if (is_endless(sight, piece) || sight->cutout->pieces[piece].kind == POPUP_KIND_SLOPE)
    return opaque > 0;
  return own > MIN_CUT * length &&
         sight->areas[piece] > MIN_WOOD * (double)popup_image_area(sight->owners);
}

PopupBox popup_margin_widen(const PopupSight *sight, int piece, PopupBox frame) {
  const PopupBox canvas = popup_canvas_box(&sight->layout->level);
  const int width = sight->owners->width, height = sight->owners->height;
  PopupKind kind = sight->cutout->pieces[piece].kind;
  const PopupBox own = sight->boxes[piece];
  gboolean is_single = sight->areas[POPUP_PIECE_SKY] && own.right - own.left < WOOD_WIDTH * width;
  if (!popup_kind_is_texture(kind) || (popup_kind_is_upright(kind) && is_single))
    return frame;
  return (PopupBox){
      is_cut_by(sight, piece, (PopupBox){0, 0, 1, height}) ? canvas.left : frame.left,
      is_cut_by(sight, piece, (PopupBox){0, 0, width, 1}) ? canvas.top : frame.top,
      is_cut_by(sight, piece, (PopupBox){width - 1, 0, width, height}) ? canvas.right : frame.right,
      is_cut_by(sight, piece, (PopupBox){0, height - 1, width, height}) ? canvas.bottom
                                                                        : frame.bottom};
}

/* Whether `ground` is nearer than the sky at some point of a row, or at all of them. */
static gboolean is_before_sky(const PopupSight *sight, int ground, double y, gboolean all) {
  int count = 0;
  for (int side = 0; side < 2; side++) {
    PopupPoint point = {(2 * side - 0.5) * sight->owners->width, y};
    count += popup_layout_nearness(sight->layout, ground, point) >
             popup_layout_nearness(sight->layout, POPUP_PIECE_SKY, point);
  }
  return count > all;
}

PopupBox popup_margin_rows(const PopupSight *sight, int piece) {
  const PopupLevel *level = &sight->layout->level;
  PopupBox rows = popup_canvas_box(level);
  const double overlap = FAR_OVERLAP * level->diagonal;
  if (piece != POPUP_PIECE_SKY) {
    while (is_endless(sight, piece) && rows.top < rows.bottom &&
           !is_before_sky(sight, piece, rows.top + overlap, FALSE))
      rows.top++;
    return rows;
  }
  int lowest = sight->boxes[piece].bottom;
  gboolean has_ground = FALSE;
  for (int p = 0; p < sight->layout->count; p++) {
    if (sight->cutout->pieces[p].kind != POPUP_KIND_GROUND || !sight->areas[p] ||
        sight->layout->places[p].removed)
      continue;
    has_ground = TRUE;
    /* Sky that is seen below the ground's end hangs lower, so a raised camera sees more of it. */
    if (is_before_sky(sight, p, sight->boxes[piece].bottom, TRUE))
      lowest = MAX(lowest, sight->boxes[piece].bottom + (int)(LOW_SKY_DROP * level->focal));
    while (lowest < rows.bottom && !is_before_sky(sight, p, lowest - overlap, TRUE))
      lowest++;
  }
  rows.bottom = has_ground ? MIN(lowest, rows.bottom) : rows.bottom;
  return rows;
}

/* One side of the frame, as lines that cross it. */
typedef struct {
  guint8 *edge;          /* the first line's last pixel inside */
  gssize along, outward; /* steps to the next line, and along one */
  int lines, width;      /* the latter is the margin's */
} Side;

/* How far inward a line is covered, but for small gaps. */
static int measure_line(const Side *side, int line, int gap) {
  const guint8 *edge = side->edge + line * side->along;
  int length = 0;
  for (int i = 0; i < side->width && i <= length + gap; i++)
    length = edge[-i * side->outward] ? i + 1 : length;
  return length;
}

/* A wood or a range of hills goes out as far as it goes in. A single tree or rock would get a twin,
 * so it ends at the frame. Returns whether the margin may repeat. */
static gboolean continue_foliage(const Side *side, int gap) {
  g_autofree int *lengths = g_new0(int, side->lines);
  int at_frame = 0, at_end = 0;
  for (int line = 0; line < side->lines; line++) {
    lengths[line] = measure_line(side, line, gap);
    at_frame += lengths[line] > 0;
    at_end += lengths[line] == side->width &&
              side->edge[line * side->along - side->width / 2 * side->outward] &&
              side->edge[line * side->along];
  }
  if (at_end <= FULL_MARGIN * at_frame)
    return FALSE;
  int spanned = 0, covered = 0;
  for (int line = 0; line < side->lines; line++) {
    guint8 *edge = side->edge + line * side->along;
    for (int i = 0; i < lengths[line]; i++)
      covered += edge[(i + 1) * side->outward] = edge[-i * side->outward];
    spanned += lengths[line];
  }
  return covered > SOLID_MARGIN * spanned;
}

/* What hides a wood's foot ends at the frame, and would leave its margin hanging in the air. */
static void let_down(const Side *side) {
  int lowest = side->lines - 1;
  while (lowest > 0 && !side->edge[lowest * side->along + side->width * side->outward])
    lowest--;
  for (int line = lowest; line < side->lines; line++)
    for (int i = 1; i <= side->width; i++)
      side->edge[line * side->along + i * side->outward] = TRUE;
}

static gboolean cover_side(const Side *side, const PopupSight *sight, int piece) {
  if (side->width <= 0 || side->lines <= 0)
    return FALSE;
  if (!is_endless(sight, piece))
    return continue_foliage(side, (int)(LEAF_GAP * sight->layout->level.diagonal));
  for (int line = 0; line < side->lines; line++)
    for (int i = 1; i <= side->width; i++)
      side->edge[line * side->along + i * side->outward] = side->edge[line * side->along];
  return TRUE;
}

void popup_margin_cover(PopupExtent *extent, const PopupSight *sight) {
  const PopupBox frame = extent->frame,
                 in = popup_box_intersect(frame, popup_image_box(sight->owners));
  const PopupImage *covered = extent->covered;
  const gssize row = covered->width;
  const int width = in.right - in.left, height = in.bottom - in.top;
  const Side sides[] = {{popup_extent_at(extent, covered, in.left, in.top), row, -1, height,
                         MIN(in.left - frame.left, width)},
                        {popup_extent_at(extent, covered, in.right - 1, in.top), row, 1, height,
                         MIN(frame.right - in.right, width)},
                        {popup_extent_at(extent, covered, frame.left, in.top), 1, -row,
                         covered->width, MIN(in.top - frame.top, height)},
                        {popup_extent_at(extent, covered, frame.left, in.bottom - 1), 1, row,
                         covered->width, MIN(frame.bottom - in.bottom, height)}};
  for (gsize i = 0; i < G_N_ELEMENTS(sides); i++) {
    gboolean full = cover_side(&sides[i], sight, extent->piece);
    if (i >= G_N_ELEMENTS(extent->repeats))
      continue;
    extent->repeats[i] = full;
    if (full && popup_sight_floor(sight, extent->piece))
      let_down(&sides[i]);
  }
}
