#include <glib/gstdio.h>

#include "image/image-file.h"
#include "image/resample.h"

static PopupImage *noise(int width, int height, int channels) {
  PopupImage *image = popup_image_new(width, height, channels);
  for (gsize i = 0; i < popup_image_bytes(image); i++)
    image->pixels[i] = (guint8)g_test_rand_int();
  return image;
}

static PopupImage *row_of(const guint8 *values, int count) {
  PopupImage *image = popup_image_new(count, 1, 1);
  memcpy(image->pixels, values, count);
  return image;
}

static void assert_same(const PopupImage *a, const PopupImage *b) {
  g_assert_cmpint(a->width, ==, b->width);
  g_assert_cmpmem(a->pixels, popup_image_bytes(a), b->pixels, popup_image_bytes(b));
}

/* gdk-pixbuf's reading of the EXIF tag is the reference. */
static void test_orientations(void) {
  g_autoptr(PopupImage) image = noise(37, 21, 4);
  for (int orientation = 1; orientation <= 8; orientation++) {
    g_autoptr(GdkPixbuf) stored = popup_image_as_pixbuf(image);
    gdk_pixbuf_set_option(stored, "orientation", (char[]){(char)('0' + orientation), '\0'});
    g_autoptr(GdkPixbuf) expected = gdk_pixbuf_apply_embedded_orientation(stored);
    g_autoptr(PopupImage) upright = popup_image_orient(image, orientation);
    g_assert_cmpint(upright->width, ==, gdk_pixbuf_get_width(expected));
    g_assert_cmpmem(upright->pixels, popup_image_bytes(upright), gdk_pixbuf_read_pixels(expected),
                    gdk_pixbuf_get_byte_length(expected));
    g_autoptr(PopupImage) back = popup_image_orient(upright, popup_orientation_invert(orientation));
    assert_same(back, image);
  }
}

static void test_file(void) {
  g_autoptr(PopupImage) image = noise(13, 5, 3);
  g_autoptr(GdkPixbuf) pixbuf = popup_image_as_pixbuf(image);
  g_autofree char *path = NULL;
  g_assert_true(g_close(g_file_open_tmp("XXXXXX.png", &path, NULL), NULL));
  g_assert_true(gdk_pixbuf_save(pixbuf, path, "png", NULL, NULL));
  g_autoptr(PopupImage) loaded = popup_image_load(path, NULL);
  assert_same(loaded, image);

  g_autoptr(GError) error = NULL;
  g_assert_no_errno(g_unlink(path));
  g_assert_null(popup_image_load(path, &error));
  g_assert_error(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
}

static void test_shrinking_averages(void) {
  for (int channels = 1; channels <= 5; channels++) {
    g_autoptr(PopupImage) image = noise(21, 80, channels);
    g_autoptr(PopupImage) small = popup_image_resize(image, 7, 40);
    for (int y = 0; y < small->height; y++)
      for (int i = 0; i < small->width * channels; i++) {
        int sum = 0;
        for (int k = 0; k < 6; k++)
          sum += popup_image_at(image, i / channels * 3 + k % 3, 2 * y + k / 3)[i % channels];
        g_assert_cmpfloat_with_epsilon(popup_image_at(small, 0, y)[i], sum / 6.0, 0.51);
      }
  }
}

static void test_growing(void) {
  g_autoptr(PopupImage) image = row_of((guint8[]){0, 200}, 2);
  g_autoptr(PopupImage) smooth = popup_image_resize(image, 4, 1);
  g_assert_cmpmem(smooth->pixels, 4, ((guint8[]){0, 50, 150, 200}), 4);
  g_autoptr(PopupImage) nearest = popup_image_resize_nearest(image, 4, 1);
  g_assert_cmpmem(nearest->pixels, 4, ((guint8[]){0, 0, 200, 200}), 4);
}

static void test_fit(void) {
  g_autoptr(PopupImage) image = noise(300, 1, 3);
  g_autoptr(PopupImage) fitted = popup_image_fit(image, 30);
  g_assert_cmpint(fitted->width, ==, 30);
  g_assert_cmpint(fitted->height, ==, 1);
  g_autoptr(PopupImage) same = popup_image_fit(image, 301);
  g_assert_true(same == image);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/image/orientations", test_orientations);
  g_test_add_func("/image/file", test_file);
  g_test_add_func("/image/shrinking-averages", test_shrinking_averages);
  g_test_add_func("/image/growing", test_growing);
  g_test_add_func("/image/fit", test_fit);
  return g_test_run();
}
