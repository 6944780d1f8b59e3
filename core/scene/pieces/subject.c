/* A piece stands out by its area near the middle, its kind, its nearness, and how little of its
 * outline is the frame. */
#include "scene/pieces/subject.h"

#include <math.h>

constexpr int SAMPLES = 200;          /* along each side */
constexpr double MIDDLE_SPREAD = 0.3; /* of the frame */
constexpr double NEARNESS_POWER = 0.7;
/* The fall in log prominence for each whole side or top that it fills. */
constexpr double FRAME_COST = 2.0;
/* An object with this share of the best prominence belongs to the subject. */
constexpr double COMPANY = 0.4;
constexpr double ENCLOSED = 0.7;   /* of a piece's outline */
constexpr double WING_STEP = 0.35; /* a logarithm of depth */

static const double KIND_WEIGHTS[POPUP_LABEL_COUNT] = {[POPUP_LABEL_OBJECT] = 1,
                                                       [POPUP_LABEL_VERTICAL] = 0.1,
                                                       [POPUP_LABEL_STRUCTURE] = 0.1,
                                                       [POPUP_LABEL_VEGETATION] = 0.04,
                                                       [POPUP_LABEL_TERRAIN] = 0.04};

/* Its logarithm, from the nearest thing. */
static double depth_at(const PopupImage *depth, PopupPoint point) {
  if (!depth)
    return 0;
  return *popup_image_at(depth, (int)(point.x * depth->width), (int)(point.y * depth->height)) /
         POPUP_RELIEF_DEPTH_STEPS;
}

static PopupPoint sample_at(int x, int y) {
  return (PopupPoint){(x + 0.5) / SAMPLES, (y + 0.5) / SAMPLES};
}

/* The network may part a building into towers and wings. They are beside it, at about its depth. */
static void add_wings(const PopupPieces *pieces, const PopupImage *depth, int building,
                      gboolean chosen[POPUP_PIECE_LIMIT]) {
  double depths[POPUP_PIECE_LIMIT] = {}, areas[POPUP_PIECE_LIMIT] = {};
  gboolean beside[POPUP_PIECE_LIMIT] = {};
  for (int y = 0; y < SAMPLES; y++)
    for (int x = 0; x < SAMPLES; x++) {
      guint8 piece = popup_pieces_at(pieces, sample_at(x, y));
      depths[piece] += depth_at(depth, sample_at(x, y));
      areas[piece]++;
      beside[piece] |= popup_pieces_at(pieces, sample_at(x - 1, y)) == building ||
                       popup_pieces_at(pieces, sample_at(x + 1, y)) == building;
    }
  for (int piece = POPUP_PIECE_FIRST_UPRIGHT; piece < POPUP_PIECE_LIMIT; piece++)
    chosen[piece] |=
        beside[piece] && pieces->kinds[piece] == POPUP_LABEL_STRUCTURE &&
        fabs(depths[piece] / areas[piece] - depths[building] / areas[building]) < WING_STEP;
}

/* A statue on a facade or a bag in someone's arms would leave a hole. */
static void add_enclosed(const PopupPieces *pieces, gboolean chosen[POPUP_PIECE_LIMIT]) {
  int outlines[POPUP_PIECE_LIMIT] = {}, shared[POPUP_PIECE_LIMIT] = {};
  for (int y = -1; y < SAMPLES; y++)
    for (int x = -1; x < SAMPLES; x++)
      for (int down = 0; down <= 1; down++) {
        guint8 a = popup_pieces_at(pieces, sample_at(x, y));
        guint8 b = popup_pieces_at(pieces, sample_at(x + !down, y + down));
        if (a == b)
          continue;
        outlines[a]++;
        outlines[b]++;
        shared[a] += chosen[b];
        shared[b] += chosen[a];
      }
  for (int piece = POPUP_PIECE_FIRST_UPRIGHT; piece < POPUP_PIECE_LIMIT; piece++)
    chosen[piece] |= shared[piece] > ENCLOSED * outlines[piece];
}

gboolean popup_pieces_choose_subject(const PopupPieces *pieces, const PopupRelief *relief,
                                     gboolean chosen[POPUP_PIECE_LIMIT]) {
  double prominences[POPUP_PIECE_LIMIT] = {}, framed[POPUP_PIECE_LIMIT] = {};
  for (int y = 0; y < SAMPLES; y++)
    for (int x = 0; x < SAMPLES; x++) {
      PopupPoint point = sample_at(x, y);
      double off_middle = popup_point_distance(point, (PopupPoint){0.5, 0.5}) / MIDDLE_SPREAD;
      guint8 piece = popup_pieces_at(pieces, point);
      prominences[piece] +=
          exp(-off_middle * off_middle / 2) * exp(-NEARNESS_POWER * depth_at(relief->depth, point));
      framed[piece] += (double)(x == 0 || x == SAMPLES - 1 || y == 0) / SAMPLES;
    }
  int best = POPUP_PIECE_NONE;
  for (int piece = 0; piece < POPUP_PIECE_LIMIT; piece++) {
    prominences[piece] *= KIND_WEIGHTS[pieces->kinds[piece]] * exp(-FRAME_COST * framed[piece]);
    best = prominences[piece] > prominences[best] ? piece : best;
  }
  if (best == POPUP_PIECE_NONE)
    return FALSE;
  for (int piece = 0; piece < POPUP_PIECE_LIMIT; piece++)
    chosen[piece] = piece == best || (pieces->kinds[piece] == POPUP_LABEL_OBJECT &&
                                      pieces->kinds[best] == POPUP_LABEL_OBJECT &&
                                      prominences[piece] > COMPANY * prominences[best]);
  if (relief->depth && pieces->kinds[best] == POPUP_LABEL_STRUCTURE)
    add_wings(pieces, relief->depth, best, chosen);
  add_enclosed(pieces, chosen);
  return TRUE;
}
