/* Making up a share s of a pixel costs s^2 of its error, and leaves (1 - s)^2 of its ghost. With a
 * ghost that is v times as visible as the error, and a price p, the best share is v / (v + p). */
#include "scene/fringe.h"

/* The mean squared error, over the whole photo, that replacing fringes may cost. 65 is 30 dB. */
#define FRINGE_ERROR 18

/* Texture hides a ghost, and the sky has none. */
#define SKY_VISIBILITY 12.0
#define LEAST_PRICE 0.001

static double made_up_share(gboolean on_sky, int distance, double price) {
  double visibility = on_sky ? SKY_VISIBILITY : 1.0 / (distance * distance);
  return visibility / (visibility + price);
}

void popup_fringe_cost_add(PopupFringeCost *cost, const PopupLayout *layout,
                           const PopupExtent *extent, const PopupTexture *texture) {
  const PopupBox box = extent->box;
  double *errors = cost->errors[extent->surface == POPUP_SKY];
  for (int y = box.top; y < box.bottom; y++) {
    const guint8 *fringe = popup_image_at(extent->fringe, 0, y);
    for (int x = box.left; x < box.right;
         x = fringe[x] ? x + 1 : popup_run_end(fringe, x, box.right)) {
      const guint8 *made = popup_texture_at(texture, x + 0.5, y + 0.5);
      const guint8 *real = popup_image_at(layout->photo, x, y);
      for (int c = 0; fringe[x] && c < 3; c++)
        errors[fringe[x]] += (made[c] - real[c]) * (made[c] - real[c]) / 3.0;
    }
  }
}

static double error_at_price(const PopupFringeCost *cost, double price) {
  double error = 0;
  for (int on_sky = 0; on_sky < 2; on_sky++)
    for (int distance = 1; distance <= POPUP_MAX_FRINGE; distance++)
      error += cost->errors[on_sky][distance] * pow(made_up_share(on_sky, distance, price), 2);
  return error;
}

double popup_fringe_price(const PopupFringeCost *cost, const PopupLayout *layout) {
  double price = LEAST_PRICE;
  while (error_at_price(cost, price) > FRINGE_ERROR * (double)popup_image_area(layout->photo))
    price *= 1.1;
  return price;
}

/* `share` of the photo is out of 256. */
static void mix_texels(PopupTexture *texture, const PopupImage *photo, PopupBox texels, int share) {
  for (int y = texels.top; y < texels.bottom; y++)
    for (int x = texels.left; x < texels.right; x++) {
      const guint8 *real = popup_image_at(photo, x, y);
      guint8 *made = popup_image_at(texture->image, x - texture->crop.left, y - texture->crop.top);
      for (int c = 0; c < 3; c++)
        made[c] = (real[c] * share + made[c] * (256 - share) + 128) >> 8;
    }
}

void popup_fringe_restore(PopupTexture *texture, const PopupExtent *extent, const PopupImage *photo,
                          double price) {
  const PopupBox box = extent->box;
  for (int y = box.top; y < box.bottom; y++) {
    const guint8 *fringe = popup_image_at(extent->fringe, 0, y);
    for (int left = box.left, right; left < box.right; left = right) {
      right = popup_run_end(fringe, left, box.right);
      if (fringe[left])
        mix_texels(
            texture, photo, popup_texture_texels(texture, left, right, y),
            (int)(256 * (1 - made_up_share(extent->surface == POPUP_SKY, fringe[left], price))));
    }
  }
}
