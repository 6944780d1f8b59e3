#include "camera/lens.h"

#define EQUIVALENT "Exif.Photo.FocalLengthIn35mmFilm"
#define ZOOM "Exif.Photo.DigitalZoomRatio"
#define RECORDED(width, height)                                                                    \
  "Exif.Photo.PixelXDimension", #width, "Exif.Photo.PixelYDimension", #height
#define SENSOR(focal, resolution, unit)                                                            \
  "Exif.Photo.FocalLength", focal, "Exif.Photo.FocalPlaneXResolution", resolution,                 \
      "Exif.Photo.FocalPlaneResolutionUnit", unit

typedef struct {
  const char *name;
  int width, height;
  double degrees;
  const char *tags[15];
} Case;

/* 36 mm across 36 mm is 53.13 degrees, across 24 mm 36.87, and across 18 mm 28.07. */
static const Case CASES[] = {
    {"equivalent", 6000, 4000, 53.13, {EQUIVALENT, "36"}},
    {"portrait", 4000, 6000, 36.87, {EQUIVALENT, "36", RECORDED(6000, 4000)}},
    {"scaled", 900, 600, 53.13, {EQUIVALENT, "36", RECORDED(6000, 4000)}},
    {"wide-frame", 4000, 2250, 67.30, {EQUIVALENT, "26"}},
    {"whole-frame", 4000, 3000, 67.30, {EQUIVALENT, "26"}},
    {"square-frame", 3000, 3000, 53.06, {EQUIVALENT, "26"}},
    {"sensor-in-cm", 6000, 4000, 53.13, {SENSOR("240/10", "2500/1", "3")}},
    {"sensor-in-inches", 600, 400, 53.13, {SENSOR("24", "6350", "2"), RECORDED(6000, 4000)}},
    {"small-sensor", 1500, 1000, 53.13, {SENSOR("6", "250", "4")}},
    {"shrunk-by-an-editor", 2048, 1365, 0, {SENSOR("24", "250", "4"), RECORDED(2048, 1365)}},
    {"shrunk-with-a-witness",
     600,
     400,
     53.13,
     {SENSOR("24", "250", "4"), RECORDED(600, 400), "Exif.Iop.RelatedImageWidth", "6000",
      "Exif.Iop.RelatedImageLength", "4000"}},
    {"zero-equivalent", 6000, 4000, 53.13, {EQUIVALENT, "0", SENSOR("24", "250", "4")}},
    {"zoom", 6000, 4000, 39.60, {EQUIVALENT, "25", ZOOM, "200/100"}},
    {"zoom-held", 6000, 4000, 39.60, {EQUIVALENT, "50", ZOOM, "200/100"}},
    {"zoom-in-the-resolution", 1500, 1000, 53.13, {SENSOR("6", "250", "4"), ZOOM, "2"}},
    {"zoom-counted", 6000, 4000, 53.13, {EQUIVALENT, "36", ZOOM, "2", "Exif.Image.Make", "Apple"}},
    {"zoom-unused", 6000, 4000, 53.13, {EQUIVALENT, "36", ZOOM, "0/0"}},
    {"trimmed-height", 6000, 2500, 53.13, {EQUIVALENT, "36", RECORDED(6000, 4000)}},
    {"trimmed-width", 3000, 4000, 28.07, {EQUIVALENT, "36", RECORDED(6000, 4000)}},
    {"cropped", 2000, 1900, 0, {EQUIVALENT, "36", RECORDED(6000, 4000)}},
    {"odd-shape", 2300, 2000, 0, {EQUIVALENT, "36", RECORDED(2300, 2000)}},
    {"panorama", 12000, 2000, 0, {EQUIVALENT, "26"}},
    {"no-tags", 6000, 4000, 0, {NULL}},
    {"no-sensor", 6000, 4000, 0, {"Exif.Photo.FocalLength", "17/4"}},
    {"absurd-equivalent", 6000, 4000, 0, {EQUIVALENT, "65535"}},
    {"absurd-sensor", 6000, 4000, 0, {SENSOR("24", "72", "2")}},
    {"not-numbers", 6000, 4000, 0, {EQUIVALENT, "nan", SENSOR("1/0", "-3", "x")}},
};

static void test_case(gconstpointer data) {
  const Case *test = data;
  g_autoptr(GHashTable) tags = g_hash_table_new(g_str_hash, g_str_equal);
  for (int i = 0; test->tags[i]; i += 2)
    g_hash_table_insert(tags, (gpointer)test->tags[i], (gpointer)test->tags[i + 1]);
  PopupExifLens lens = popup_lens_from_exif(tags, test->width, test->height, TRUE);
  double degrees =
      lens.shorter_chance < 0.5 ? popup_lens_field_of_view(lens.focal_length, test->width) : 0;
  g_assert_cmpfloat_with_epsilon(degrees, test->degrees, 0.02);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(CASES); i++) {
    g_autofree char *path = g_strconcat("/lens/", CASES[i].name, NULL);
    g_test_add_data_func(path, &CASES[i], test_case);
  }
  return g_test_run();
}
