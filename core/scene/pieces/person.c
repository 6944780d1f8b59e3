#include "scene/pieces/person.h"

/* Means of the people's map over a piece. Up to the first it is no person, so that the scale of a
 * photo without people owes nothing to its other things. */
constexpr double NOBODY = 0.3;
constexpr double SOMEBODY = 0.75;

double popup_person_judge(const PopupCutout *cutout, const PopupPiece *piece) {
  if (piece->kind != POPUP_KIND_OBJECT || !cutout->relief.people)
    return 0;
  double sum = 0, shares = 0;
  for (guint i = 0; i < piece->sites->len; i++) {
    const PopupSite *site = &g_array_index(piece->sites, PopupSite, i);
    sum += site->share * popup_cutout_read(cutout, cutout->relief.people, site->point) / 255.0;
    shares += site->share;
  }
  double rise = CLAMP((sum / shares - NOBODY) / (SOMEBODY - NOBODY), 0, 1);
  return rise * rise; /* a fair chance already moves the scale far */
}
