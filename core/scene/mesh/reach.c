/* On coarse cells, the piece and the places where it is plainly absent compete for what is hidden.
 * Each takes what is nearer to it. */
#include "scene/mesh/reach.h"

constexpr double CELL = 0.007; /* diagonals */

/* Outlines tend to go on level, and things down to the ground. These are the costs of a step. */
constexpr float UPWARD_COST = 3.0f;
constexpr float DOWNWARD_COST = 1.0f;

/* A piece goes on by these parts of its own size. An object does so like a background if hardly any
 * of its outline is in front of something, and like a thing from this share on. */
constexpr double BACKGROUND_REACH = 1.2;
constexpr double LAND_REACH = 4.0; /* for woods and hills, whose fill does not show */
constexpr double THING_REACH = 0.12;
constexpr double EXPOSED_OUTLINE = 0.4;
constexpr double FURNITURE = 0.85; /* how much a table or a plate is a background even so */
/* Posts and twigs have nothing to fill with, so a size is at most this many times the area over
 * the outline. */
constexpr double THICKNESSES = 3.0;

constexpr double MIN_BACKDROP = 0.03; /* of the photo */
constexpr double HIDING_LEAD = 0.02;
constexpr int SLOPE_FOOT = 4;   /* cells */
constexpr float NOWHERE = 1e4f; /* cells */

static void lower(float *distance, float other) {
  *distance = MIN(*distance, other);
}

static void spread(float *distances, int columns, int rows, float upward, float downward) {
  for (int y = 0; y < rows; y++) {
    float *row = distances + (gsize)y * columns;
    for (int x = 1; x < columns; x++)
      lower(&row[x], row[x - 1] + 1);
    for (int x = columns - 1; x > 0; x--)
      lower(&row[x - 1], row[x] + 1);
  }
  for (int i = columns; i < rows * columns; i++)
    lower(&distances[i], distances[i - columns] + downward);
  for (int i = (rows - 1) * columns - 1; i >= 0; i--)
    lower(&distances[i], distances[i + columns] + upward);
}

static gboolean is_absent(const PopupSight *sight, int piece, PopupPoint point) {
  int owner = *popup_image_at(sight->owners, (int)point.x, (int)point.y);
  const PopupPiece *pieces = sight->cutout->pieces;
  /* Level ground ends only where a lower level shows. */
  if (owner == piece ||
      (pieces[piece].kind == POPUP_KIND_GROUND && pieces[owner].kind != POPUP_KIND_GROUND))
    return FALSE;
  double least = popup_kind_is_ground(pieces[owner].kind) ? 0 : HIDING_LEAD;
  return popup_sight_lead(sight, owner, piece, point) < least;
}

/* In pixels: all of a piece's outline, and the part where it is in front. */
typedef struct {
  double length, exposed;
} Outline;

static Outline measure_outline(const PopupReach *reach, const float *absent) {
  Outline outline = {reach->cell, 0};
  for (int i = 0; i < reach->columns * reach->rows; i++)
    if (reach->margins[i] > 0 && reach->margins[i] <= 1) {
      outline.length += reach->cell;
      outline.exposed += absent[i] == 0 ? reach->cell : 0;
    }
  return outline;
}

/* With no sky, the farthest large piece is all that a moved camera could see behind the rest. */
static int find_backdrop(const PopupSight *sight) {
  int backdrop = POPUP_PIECE_SKY;
  double least = INFINITY;
  for (int p = POPUP_PIECE_FIRST_UPRIGHT;
       p < sight->layout->count && !sight->areas[POPUP_PIECE_SKY]; p++) {
    const PopupPlace *place = &sight->layout->places[p];
    if (sight->areas[p] > MIN_BACKDROP * (double)popup_image_area(sight->owners) &&
        !place->removed && place->surface.count > 0 && place->surface.least < least) {
      least = place->surface.least;
      backdrop = p;
    }
  }
  return backdrop;
}

static double find_length(const PopupSight *sight, int piece, Outline outline) {
  PopupKind kind = sight->cutout->pieces[piece].kind;
  if (popup_kind_is_ground(kind) || piece == find_backdrop(sight))
    return sight->layout->level.diagonal * UPWARD_COST;
  double exposure = outline.exposed / outline.length;
  double thing = kind == POPUP_KIND_OBJECT ? MIN(exposure / EXPOSED_OUTLINE, 1) : 0;
  thing *= 1 - FURNITURE * sight->cutout->indoors * (1 - sight->cutout->pieces[piece].person);
  double size = MIN(sqrt(sight->areas[piece]), THICKNESSES * sight->areas[piece] / outline.length);
  if (popup_kind_is_texture(kind))
    return size * LAND_REACH;
  return size * BACKGROUND_REACH * pow(THING_REACH / BACKGROUND_REACH, thing);
}

PopupReach *popup_reach_find(const PopupSight *sight, int piece) {
  const int cell = MAX((int)(CELL * sight->layout->level.diagonal), 2);
  const PopupBox own = sight->boxes[piece];
  PopupBox box = popup_box_grow(own, (int)find_length(sight, piece, (Outline){1, 0}),
                                popup_image_box(sight->owners));
  /* A slope has no use under level ground, and would be a wall above its own crest. */
  if (sight->cutout->pieces[piece].kind == POPUP_KIND_SLOPE)
    box = (PopupBox){box.left, own.top, box.right, MIN(own.bottom + SLOPE_FOOT * cell, box.bottom)};
  const int columns = (box.right - box.left - 1) / cell + 1,
            rows = (box.bottom - box.top - 1) / cell + 1;
  PopupReach *reach = g_malloc(sizeof(PopupReach) + sizeof(float) * columns * rows);
  *reach = (PopupReach){box, cell, columns, rows};
  g_autofree float *absent = g_new0(float, (gsize)columns *rows);
  for (int i = 0; i < columns * rows; i++) {
    int x = box.left + i % columns * cell + cell / 2, y = box.top + i / columns * cell + cell / 2;
    PopupPoint point = popup_pixel_centre(MIN(x, box.right - 1), MIN(y, box.bottom - 1));
    reach->margins[i] =
        *popup_image_at(sight->owners, (int)point.x, (int)point.y) == piece ? 0 : NOWHERE;
    absent[i] = piece != POPUP_PIECE_SKY && is_absent(sight, piece, point) ? 0 : 2 * NOWHERE;
  }
  spread(reach->margins, columns, rows, UPWARD_COST, DOWNWARD_COST);
  double length = find_length(sight, piece, measure_outline(reach, absent));
  spread(absent, columns, rows, UPWARD_COST, UPWARD_COST);
  gboolean endless = piece == POPUP_PIECE_SKY || piece == POPUP_PIECE_GROUND;
  for (int i = 0; i < columns * rows; i++)
    reach->margins[i] = (endless ? absent[i] : MIN(absent[i], (float)length / (float)cell)) -
                        reach->margins[i] + 0.5f;
  return reach;
}

double popup_reach_at(const PopupReach *reach, PopupPoint point) {
  double x = CLAMP((point.x - reach->box.left) / reach->cell - 0.5, 0, reach->columns - 1);
  double y = CLAMP((point.y - reach->box.top) / reach->cell - 0.5, 0, reach->rows - 1);
  return popup_interpolate(reach->margins, reach->columns, x, y);
}
