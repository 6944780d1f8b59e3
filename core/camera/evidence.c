#include "camera/evidence.h"

PopupEvidence popup_evidence_from_segments(const PopupSegments *segments) {
  PopupEvidence evidence = {.segments = segments};
  for (int i = 0; i < segments->count; i++)
    evidence.trust[i] = (PopupSegmentTrust){1, 1};
  return evidence;
}

void popup_evidence_add_guess(PopupEvidence *evidence, PopupHorizonGuess guess) {
  g_assert(evidence->guess_count < POPUP_MAX_GUESSES);
  if (guess.spread > 0 &&
      isfinite(guess.horizon.left + guess.horizon.right + guess.spread + guess.tilt_spread))
    evidence->guesses[evidence->guess_count++] = guess;
}
