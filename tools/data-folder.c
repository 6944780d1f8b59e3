#include "data-folder.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "image/image-file.h"
#include "image/plane.h"

static void sample_free(gpointer data) {
  PopupSample *sample = data;
  g_free(sample->name);
  g_free(sample->source);
  g_free(sample->photo_path);
  g_free(sample->labels_path);
  g_free(sample);
}

static int by_path(gconstpointer a, gconstpointer b) {
  return strcmp(((const PopupSample *)a)->photo_path, ((const PopupSample *)b)->photo_path);
}

GPtrArray *popup_data_folder_list(const char *folder, GError **error) {
  g_autofree char *images = g_build_filename(folder, "images", NULL);
  g_autoptr(GDir) dir = g_dir_open(images, 0, error);
  if (!dir)
    return NULL;
  g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func(sample_free);
  for (const char *file = g_dir_read_name(dir); file; file = g_dir_read_name(dir)) {
    const char *dot = strrchr(file, '.');
    g_autofree char *name = g_strndup(file, dot ? (gsize)(dot - file) : strlen(file));
    g_autofree char *labels_file = g_strconcat(name, ".png", NULL);
    g_autofree char *labels_path = g_build_filename(folder, "labels", labels_file, NULL);
    if (!g_file_test(labels_path, G_FILE_TEST_EXISTS))
      continue;
    PopupSample *sample = g_new(PopupSample, 1);
    *sample = (PopupSample){g_strdup(name), g_strndup(name, strcspn(name, "-_")),
                            g_build_filename(images, file, NULL), g_strdup(labels_path)};
    g_ptr_array_add(samples, sample);
  }
  if (samples->len == 0) {
    g_set_error(error, POPUP_ERROR, POPUP_ERROR_EMPTY,
                "No photo in %s has a PNG file of the same stem in the labels folder beside it.",
                images);
    return NULL;
  }
  g_ptr_array_sort_values(samples, by_path);
  return g_steal_pointer(&samples);
}

/* No label colour is grey, so a grey is a number. Those that name no label, such as the white of
 * an unpainted canvas, are unknown. */
static PopupImage *read_labels(const PopupImage *picture) {
  PopupImage *labels = popup_image_new(picture->width, picture->height, 1);
  for (gsize i = 0; i < popup_image_area(labels); i++) {
    const guint8 *in = picture->pixels + i * picture->channels;
    guint8 rgba[] = {in[0], in[1], in[2], picture->channels == 4 ? in[3] : 255};
    if (in[0] != in[1] || in[1] != in[2])
      popup_labels_from_colours(rgba, 1, &labels->pixels[i]);
    else if (in[0] < POPUP_LABEL_COUNT && rgba[3] >= POPUP_OPAQUE_ENOUGH)
      labels->pixels[i] = in[0];
  }
  return labels;
}

gboolean popup_sample_load(const PopupSample *sample, PopupImage **photo, PopupImage **truth,
                           GError **error) {
  g_autoptr(PopupImage) loaded = popup_image_load(sample->photo_path, error);
  g_autoptr(PopupImage) picture = loaded ? popup_image_load(sample->labels_path, error) : NULL;
  if (!picture) {
    g_prefix_error(error, "%s: ", sample->name);
    return FALSE;
  }
  if (picture->width != loaded->width || picture->height != loaded->height) {
    g_set_error(error, POPUP_ERROR, POPUP_ERROR_ARGUMENT, "%s is %dx%d, but its photo is %dx%d.",
                sample->labels_path, picture->width, picture->height, loaded->width,
                loaded->height);
    return FALSE;
  }
  *photo = g_steal_pointer(&loaded);
  *truth = read_labels(picture);
  return TRUE;
}

PopupImage *popup_photo_desaturate(const PopupImage *photo) {
  PopupImage *grey = popup_image_copy(photo);
  for (gsize i = 0; i < popup_image_bytes(grey); i += grey->channels)
    memset(grey->pixels + i, (int)lrintf(popup_luma(grey->pixels + i)), 3);
  return grey;
}
