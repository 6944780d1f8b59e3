#include "scene/texture.h"

#include "base/parallel.h"
#include "image/resample.h"
#include "scene/bleed.h"

/* Grid pixels around a surface that get its colour. */
#define BORDER 6

/* Crops start on JPEG's blocks, so that a photo that was a JPEG loses little a second time. */
#define JPEG_BLOCK 16

typedef struct {
  const PopupTexture *texture;
  const PopupImage *photo, *genuine;
} Copy;

/* The first texel whose centre is in grid pixel `x` or beyond, from `low` to `high`. */
static int first_texel(int x, double scale, int low, int high) {
  int texel = (int)ceil(x * scale - 0.5);
  return CLAMP(texel, low, high);
}

static void copy_genuine_rows(int begin, int end, gpointer data) {
  const Copy *copy = data;
  const PopupTexture *texture = copy->texture;
  const PopupBox crop = texture->crop;
  const int width = copy->genuine->width, channels = copy->photo->channels;
  for (int y = crop.top + begin; y < crop.top + end; y++) {
    const guint8 *mask = popup_image_at(copy->genuine, 0, (int)((y + 0.5) / texture->scale.y));
    for (int left = 0, right; left < width; left = right) {
      right = popup_run_end(mask, left, width);
      int from = first_texel(left, texture->scale.x, crop.left, crop.right);
      gsize count = first_texel(right, texture->scale.x, crop.left, crop.right) - from;
      if (!mask[left] || !count)
        continue;
      const guint8 *in = popup_image_at(copy->photo, from, y);
      guint8 *out = popup_image_at(texture->image, from - crop.left, y - crop.top);
      if (channels == 3)
        memcpy(out, in, 3 * count);
      else
        for (gsize i = 0; i < count; i++)
          memcpy(out + 3 * i, in + channels * i, 3);
    }
  }
}

PopupTexture popup_texture_make(const PopupLayout *layout, const PopupExtent *extent,
                                const PopupImage *photo, gboolean fill) {
  const PopupImage *grid = layout->photo;
  PopupPoint scale = {(double)photo->width / grid->width, (double)photo->height / grid->height};
  PopupBox box = popup_box_grow(extent->box, BORDER, grid);
  PopupBox crop = {(int)(box.left * scale.x) / JPEG_BLOCK * JPEG_BLOCK,
                   (int)(box.top * scale.y) / JPEG_BLOCK * JPEG_BLOCK,
                   MIN((int)(box.right * scale.x) + 1, photo->width),
                   MIN((int)(box.bottom * scale.y) + 1, photo->height)};
  box.left = (int)(crop.left / scale.x);
  box.top = (int)(crop.top / scale.y);

  g_autoptr(PopupImage) colours = popup_bleed(grid, extent->genuine, box);
  PopupTexture texture = {
      popup_image_resize(colours, crop.right - crop.left, crop.bottom - crop.top), crop, scale};
  popup_parallel_for(texture.image->height, 256, copy_genuine_rows,
                     &(Copy){&texture, photo, extent->genuine});
  return texture;
}
