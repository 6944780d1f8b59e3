#include "camera/votes.h"

#include "base/parallel.h"

/* A segment's tolerance is an angle, from the error of its ends and from the world's own. */
#define END_TOLERANCE 0.9     /* pixels */
#define LEAST_TOLERANCE 0.012 /* radians */
#define WORTH 0.5             /* below 1, as the segments of a photo are far from independent */
#define CHANCE_ANGLE 0.1      /* radians; a segment this vague is worth little */
#define UPRIGHT_WORTH 1.0
#define FAMILY_COST 3.0   /* nats */
#define FAMILY_CHANCE 1.5 /* times what the segments give a point at random */

PopupVoters *popup_voters_new(const PopupEvidence *evidence) {
  const PopupSegments *segments = evidence->segments;
  double diagonal = hypot(segments->width, segments->height), chance = 0;
  PopupVoters *voters = g_new0(PopupVoters, 1);
  voters->count = segments->count;
  for (int i = 0; i < segments->count; i++) {
    const PopupLine *line = &segments->lines[i];
    double tolerance = hypot(END_TOLERANCE / line->length, LEAST_TOLERANCE);
    double worth = WORTH * log1p(CHANCE_ANGLE / tolerance);
    voters->x[i] = (line->centre.x - segments->width / 2.0) / diagonal;
    voters->y[i] = (line->centre.y - segments->height / 2.0) / diagonal;
    voters->nx[i] = -line->direction.y / tolerance;
    voters->ny[i] = line->direction.x / tolerance;
    voters->reach[i] = pow(line->length / 2 / diagonal, 2);
    voters->upright_worth[i] =
        UPRIGHT_WORTH * POPUP_VOTES_PER_NAT * worth * evidence->trust[i].upright;
    voters->level_worth[i] = POPUP_VOTES_PER_NAT * worth * evidence->trust[i].level;
    chance += worth * evidence->trust[i].level * tolerance / 2;
  }
  voters->family_cost = FAMILY_COST + FAMILY_CHANCE * chance;
  return voters;
}

POPUP_VECTORISED void popup_votes_cast(const PopupVoters *voters, PopupVector point, int family,
                                       PopupVotes *votes) {
  const float *worth = family == POPUP_FAMILY_UPRIGHT ? voters->upright_worth : voters->level_worth;
  float x = point.x, y = point.y, z = point.z;
  for (int i = 0; i < voters->count; i++) {
    float dx = x - voters->x[i] * z, dy = y - voters->y[i] * z;
    float distance = dx * dx + dy * dy, miss = voters->nx[i] * dx + voters->ny[i] * dy;
    float near = distance / (distance + miss * miss), vote = worth[i] * near * near;
    /* No line runs through its own vanishing point. */
    votes->of[i] = (gint16)(distance > voters->reach[i] * z * z ? vote : 0);
  }
}

POPUP_VECTORISED double popup_votes_gain(const PopupVoters *voters, const PopupVotes *votes,
                                         const PopupVotes *held) {
  int gain = 0;
  for (int i = 0; i < voters->count; i++)
    gain += (gint16)(MAX(votes->of[i], held->of[i]) - held->of[i]);
  return gain / POPUP_VOTES_PER_NAT;
}

void popup_votes_hold(const PopupVoters *voters, const PopupVotes *votes, PopupVotes *held) {
  for (int i = 0; i < voters->count; i++)
    held->of[i] = MAX(held->of[i], votes->of[i]);
}

void popup_votes_tally(const PopupVoters *voters, const PopupHypothesis *hypothesis,
                       PopupTally *tally) {
  *tally = (PopupTally){.cost = hypothesis->level_count * voters->family_cost};
  for (int family = POPUP_FAMILY_UPRIGHT; family < hypothesis->level_count; family++) {
    PopupVotes votes;
    popup_votes_cast(voters, popup_hypothesis_get_point(hypothesis, family), family, &votes);
    for (int i = 0; i < voters->count; i++)
      tally->family[i] = votes.of[i] > tally->held.of[i] ? (gint8)family : tally->family[i];
    tally->gains[1 + family] = popup_votes_gain(voters, &votes, &tally->held);
    tally->cost -= tally->gains[1 + family];
    popup_votes_hold(voters, &votes, &tally->held);
  }
}
