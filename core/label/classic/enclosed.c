#include "label/classic/enclosed.h"

static PopupClass greatest(const PopupClassShares *shares) {
  PopupClass best = POPUP_CLASS_GROUND;
  for (PopupClass c = POPUP_CLASS_VERTICAL; c < POPUP_CLASS_MIXED; c++)
    if (shares->of[c] > shares->of[best])
      best = c;
  return best;
}

static gboolean touches_frame(const PopupSurvey *survey, const PopupSuperpixel *superpixel) {
  for (int row = 0; row < superpixel->bottom - superpixel->top; row++)
    if (superpixel->spans[row].left == 0 || superpixel->spans[row].right == survey->width)
      return TRUE;
  return superpixel->top == 0 || superpixel->bottom == survey->height;
}

void popup_relabel_enclosed(const PopupSurvey *survey, PopupClassShares *likelihoods) {
  g_autofree PopupClassShares *contacts = g_new0(PopupClassShares, survey->count);
  for (guint i = 0; i < survey->borders->len; i++) {
    PopupBorder border = g_array_index(survey->borders, PopupBorder, i);
    contacts[border.a].of[greatest(&likelihoods[border.b])] += (float)border.length;
    contacts[border.b].of[greatest(&likelihoods[border.a])] += (float)border.length;
  }
  for (int i = 0; i < survey->count; i++) {
    PopupClass own = greatest(&likelihoods[i]), common = greatest(&contacts[i]);
    if (own == POPUP_CLASS_VERTICAL || contacts[i].of[own] > 0 ||
        touches_frame(survey, &survey->superpixels[i]))
      continue;
    /* The old label stays a close second, so the superpixel counts as uncertain. */
    float both = likelihoods[i].of[own] + likelihoods[i].of[common];
    likelihoods[i].of[common] = both * 2 / 3;
    likelihoods[i].of[own] = both / 3;
  }
}
