#include "output/jpeg.h"

#include "base/parallel.h"
#include "image/image-file.h"

/* A small photo is seen enlarged, where JPEG's faults show, and its file is small anyway. */
#define SMALL_AREA 4e6 /* pixels, of all textures together */
#define SMALL_QUALITY "95"
#define LARGE_QUALITY "90"

typedef struct {
  const PopupImage *image;
  const char *quality;
  guint index;
  char *jpeg;
  gsize size;
  GError *error;
} Encoding;

static void encode(int begin, int end, gpointer encodings) {
  for (int i = begin; i < end; i++) {
    Encoding *encoding = (Encoding *)encodings + i;
    g_autoptr(GdkPixbuf) pixbuf = popup_image_as_pixbuf(encoding->image);
    gdk_pixbuf_save_to_buffer(pixbuf, &encoding->jpeg, &encoding->size, "jpeg", &encoding->error,
                              "quality", encoding->quality, NULL);
  }
}

static int larger_first(const void *a, const void *b) {
  gsize first = popup_image_area(((const Encoding *)a)->image);
  gsize second = popup_image_area(((const Encoding *)b)->image);
  return (first < second) - (first > second);
}

/* Lists each texture once, in the order that keeps all threads busy to the end. */
static guint plan(const PopupScene *scene, Encoding *encodings, guint *of_mesh) {
  guint count = 0;
  double area = 0;
  for (guint m = 0; m < scene->meshes->len; m++) {
    const PopupMesh *mesh = scene->meshes->pdata[m];
    guint index = 0;
    while (index < count && encodings[index].image != mesh->texture)
      index++;
    if (index == count) {
      encodings[count++] = (Encoding){.image = mesh->texture, .index = index};
      area += (double)popup_image_area(mesh->texture);
    }
    of_mesh[m] = index;
  }
  for (guint i = 0; i < count; i++)
    encodings[i].quality = area <= SMALL_AREA ? SMALL_QUALITY : LARGE_QUALITY;
  qsort(encodings, count, sizeof *encodings, larger_first);
  return count;
}

PopupTextures *popup_textures_encode(const PopupScene *scene, GError **error) {
  g_autoptr(PopupTextures) textures = g_new(PopupTextures, 1);
  textures->jpegs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  textures->of_mesh = g_new(guint, scene->meshes->len);
  g_autofree Encoding *encodings = g_new(Encoding, scene->meshes->len);
  int count = (int)plan(scene, encodings, textures->of_mesh);
  popup_parallel_for(count, 1, encode, encodings);

  GError *failure = NULL;
  g_ptr_array_set_size(textures->jpegs, count);
  for (const Encoding *done = encodings; done < encodings + count; done++) {
    textures->jpegs->pdata[done->index] = g_bytes_new_take(done->jpeg, done->size);
    if (done->error) {
      g_clear_error(&failure);
      failure = done->error;
    }
  }
  if (!failure)
    return g_steal_pointer(&textures);
  g_propagate_error(error, failure);
  return NULL;
}

void popup_textures_free(PopupTextures *textures) {
  g_ptr_array_unref(textures->jpegs);
  g_free(textures->of_mesh);
  g_free(textures);
}
