#include "truth.h"

#include <png.h>

#include "base/error.h"

/* Leaves `values` alone if there is no file. gdk-pixbuf would keep only 8 of 16 bits. */
static gboolean load_values(const char *path, const PopupImage *photo, float **values,
                            GError **error) {
  if (!g_file_test(path, G_FILE_TEST_EXISTS))
    return TRUE;
  png_image png = {.version = PNG_IMAGE_VERSION};
  gboolean opened = png_image_begin_read_from_file(&png, path);
  png.format &= PNG_FORMAT_FLAG_LINEAR;
  g_autofree guint16 *words = g_new0(guint16, (gsize)png.width * png.height);
  if (!opened || !png_image_finish_read(&png, NULL, words, 0, NULL)) {
    g_set_error(error, POPUP_ERROR, POPUP_ERROR_DAMAGED, "%s: %s", path, png.message);
    return FALSE;
  }
  float *out = *values = g_new(float, popup_image_area(photo));
  for (gsize y = 0; y < (gsize)photo->height; y++)
    for (gsize x = 0; x < (gsize)photo->width; x++) {
      gsize at = y * png.height / photo->height * png.width + x * png.width / photo->width;
      *out++ = png.format ? words[at] : ((const guint8 *)words)[at];
    }
  return TRUE;
}

static gboolean load_map(const char *path, const PopupImage *photo, PopupImage **map,
                         GError **error) {
  g_autofree float *values = NULL;
  if (!load_values(path, photo, &values, error))
    return FALSE;
  *map = values ? popup_image_new(photo->width, photo->height, 1) : NULL;
  for (gsize i = 0; values && i < popup_image_area(photo); i++)
    (*map)->pixels[i] = (guint8)MIN(values[i], 255);
  return TRUE;
}

gboolean popup_truth_load(PopupTruth *truth, const char *photo_path, const PopupImage *photo,
                          GError **error) {
  g_autofree char *folder = g_path_get_dirname(photo_path);
  truth->name = g_path_get_basename(photo_path);
  char *dot = strrchr(truth->name, '.');
  if (dot)
    *dot = 0;
  g_autofree char *things = g_strdup_printf("%s/../things/%s.png", folder, truth->name);
  g_autofree char *layers = g_strdup_printf("%s/../layers/%s.png", folder, truth->name);
  g_autofree char *depth = g_strdup_printf("%s/../depth/%s.png", folder, truth->name);
  return load_map(things, photo, &truth->things, error) &&
         load_map(layers, photo, &truth->layers, error) &&
         load_values(depth, photo, &truth->depth, error);
}

void popup_truth_clear(PopupTruth *truth) {
  g_free(truth->name);
  g_clear_pointer(&truth->things, popup_image_unref);
  g_clear_pointer(&truth->layers, popup_image_unref);
  g_free(truth->depth);
}
