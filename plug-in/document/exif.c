/* Tags are read from GIMP's XML form of them, because gexiv2's library changes its name between
 * GIMP releases. GIMP rewrites the recorded size after every crop or scaling, so those edits
 * show only against the file that the image came from. */
#include "document/exif.h"

#include "camera/lens.h"
#include "document/tags.h"
#include "image/resample.h"

#define LIKENESS_SIDE 24     /* pixels */
#define MIN_CORRELATION 0.95 /* between a picture and a scaled or retouched copy */

/* Takes `metadata`, which may be NULL. */
static GHashTable *read_tags(GimpMetadata *metadata) {
  g_autofree char *xml = metadata ? gimp_metadata_serialize(metadata) : NULL;
  g_clear_object(&metadata);
  return popup_tags_read(xml);
}

int popup_exif_orientation(GimpImage *image) {
  g_autoptr(GHashTable) tags = read_tags(gimp_image_get_metadata(image));
  return popup_tags_get_orientation(tags);
}

/* The file that the image was imported from, if it is still there, with its stored size. */
static GFile *find_original(GimpImage *image, int *width, int *height) {
  g_autoptr(GFile) file = gimp_image_get_imported_file(image);
  const char *path = file ? g_file_peek_path(file) : NULL;
  return path && gdk_pixbuf_get_file_info(path, width, height) ? g_steal_pointer(&file) : NULL;
}

static double correlate_green(const PopupImage *a, GdkPixbuf *b) {
  double n = (double)popup_image_area(a), sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;
  for (int y = 0; y < a->height; y++) {
    const guint8 *row = gdk_pixbuf_read_pixels(b) + (gsize)y * gdk_pixbuf_get_rowstride(b);
    for (int x = 0; x < a->width; x++) {
      double u = popup_image_at(a, x, y)[1], v = row[x * gdk_pixbuf_get_n_channels(b) + 1];
      sum_a += u;
      sum_b += v;
      aa += u * u;
      bb += v * v;
      ab += u * v;
    }
  }
  return (n * ab - sum_a * sum_b) / sqrt((n * aa - sum_a * sum_a) * (n * bb - sum_b * sum_b) + 1);
}

/* Whether `photo` shows all of the picture in `file`. */
static gboolean is_whole(const PopupImage *photo, GFile *file) {
  g_autoptr(GdkPixbuf) stored = gdk_pixbuf_new_from_file_at_scale(
      g_file_peek_path(file), LIKENESS_SIDE, LIKENESS_SIDE, FALSE, NULL);
  if (!stored)
    return FALSE;
  g_autoptr(GdkPixbuf) upright = gdk_pixbuf_apply_embedded_orientation(stored);
  g_autoptr(PopupImage) small = popup_image_resize(photo, LIKENESS_SIDE, LIKENESS_SIDE);
  return correlate_green(small, upright) >= MIN_CORRELATION;
}

static double focal_length_of(GimpMetadata *metadata, int width, int height) {
  g_autoptr(GHashTable) tags = read_tags(metadata);
  double field_of_view = popup_lens_from_exif(tags, width, height);
  return field_of_view > 0 ? popup_lens_focal_length(field_of_view, width) : 0;
}

double popup_exif_focal_length(const PopupPhotoSource *source, const PopupImage *photo) {
  int width, height;
  const GeglRectangle *extent = &source->extent;
  g_autoptr(GFile) original = find_original(source->image, &width, &height);
  if (!original)
    return focal_length_of(gimp_image_get_metadata(source->image), extent->width, extent->height);

  double focal_length =
      focal_length_of(gimp_metadata_load_from_file(original, NULL), width, height);
  int longer = MAX(extent->width, extent->height), shorter = MIN(extent->width, extent->height);
  if (focal_length == 0 || longer == MAX(width, height) || shorter == MIN(width, height) ||
      extent->width == width || extent->height == height)
    return focal_length; /* as it was opened, or trimmed on one side */
  /* Any other crop may have been scaled as well. */
  return is_whole(photo, original) ? focal_length * longer / MAX(width, height) : 0;
}
