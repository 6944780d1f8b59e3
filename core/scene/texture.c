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
  const PopupImage *photo, *mask;
} Copy;

static void copy_texels(const Copy *copy, PopupBox texels) {
  const PopupTexture *texture = copy->texture;
  gsize count = texels.right - texels.left, channels = copy->photo->channels;
  for (int y = texels.top; count && y < texels.bottom; y++) {
    const guint8 *in = popup_image_at(copy->photo, texels.left, y);
    guint8 *out =
        popup_image_at(texture->image, texels.left - texture->crop.left, y - texture->crop.top);
    if (channels == 3)
      memcpy(out, in, 3 * count);
    else
      for (gsize i = 0; i < count; i++)
        memcpy(out + 3 * i, in + channels * i, 3);
  }
}

static void copy_rows(int begin, int end, gpointer data) {
  const Copy *copy = data;
  for (int y = begin; y < end; y++) {
    const guint8 *mask = popup_image_at(copy->mask, 0, y);
    for (int left = 0, right; left < copy->mask->width; left = right) {
      right = popup_run_end(mask, left, copy->mask->width);
      if (mask[left])
        copy_texels(copy, popup_texture_texels(copy->texture, left, right, y));
    }
  }
}

PopupTexture popup_texture_make(const PopupLayout *layout, const PopupExtent *extent,
                                const PopupImage *photo) {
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
  popup_parallel_for(grid->height, 256, copy_rows, &(Copy){&texture, photo, extent->genuine});
  return texture;
}
