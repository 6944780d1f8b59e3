#include "label/confidence.h"

#include <math.h>

#include "label/likelihoods.h"

#define SURENESS_POWER 5
#define CERTAIN 0.9 /* a likelihood; a ceiling may look like sky, but seldom this much */

/* The factor goes from 1 at the share `fine` of the photo to `least` at the share `bad`. */
typedef struct {
  double fine, bad, least;
} Doubt;

static const Doubt NO_GROUND = {0.05, 0, 0.85};
static const Doubt ONLY_GROUND = {0.9, 1, 0.4}; /* a floor, or a page on a table */
/* No certain sky, plant or hill, nor a field that reaches the upper half of the frame. */
static const Doubt NOTHING_OUTDOORS = {0.02, 0, 0.5};
static const Doubt CLOSE_UP = {0.35, 0.6, 0.4}; /* objects fill the frame */

static double factor(Doubt doubt, double share) {
  return 1 - (1 - doubt.least) * CLAMP((share - doubt.fine) / (doubt.bad - doubt.fine), 0, 1);
}

double popup_confidence_find(const PopupImage *likelihoods) {
  double area = (double)popup_image_area(likelihoods);
  double sureness = 0, ground = 0, outdoors = 0, objects = 0;
  for (gsize i = 0; i < popup_image_bytes(likelihoods); i += POPUP_LABEL_COUNT) {
    const guint8 *pixel = likelihoods->pixels + i;
    PopupLabel label = popup_likeliest_class(pixel);
    int land = pixel[POPUP_LABEL_VEGETATION] + pixel[POPUP_LABEL_TERRAIN];
    int field = i < popup_image_bytes(likelihoods) / 2 ? pixel[POPUP_LABEL_GROUND] : 0;
    sureness += popup_likelihood_of_class(pixel, label) / 255.0;
    ground += label == POPUP_LABEL_GROUND;
    outdoors += MAX(pixel[POPUP_LABEL_SKY], MAX(land, field)) > CERTAIN * 255;
    objects += pixel[POPUP_LABEL_OBJECT] > 255 / 2;
  }
  return pow(MIN(sureness / area, 1), SURENESS_POWER) * factor(NO_GROUND, ground / area) *
         factor(ONLY_GROUND, ground / area) * factor(NOTHING_OUTDOORS, outdoors / area) *
         factor(CLOSE_UP, objects / area);
}
