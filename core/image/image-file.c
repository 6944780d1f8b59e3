#include "image/image-file.h"

#include <string.h>

PopupImage *popup_image_load(const char *path, GError **error) {
  g_autoptr(GdkPixbuf) stored = gdk_pixbuf_new_from_file(path, error);
  if (!stored)
    return NULL;
  g_autoptr(GdkPixbuf) upright = gdk_pixbuf_apply_embedded_orientation(stored);
  PopupImage *image = popup_image_new(gdk_pixbuf_get_width(upright), gdk_pixbuf_get_height(upright),
                                      gdk_pixbuf_get_n_channels(upright));
  const guint8 *pixels = gdk_pixbuf_read_pixels(upright);
  gsize stride = gdk_pixbuf_get_rowstride(upright);
  for (int y = 0; y < image->height; y++)
    memcpy(popup_image_at(image, 0, y), pixels + y * stride, (gsize)image->width * image->channels);
  return image;
}

static void release_image(guchar *pixels, gpointer image) {
  popup_image_unref(image);
}

GdkPixbuf *popup_image_as_pixbuf(const PopupImage *image) {
  g_assert(image->channels == 3 || image->channels == 4);
  return gdk_pixbuf_new_from_data(image->pixels, GDK_COLORSPACE_RGB, image->channels == 4, 8,
                                  image->width, image->height, image->width * image->channels,
                                  release_image, popup_image_ref(image));
}
