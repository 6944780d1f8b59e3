#include "label/network/reading.h"

#include <math.h>

#include "label/likelihoods.h"
#include "label/network/grouping.h"

/* The share that an object as a whole has in the labels of its pixels. */
constexpr float OBJECT_SAY = 0.5f;
/* The ground is one piece, so a small piece apart from it is seldom ground. */
constexpr float SMALL_PIECE = 0.01f; /* of the photo */
constexpr float SMALL_GROUND_ODDS = 0.2f;
/* Nor is one that hides what is around it, unless it is so large that its edge is the ground's. */
constexpr float FRONT_ODDS = 14.0f; /* their logarithm, for the whole range of the near side */
constexpr float LARGE_PIECE = 0.05f;

static const PopupLabel CLASSES[POPUP_NETWORK_CLASSES] = {
    POPUP_LABEL_GROUND,     POPUP_LABEL_SKY,     POPUP_LABEL_STRUCTURE,
    POPUP_LABEL_VEGETATION, POPUP_LABEL_TERRAIN, POPUP_LABEL_OBJECT};

static void write_softmax(const float *logits, guint8 *pixel) {
  float odds[POPUP_NETWORK_CLASSES], highest = logits[0], total = 0;
  for (int c = 1; c < POPUP_NETWORK_CLASSES; c++)
    highest = MAX(highest, logits[c]);
  for (int c = 0; c < POPUP_NETWORK_CLASSES; c++)
    total += odds[c] = expf(logits[c] - highest);
  for (int c = 0; c < POPUP_NETWORK_CLASSES; c++)
    pixel[CLASSES[c]] = (guint8)(255 * odds[c] / total + 0.5f);
}

PopupImage *popup_read_likelihoods(const PopupTensor *logits) {
  PopupImage *cells = popup_image_new(logits->width, logits->height, POPUP_LABEL_COUNT);
  for (int y = 0; y < cells->height; y++)
    for (int x = 0; x < cells->width; x++)
      write_softmax(popup_tensor_at(logits, x, y), popup_image_at(cells, x, y));
  return cells;
}

typedef struct {
  float likelihoods[POPUP_LABEL_COUNT], front, area;
} Sums;

static float find_ground_odds(const Sums *sums, float share) {
  float front = MAX(sums->front / MAX(sums->area, 1) / POPUP_RELIEF_NO_SIDE - 1, 0);
  return expf(-FRONT_ODDS * front / (1 + powf(share / LARGE_PIECE, 2)));
}

/* Changes the odds of ground, and scales the likelihoods to a sum of 255. */
static void weigh_ground(float likelihoods[POPUP_LABEL_COUNT], float odds) {
  float total = FLT_MIN;
  likelihoods[POPUP_LABEL_GROUND] *= odds;
  for (int label = 0; label < POPUP_LABEL_COUNT; label++)
    total += likelihoods[label];
  for (int label = 0; label < POPUP_LABEL_COUNT; label++)
    likelihoods[label] = likelihoods[label] / total * 255;
}

/* What a piece is as a whole. */
typedef struct {
  guint8 likelihoods[POPUP_LABEL_COUNT];
  PopupLabel kind;
  float ground_odds; /* for its pixels */
} Verdict;

static Verdict judge_piece(Sums sums, float share) {
  Verdict verdict = {.ground_odds = find_ground_odds(&sums, share)};
  weigh_ground(sums.likelihoods,
               verdict.ground_odds * (share < SMALL_PIECE ? SMALL_GROUND_ODDS : 1));
  for (int label = 0; label < POPUP_LABEL_COUNT; label++)
    verdict.likelihoods[label] = (guint8)sums.likelihoods[label];
  verdict.kind = popup_likeliest_label(verdict.likelihoods);
  return verdict;
}

static void follow_verdict(const Verdict *verdict, guint8 *pixel) {
  float own[POPUP_LABEL_COUNT], say = verdict->kind == POPUP_LABEL_OBJECT ? OBJECT_SAY : 0;
  for (int label = 0; label < POPUP_LABEL_COUNT; label++)
    own[label] = pixel[label];
  weigh_ground(own, verdict->ground_odds);
  for (int label = 0; label < POPUP_LABEL_COUNT; label++)
    pixel[label] = (guint8)(own[label] + say * (verdict->likelihoods[label] - own[label]) + 0.5f);
}

/* Clears the pieces that are ground or sky, and lets the others speak for their pixels. */
static void reconcile(PopupImage *pieces, const PopupImage *front, PopupImage *likelihoods) {
  Sums sums[256] = {};
  for (gsize i = 0; i < popup_image_area(pieces); i++) {
    Sums *own = &sums[pieces->pixels[i]];
    own->area++;
    own->front += front->pixels[i];
    for (int label = 0; label < POPUP_LABEL_COUNT; label++)
      own->likelihoods[label] += likelihoods->pixels[i * POPUP_LABEL_COUNT + label];
  }
  Verdict verdicts[256];
  for (int piece = 0; piece < 256; piece++)
    verdicts[piece] = judge_piece(sums[piece], sums[piece].area / (float)popup_image_area(pieces));
  for (gsize i = 0; i < popup_image_area(pieces); i++) {
    const Verdict *verdict = &verdicts[pieces->pixels[i]];
    if (popup_label_class(verdict->kind) == POPUP_LABEL_VERTICAL)
      follow_verdict(verdict, likelihoods->pixels + i * POPUP_LABEL_COUNT);
    else
      pieces->pixels[i] = 0;
  }
}

static guint8 to_level(double value) {
  return (guint8)lrint(CLAMP(value, 0, 255));
}

void popup_read_relief(const PopupTensor *embedding, const PopupTensor *relief,
                       PopupEstimate *estimate) {
  int width = estimate->likelihoods->width, height = estimate->likelihoods->height;
  PopupRelief maps = {.pieces = popup_group_cells(embedding, relief, width, height),
                      .depth = popup_image_new(width, height, 1),
                      .front = popup_image_new(width, height, 1)};
  float nearest = INFINITY;
  for (gsize i = POPUP_LOG_DEPTH; i < popup_tensor_count(relief); i += POPUP_RELIEF_CHANNELS)
    nearest = MIN(nearest, relief->values[i]);
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++) {
      float at[POPUP_RELIEF_CHANNELS] = {};
      popup_tensor_add_sample(relief, ((float)x + 0.5f) / (float)width,
                              ((float)y + 0.5f) / (float)height, 1, at);
      *popup_image_at(maps.depth, x, y) =
          to_level(POPUP_RELIEF_DEPTH_STEPS * (at[POPUP_LOG_DEPTH] - nearest));
      *popup_image_at(maps.front, x, y) = to_level(POPUP_RELIEF_NO_SIDE * (1 + at[POPUP_FRONT]));
    }
  reconcile(maps.pieces, maps.front, estimate->likelihoods);
  estimate->relief = maps;
}
