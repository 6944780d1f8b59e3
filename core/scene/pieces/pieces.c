#include "scene/pieces/pieces.h"

#include "image/components.h"
#include "image/distance.h"
#include "image/resample.h"
#include "label/edges/enlarge.h"
#include "label/labelling.h"

constexpr int REACH = 3; /* pixels of the analysis, by which labels may outgrow its pieces */
/* Likelihoods; only a stroke makes an object of less, in an object's piece and in any other. */
constexpr int DOUBTED_OBJECT = 32;
constexpr int UNSEEN_OBJECT = 100;
/* Of the photo; a smaller region joins a piece that it touches. */
constexpr double LEAST_ATTACHED = 2e-3;
/* A smaller one joins the nearest piece, as twigs do their tree. */
constexpr double LEAST_ALONE = 1e-4;

constexpr int NUMBERS = POPUP_PIECE_FIRST_UPRIGHT + POPUP_RELIEF_MAX_PIECES;
static_assert(NUMBERS <= POPUP_FIRST_SPARE_NUMBER);

static gboolean is_upright(PopupLabel label) {
  return popup_label_class(label) == POPUP_LABEL_VERTICAL;
}

/* The network's pieces at the size of `photo`, a little beyond their outlines with ground and sky.
 */
static PopupImage *enlarge_relief(const PopupImage *pieces, const PopupImage *photo) {
  g_autofree int *nearest = popup_mask_nearest(pieces);
  g_autoptr(PopupImage) grown = popup_image_new(pieces->width, pieces->height, 1);
  for (int i = 0; i < (int)popup_image_area(pieces) && nearest[i] != POPUP_NO_PIXEL; i++)
    if (popup_squared_distance(pieces->width, i, nearest[i]) <= REACH * REACH)
      grown->pixels[i] = pieces->pixels[nearest[i]];
  g_autoptr(PopupImage) small = popup_image_fit_area(photo, POPUP_LABEL_SMALL_AREA);
  g_autoptr(PopupImage) tiny = popup_image_resize(small, pieces->width, pieces->height);
  g_autoptr(PopupImage) between = popup_enlarge_numbers(grown, tiny, small);
  return popup_enlarge_numbers(between, small, photo);
}

static void find_least_objects(const PopupAnalysis *analysis, int least[POPUP_PIECE_LIMIT]) {
  const PopupImage *pieces = analysis->relief.pieces;
  int votes[POPUP_PIECE_LIMIT] = {};
  for (gsize i = 0; i < popup_image_area(pieces); i++)
    votes[pieces->pixels[i]] +=
        analysis->likelihoods->pixels[i * POPUP_LABEL_COUNT + POPUP_LABEL_OBJECT] - UNSEEN_OBJECT;
  for (int piece = 0; piece < POPUP_PIECE_LIMIT; piece++)
    least[piece] = votes[piece] > 0 ? DOUBTED_OBJECT : UNSEEN_OBJECT;
}

/* Numbers the upright pixels that the network has a piece for, and returns the next number. */
static int take_from_relief(PopupImage *map, const PopupImage *photo, const PopupAnalysis *analysis,
                            const PopupImage *labels) {
  g_autoptr(PopupImage) found = enlarge_relief(analysis->relief.pieces, photo);
  const PopupImage *likelihoods = analysis->likelihoods;
  guint8 numbers[POPUP_PIECE_LIMIT] = {};
  int next = POPUP_PIECE_FIRST_UPRIGHT, least[POPUP_PIECE_LIMIT];
  find_least_objects(analysis, least);
  for (int y = 0, i = 0; y < map->height; y++)
    for (int x = 0; x < map->width; x++, i++) {
      guint8 piece = found->pixels[i];
      if (!piece || !is_upright(labels->pixels[i]) ||
          (labels->pixels[i] == POPUP_LABEL_OBJECT &&
           popup_image_at(likelihoods, x * likelihoods->width / map->width,
                          y * likelihoods->height / map->height)[POPUP_LABEL_OBJECT] <
               least[piece]))
        continue;
      if (!numbers[piece] && next < NUMBERS)
        numbers[piece] = (guint8)next++;
      map->pixels[i] = numbers[piece];
    }
  return next;
}

static gboolean touches_piece(const PopupImage *map, PopupRun run) {
  for (int y = MAX(run.y - 1, 0); y <= MIN(run.y + 1, map->height - 1); y++)
    for (int x = MAX(run.left - 1, 0); x <= MIN(run.right, map->width - 1); x++)
      if (*popup_image_at(map, x, y))
        return TRUE;
  return FALSE;
}

static int largest_first(gconstpointer a, gconstpointer b) {
  return ((const PopupRun *)b)->area - ((const PopupRun *)a)->area;
}

/* Numbers the regions of upright pixels that have no piece yet, as long as numbers last. */
static void number_regions(PopupImage *map, const PopupImage *labels, int next) {
  g_autoptr(PopupImage) rest = popup_image_new(map->width, map->height, 1);
  for (gsize i = 0; i < popup_image_area(map); i++)
    rest->pixels[i] = is_upright(labels->pixels[i]) && !map->pixels[i] ? labels->pixels[i] : 0;
  g_autoptr(GArray) array = popup_components_find(rest);
  PopupRun *runs = (PopupRun *)array->data;
  g_autofree guint8 *attached = g_new0(guint8, array->len);
  g_autofree guint8 *numbers = g_new0(guint8, array->len);
  g_autoptr(GPtrArray) regions = g_ptr_array_new();
  for (guint i = 0; i < array->len; i++)
    if (*popup_image_at(rest, runs[i].left, runs[i].y)) {
      attached[runs[i].component] |= touches_piece(map, runs[i]);
      if (runs[i].area > 0)
        g_ptr_array_add(regions, &runs[i]);
    }
  g_ptr_array_sort_values(regions, largest_first);
  for (guint i = 0; i < regions->len && next < NUMBERS; i++) {
    const PopupRun *first = regions->pdata[i];
    double least = attached[first->component] ? LEAST_ATTACHED : LEAST_ALONE;
    if (first->area >= least * (double)popup_image_area(map) || next == POPUP_PIECE_FIRST_UPRIGHT)
      numbers[first->component] = (guint8)next++;
  }
  for (guint i = 0; i < array->len; i++)
    if (numbers[runs[i].component])
      memset(popup_image_at(map, runs[i].left, runs[i].y), numbers[runs[i].component],
             runs[i].right - runs[i].left);
}

/* Gives every pixel an upright piece, be it ground or sky, so that only the labels outline those.
 */
static PopupImage *find_uprights(const PopupImage *photo, const PopupAnalysis *analysis,
                                 const PopupImage *labels) {
  PopupImage *map = popup_image_new(photo->width, photo->height, 1);
  int next = analysis && analysis->relief.pieces ? take_from_relief(map, photo, analysis, labels)
                                                 : POPUP_PIECE_FIRST_UPRIGHT;
  number_regions(map, labels, next);
  popup_map_fill_gaps(map);
  return map;
}

static void apply_labels(PopupPieces *pieces, const PopupImage *labels) {
  static const guint8 FLAT[POPUP_LABEL_COUNT] = {
      [POPUP_LABEL_GROUND] = POPUP_PIECE_GROUND, [POPUP_LABEL_SKY] = POPUP_PIECE_SKY};
  gsize areas[POPUP_PIECE_LIMIT][POPUP_LABEL_COUNT] = {};
  for (int y = 0; y < labels->height; y++) {
    const guint8 *given = popup_image_at(labels, 0, y);
    guint8 *row = popup_image_at(pieces->map, 0, y);
    for (int x = 0, end = 0; x < labels->width; x = end) {
      end = popup_run_end(given, x, popup_run_end(row, x, labels->width));
      guint8 piece = is_upright(given[x]) ? MAX(row[x], POPUP_PIECE_FIRST_UPRIGHT) : FLAT[given[x]];
      memset(row + x, piece, end - x);
      areas[piece][given[x]] += end - x;
    }
  }
  for (int piece = 0; piece < POPUP_PIECE_LIMIT; piece++)
    for (PopupLabel label = 0; label < POPUP_LABEL_COUNT; label++)
      if (areas[piece][label] > areas[piece][pieces->kinds[piece]])
        pieces->kinds[piece] = label;
}

PopupPieces *popup_pieces_find(const PopupImage *photo, const PopupAnalysis *analysis,
                               const PopupImage *labels) {
  g_autoptr(PopupImage) detail = popup_image_fit_area(photo, POPUP_LABEL_DETAIL_AREA);
  g_autoptr(PopupImage) detail_labels =
      popup_image_resize_nearest(labels, detail->width, detail->height);
  g_autoptr(PopupImage) uprights = find_uprights(detail, analysis, detail_labels);
  PopupPieces *pieces = g_new0(PopupPieces, 1);
  pieces->map = popup_enlarge_numbers(uprights, detail, photo);
  apply_labels(pieces, labels);
  return pieces;
}

void popup_pieces_free(PopupPieces *pieces) {
  popup_image_unref(pieces->map);
  g_free(pieces);
}

guint8 popup_pieces_at(const PopupPieces *pieces, PopupPoint point) {
  const PopupImage *map = pieces->map;
  if (!(point.x >= 0 && point.x < 1 && point.y >= 0 && point.y < 1))
    return POPUP_PIECE_NONE;
  return *popup_image_at(map, (int)(point.x * map->width), (int)(point.y * map->height));
}

PopupImage *popup_pieces_mask(const PopupPieces *pieces, const gboolean chosen[POPUP_PIECE_LIMIT]) {
  PopupImage *mask = popup_image_new(pieces->map->width, pieces->map->height, 1);
  const guint8 *restrict in = pieces->map->pixels;
  guint8 *restrict out = mask->pixels;
  for (gsize i = 0, area = popup_image_area(mask); i < area; i++)
    out[i] = chosen[in[i]] ? 255 : 0;
  return mask;
}
