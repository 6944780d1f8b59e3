/* Between two 8-bit profiles, babl first fills a table of all 16 million colours, in every call of
 * the plug-in, and Little CMS takes longer than all the rest of an export. But the channels of
 * babl's spaces add up in linear light, so a small table for each is enough. */
#include "document/srgb.h"

#include "base/parallel.h"

constexpr int PIXELS_A_RANGE = 1 << 16;
constexpr int LIGHT_LEVELS = 1 << 16;

/* Red, green and blue in linear light, counted in those levels, and a lane to spare. */
typedef float Light __attribute__((vector_size(16), aligned(4)));
typedef int Levels __attribute__((vector_size(16)));

typedef struct {
  Light light[3][256];             /* that each value of each channel adds, in the new space */
  guint8 encoded[LIGHT_LEVELS][3]; /* the values that give each level there */
} Tables;

/* For any other type than doubles, babl would spend a tenth of a second on choosing a method. */
static Tables *make_tables(const Babl *from, const Babl *to) {
  const Babl *linear = babl_format_with_space("RGBA double", to);
  guint8 ramps[3][256][3] = {};
  for (int c = 0; c < 3; c++)
    for (int value = 0; value < 256; value++)
      ramps[c][value][c] = (guint8)value;
  double light[3][256][4];
  babl_process(babl_fish(babl_format_with_space("R'G'B' u8", from), linear), ramps, light,
               3L * 256);
  Tables *tables = g_new0(Tables, 1);
  const double *black = light[0][0]; /* which all three would add */
  for (int c = 0; c < 3; c++)
    for (int value = 0; value < 256; value++)
      for (int i = 0; i < 3; i++)
        tables->light[c][value][i] =
            (float)((light[c][value][i] - black[i] * 2 / 3) * (LIGHT_LEVELS - 1));

  g_autofree double *greys = g_new(double, 4 * (gsize)LIGHT_LEVELS);
  for (int level = 0; level < LIGHT_LEVELS; level++)
    for (int i = 0; i < 4; i++)
      greys[4 * level + i] = (double)level / (LIGHT_LEVELS - 1);
  babl_process(babl_fish(linear, babl_format_with_space("R'G'B' u8", to)), greys, tables->encoded,
               LIGHT_LEVELS);
  return tables;
}

/* They are kept for as long as the spaces are, which is for good. */
static const Tables *get_tables(const Babl *from, const Babl *to) {
  static GMutex mutex;
  static GHashTable *known;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  known = known ? known : g_hash_table_new(g_str_hash, g_str_equal);
  g_autofree char *key = g_strdup_printf("%p %p", (gconstpointer)from, (gconstpointer)to);
  if (!g_hash_table_contains(known, key))
    g_hash_table_insert(known, g_strdup(key), make_tables(from, to));
  return g_hash_table_lookup(known, key);
}

const Babl *popup_buffer_get_transfer_format(GeglBuffer *buffer, int channels) {
  const char *encoding = channels == 4 ? "R'G'B'A u8" : "R'G'B' u8";
  const Babl *stored = gegl_buffer_get_format(buffer), *space = babl_format_get_space(stored);
  return babl_format_get_type(stored, 0) == babl_type("u8") && babl_space_is_rgb(space)
             ? babl_format_with_space(encoding, space)
             : babl_format(encoding);
}

typedef struct {
  const Tables *tables;
  guint8 *pixels;
  gsize channels;
} Conversion;

POPUP_VECTORISED static void convert_range(int begin, int end, gpointer data) {
  const Conversion job = *(const Conversion *)data;
  const Light(*light)[256] = job.tables->light;
  for (int i = begin; i < end; i++) {
    guint8 *pixel = job.pixels + i * job.channels;
    Light sum = light[0][pixel[0]] + light[1][pixel[1]] + light[2][pixel[2]];
    Levels levels = __builtin_convertvector(sum + 0.5f, Levels);
    for (int c = 0; c < 3; c++)
      pixel[c] = job.tables->encoded[CLAMP(levels[c], 0, LIGHT_LEVELS - 1)][c];
  }
}

static void convert(const Babl *from, const Babl *to, guint8 *pixels, gsize channels, gsize count) {
  if (from != to)
    popup_parallel_for((int)count, PIXELS_A_RANGE, convert_range,
                       &(Conversion){get_tables(from, to), pixels, channels});
}

void popup_pixels_from_srgb(const Babl *format, guint8 *pixels, gsize count) {
  convert(babl_space("sRGB"), babl_format_get_space(format), pixels,
          babl_format_get_bytes_per_pixel(format), count);
}

void popup_buffer_get_srgb(GeglBuffer *buffer, const GeglRectangle *area, int channels,
                           guint8 *pixels) {
  const Babl *format = popup_buffer_get_transfer_format(buffer, channels);
  gegl_buffer_get(buffer, area, 1, format, pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
  convert(babl_format_get_space(format), babl_space("sRGB"), pixels, channels,
          (gsize)area->width * area->height);
}

void popup_buffer_set_srgb(GeglBuffer *buffer, const GeglRectangle *area, int channels,
                           const guint8 *pixels) {
  const Babl *format = popup_buffer_get_transfer_format(buffer, channels);
  gsize count = (gsize)area->width * area->height;
  gboolean is_srgb = babl_format_get_space(format) == babl_space("sRGB");
  g_autofree guint8 *own = is_srgb ? NULL : g_memdup2(pixels, count * channels);
  popup_pixels_from_srgb(format, own, count);
  gegl_buffer_set(buffer, area, 0, format, own ? own : pixels, GEGL_AUTO_ROWSTRIDE);
}
