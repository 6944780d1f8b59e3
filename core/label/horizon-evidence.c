#include "label/horizon-evidence.h"

#include "camera/estimate.h"
#include "label/likelihoods.h"

/* Lengths are in heights of the photo. Each strip of the photo bounds the horizon from both sides;
 * strips that disagree with the rest, as on a hillside or with wrong labels, are outvoted. */
#define STRIPS (POPUP_MAX_BOUNDS / 2)
#define ROWS 128
#define ANYWHERE 1e3
#define GROUND_WEIGHT 6.0 /* of all strips together, in independent measurements */
#define GROUND_CLEARANCE 0.065
#define GROUND_ABOVE 0.2
#define GROUND_BELOW 0.03
#define OPEN_ABOVE 0.05 /* where the ground runs out to the sky */
#define OPEN_GAP 0.05
#define NO_GROUND_ABOVE 0.4
#define SKY_WEIGHT 2.0
#define SKY_ABOVE 0.03
#define SKY_BELOW 0.6
#define SKY_CLEARANCE 0.04

#define MIN_SEA_LENGTH 0.12 /* of the width */
#define MAX_SEA_SLOPE 0.35  /* a sine */
#define SEA_REACH 0.025
#define SEA_SURE 0.6
#define SEA_SPREAD 0.006 /* for an edge right across the photo */
#define SEA_TILT_SPREAD 0.006

#define GUESS_SPREAD 1.0
#define GUESS_TILT_SPREAD 1.0
#define GROUND_UPRIGHT 0.8
#define GROUND_LEVEL 0.4
#define SKY_DOUBT 0.3
#define NATURE_DOUBT 0.5

static const guint8 *pixel_at(const PopupImage *likelihoods, PopupPoint place) {
  return popup_image_at(likelihoods,
                        CLAMP((int)(place.x * likelihoods->width), 0, likelihoods->width - 1),
                        CLAMP((int)(place.y * likelihoods->height), 0, likelihoods->height - 1));
}

/* How much of the column at `x` is `label`, from its bottom for ground and from its top for sky:
 * the stretch in which that label outweighs the others most. */
static double find_extent(const PopupImage *likelihoods, double x, PopupLabel label) {
  int sum = 0, most = 0, extent = 0;
  for (int row = 0; row < ROWS; row++) {
    double y = (row + 0.5) / ROWS;
    sum += 2 * pixel_at(likelihoods, (PopupPoint){x, label == POPUP_LABEL_SKY ? y : 1 - y})[label] -
           255;
    extent = sum > most ? row + 1 : extent;
    most = MAX(sum, most);
  }
  return (double)extent / ROWS;
}

static void add_bounds(PopupEvidence *evidence, const PopupImage *likelihoods) {
  for (int strip = 0; strip < STRIPS; strip++) {
    double x = (strip + 0.5) / STRIPS;
    double ground = 1 - find_extent(likelihoods, x, POPUP_LABEL_GROUND);
    double sky = find_extent(likelihoods, x, POPUP_LABEL_SKY);
    gboolean open = sky > 0 && ground - sky < OPEN_GAP;
    double above = ground == 1 ? NO_GROUND_ABOVE : open ? OPEN_ABOVE : GROUND_ABOVE;
    evidence->bounds[evidence->bound_count++] =
        (PopupHorizonBound){{x, ground - (open ? 0 : GROUND_CLEARANCE)},
                            above,
                            ground == 1 ? ANYWHERE : GROUND_BELOW,
                            GROUND_WEIGHT / STRIPS};
    if (sky > 0)
      evidence->bounds[evidence->bound_count++] =
          (PopupHorizonBound){{x, sky + SKY_CLEARANCE}, SKY_ABOVE, SKY_BELOW, SKY_WEIGHT / STRIPS};
  }
}

/* The mean likelihood of `label` along a segment, `drop` below it. */
static double share_along(const PopupImage *likelihoods, const PopupSegments *segments,
                          const PopupLine *line, double drop, PopupLabel label) {
  const int samples = 5;
  int sum = 0;
  for (int i = 0; i < samples; i++) {
    PopupPoint place = popup_segments_fraction(
        segments, popup_line_at(line, ((i + 0.5) / samples - 0.5) * line->length, 0));
    sum += pixel_at(likelihoods, (PopupPoint){place.x, place.y + drop})[label];
  }
  return sum / (255.0 * samples);
}

/* A long straight edge with sky above and ground below is the horizon itself. */
static void add_sea_edge(PopupEvidence *evidence, const PopupImage *likelihoods) {
  const PopupSegments *segments = evidence->segments;
  for (int i = 0; i < segments->count; i++) {
    const PopupLine *line = &segments->lines[i];
    double span = line->length / segments->width;
    if (span < MIN_SEA_LENGTH || fabs(line->direction.y) > MAX_SEA_SLOPE ||
        share_along(likelihoods, segments, line, -SEA_REACH, POPUP_LABEL_SKY) < SEA_SURE ||
        share_along(likelihoods, segments, line, SEA_REACH, POPUP_LABEL_GROUND) < SEA_SURE)
      continue;
    double slope = line->direction.y / line->direction.x;
    double left = line->centre.y - slope * line->centre.x, right = left + slope * segments->width;
    popup_evidence_add_guess(
        evidence, (PopupHorizonGuess){{left / segments->height, right / segments->height},
                                      SEA_SPREAD / span,
                                      SEA_TILT_SPREAD / span});
    return;
  }
}

/* Lines on the ground are not upright, and those of clouds, plants and hills are rarely level. */
static void set_trust(PopupEvidence *evidence, const PopupImage *likelihoods) {
  const PopupSegments *segments = evidence->segments;
  for (int i = 0; i < segments->count; i++) {
    double shares[POPUP_LABEL_COUNT];
    for (PopupLabel label = 0; label < POPUP_LABEL_COUNT; label++)
      shares[label] = share_along(likelihoods, segments, &segments->lines[i], 0, label);
    double trust = 1 - SKY_DOUBT * shares[POPUP_LABEL_SKY] -
                   NATURE_DOUBT * (shares[POPUP_LABEL_VEGETATION] + shares[POPUP_LABEL_TERRAIN]);
    evidence->trust[i] =
        (PopupSegmentTrust){MAX(trust - GROUND_UPRIGHT * shares[POPUP_LABEL_GROUND], 0),
                            MAX(trust - GROUND_LEVEL * shares[POPUP_LABEL_GROUND], 0)};
  }
}

void popup_evidence_add_labels(PopupEvidence *evidence, const PopupEstimate *estimate) {
  PopupHorizonGuess guess = estimate->guess;
  guess.spread *= GUESS_SPREAD;
  guess.tilt_spread *= GUESS_TILT_SPREAD;
  popup_evidence_add_guess(evidence, guess);
  add_bounds(evidence, estimate->likelihoods);
  add_sea_edge(evidence, estimate->likelihoods);
  set_trust(evidence, estimate->likelihoods);
}

PopupPerspective popup_perspective_find(const PopupImage *photo, const PopupEstimate *estimate,
                                        double exif_field_of_view) {
  g_autoptr(PopupSegments) segments = popup_segments_find(photo);
  PopupEvidence evidence = popup_evidence_from_segments(segments);
  evidence.exif_field_of_view = exif_field_of_view;
  popup_evidence_add_labels(&evidence, estimate);
  return popup_perspective_estimate(&evidence);
}
