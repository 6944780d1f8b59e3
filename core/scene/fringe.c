#include "scene/fringe.h"

/* The mean squared error, over the whole photo, that replacing fringes may cost. 65 is 30 dB. */
#define FRINGE_ERROR 18

void popup_fringe_cost_add(PopupFringeCost *cost, const PopupLayout *layout,
                           const PopupExtent *extent, const PopupTexture *texture) {
  const PopupBox box = extent->box;
  for (int y = box.top; y < box.bottom; y++) {
    const guint8 *fringe = popup_image_at(extent->fringe, 0, y);
    for (int x = box.left; x < box.right;
         x = fringe[x] ? x + 1 : popup_run_end(fringe, x, box.right)) {
      const guint8 *made = popup_texture_at(texture, x + 0.5, y + 0.5);
      const guint8 *real = popup_image_at(layout->photo, x, y);
      for (int c = 0; fringe[x] && c < 3; c++)
        cost->errors[fringe[x]] += (made[c] - real[c]) * (made[c] - real[c]) / 3.0;
    }
  }
}

int popup_fringe_affordable_width(const PopupFringeCost *cost, const PopupLayout *layout) {
  double budget = FRINGE_ERROR * (double)popup_image_area(layout->photo);
  int width = 0;
  while (width < POPUP_MAX_FRINGE && cost->errors[width + 1] <= budget)
    budget -= cost->errors[++width];
  return width;
}
