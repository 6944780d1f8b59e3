/* A logistic model: each doubt takes from the log odds in proportion to its size. The costs
 * are fitted to the keepers of docs/figures.md. */
#include "scene/confidence.h"

#include "label/likelihoods.h"

constexpr int SAMPLES_A_SIDE = 48;

constexpr int FLAT_REACH = 4; /* pixels */
constexpr double DRAWING_DOUBT = 1.0;

constexpr double MAX_STEP = 1.0; /* a logarithm of depth */

constexpr double BEST_ODDS = 2.5;
constexpr double WITHOUT_NETWORK = 1.3; /* log odds */

static const double COSTS[POPUP_DOUBT_COUNT] = {[POPUP_DOUBT_LABELS] = 5,
                                                [POPUP_DOUBT_HORIZON] = 0.1,
                                                [POPUP_DOUBT_DEPTH] = 1.9,
                                                [POPUP_DOUBT_CLUTTER] = 0.55};

/* The mean chance that a pixel's class is wrong. One that the user changed is right. */
static double doubt_labels(const PopupSceneInput *input) {
  const PopupImage *likelihoods = input->analysis ? input->analysis->likelihoods : NULL;
  double wrong = 0;
  for (int i = 0; likelihoods && i < SAMPLES_A_SIDE * SAMPLES_A_SIDE; i++) {
    int column = i % SAMPLES_A_SIDE, row = i / SAMPLES_A_SIDE;
    double x = (column + 0.5) / SAMPLES_A_SIDE, y = (row + 0.5) / SAMPLES_A_SIDE;
    const guint8 *pixel =
        popup_image_at(likelihoods, (int)(x * likelihoods->width), (int)(y * likelihoods->height));
    PopupLabel label = *popup_image_at(input->labels, (int)(x * input->labels->width),
                                       (int)(y * input->labels->height));
    if (popup_label_class(label) == popup_likeliest_class(pixel))
      wrong += MAX(1 - popup_likelihood_of_likeliest(pixel) / 255.0, 0);
  }
  return wrong / (SAMPLES_A_SIDE * SAMPLES_A_SIDE);
}

/* The share of the pieces that is one flat colour. The network has seen no drawings. */
static double doubt_drawing(const PopupCutout *cutout) {
  double all = 1, flat = 0;
  for (int p = 0; p < cutout->count; p++)
    for (guint i = 0; i < cutout->pieces[p].sites->len; i++) {
      const PopupSite *site = &g_array_index(cutout->pieces[p].sites, PopupSite, i);
      PopupBox box = popup_box_grow((PopupBox){(int)site->point.x, (int)site->point.y,
                                               (int)site->point.x, (int)site->point.y},
                                    FLAT_REACH, popup_image_box(cutout->photo));
      const guint8 *first = popup_image_at(cutout->photo, box.left, box.top);
      double area = site->share * pow(cutout->pieces[p].lattice.spacing, 2);
      all += area;
      flat += area *
              (popup_colour_change(first, popup_image_at(cutout->photo, box.right - 1, box.top)) +
                   popup_colour_change(first,
                                       popup_image_at(cutout->photo, box.left, box.bottom - 1)) ==
               0);
    }
  return DRAWING_DOUBT * pow(flat / all, 2);
}

static gboolean is_users(const PopupCutout *cutout, const PopupLayout *layout, int piece) {
  const PopupPlace *place = &layout->places[piece];
  return place->moved || place->folded || place->removed || cutout->pieces[piece].joined;
}

/* Diagonals of outline, each by the step in depth across it. There a moved camera sees what was
 * made up, and a wrong piece tears. */
static double doubt_clutter(const PopupCutout *cutout, const PopupLayout *layout) {
  double length = 0;
  for (guint i = 0; i < cutout->borders->len; i++) {
    const PopupBorder *border = &g_array_index(cutout->borders, PopupBorder, i);
    if (is_users(cutout, layout, border->pieces[0]) || is_users(cutout, layout, border->pieces[1]))
      continue;
    double ratio = popup_layout_nearness(layout, border->pieces[0], border->point) /
                   popup_layout_nearness(layout, border->pieces[1], border->point);
    length += POPUP_BORDER_STEP * fmin(fabs(log(ratio)), MAX_STEP);
  }
  return length;
}

/* The evidence that was overruled, on the share of the photo that the user has not placed. */
static double doubt_depth(const PopupCutout *cutout, const PopupLayout *layout) {
  double all = 1, fitted = 1;
  for (int p = POPUP_PIECE_FIRST_UPRIGHT; p < cutout->count; p++) {
    all += cutout->pieces[p].area;
    fitted += is_users(cutout, layout, p) ? 0 : cutout->pieces[p].area;
  }
  const double *misfits = layout->misfits;
  return fitted / all *
         (misfits[POPUP_TERM_DEPTH] +
          (misfits[POPUP_TERM_CONTACT] + misfits[POPUP_TERM_JOINT]) / 2);
}

double popup_confidence_find(const PopupCutout *cutout, const PopupLayout *layout,
                             const PopupSceneInput *input, PopupDoubt *worst) {
  const double doubts[POPUP_DOUBT_COUNT] = {
      [POPUP_DOUBT_LABELS] =
          doubt_labels(input) + (cutout->relief.depth ? doubt_drawing(cutout) : 0),
      [POPUP_DOUBT_HORIZON] = 1 - input->perspective.confidence,
      [POPUP_DOUBT_DEPTH] = doubt_depth(cutout, layout),
      [POPUP_DOUBT_CLUTTER] = doubt_clutter(cutout, layout)};
  double odds = BEST_ODDS - (cutout->relief.depth ? 0 : WITHOUT_NETWORK);
  PopupDoubt largest = 0;
  for (PopupDoubt doubt = 0; doubt < POPUP_DOUBT_COUNT; doubt++) {
    odds -= COSTS[doubt] * doubts[doubt];
    largest = COSTS[doubt] * doubts[doubt] > COSTS[largest] * doubts[largest] ? doubt : largest;
  }
  if (worst)
    *worst = largest;
  return 1 / (1 + exp(-odds));
}
