#include "label/classic/long-lines.h"

#include "base/parallel.h"

#define MIN_GRADIENT 10.0f   /* levels over two pixels */
#define SAME_DIRECTION 0.96f /* the cosine of 16 degrees */
#define MIN_LENGTH 0.02      /* of the diagonal, in edge pixels */
#define MIN_EIGENVALUE_RATIO 400
#define MAX_LINES 128
#define NEARLY_PARALLEL 0.3827 /* the sine of pi / 8 */
#define MIN_SINE 1e-6          /* exactly parallel lines meet very far away */

#define HORIZON_LEVELS 128
#define HORIZON_PRIOR_VOTES 2.0
#define MAX_LEVEL_SLOPE 0.85 /* the sine of the steepest line that may be level in the world */

/* A pixel on the crest of an edge. */
typedef struct {
  PopupPoint place; /* to a fraction of a pixel */
  float nx, ny;     /* the unit gradient */
  int pixel;        /* its index in a padded plane */
} Edgel;

POPUP_VECTORISED static void measure_gradients(const PopupPlane *luma, float *restrict sizes) {
  for (int y = 0; y < luma->height; y++) {
    const float *row = popup_plane_row(luma, y);
    float *out = sizes + (row - luma->values);
    for (int x = 0; x < luma->width; x++) {
      float dx = row[x + 1] - row[x - 1], dy = row[x + luma->stride] - row[x - luma->stride];
      out[x] = sqrtf(dx * dx + dy * dy);
    }
  }
}

/* `index` gets each edgel's place in the result, plus one. */
static GArray *find_edgels(const PopupPlane *luma, gsize plane_size, int *index) {
  g_autofree float *sizes = g_new0(float, plane_size);
  measure_gradients(luma, sizes);
  GArray *edgels = g_array_new(FALSE, FALSE, sizeof(Edgel));
  const float *values = luma->values;
  for (int y = 1; y < luma->height - 1; y++)
    for (int x = 1; x < luma->width - 1; x++) {
      int i = (int)(popup_plane_row(luma, y) - values) + x;
      if (sizes[i] < MIN_GRADIENT)
        continue;
      float dx = values[i + 1] - values[i - 1];
      float dy = values[i + luma->stride] - values[i - luma->stride];
      gboolean upright = fabsf(dx) > fabsf(dy);
      int across = upright ? 1 : luma->stride;
      float before = sizes[i - across], after = sizes[i + across];
      if (sizes[i] <= before || sizes[i] < after)
        continue;
      double peak = 0.5 * (after - before) / ((sizes[i] - before) + (sizes[i] - after));
      Edgel edgel = {{x + 0.5 + (upright ? peak : 0), y + 0.5 + (upright ? 0 : peak)},
                     dx / sizes[i],
                     dy / sizes[i],
                     i};
      g_array_append_val(edgels, edgel);
      index[i] = (int)edgels->len;
    }
  return edgels;
}

/* Moves the edgels that connect to `seed` and share its direction out of `index` into `chain`. */
static int follow_chain(const Edgel *edgels, const Edgel *seed, int stride, int *index,
                        const Edgel **chain) {
  int count = 0;
  float nx = seed->nx, ny = seed->ny;
  chain[count++] = seed;
  index[seed->pixel] = 0;
  for (int i = 0; i < count; i++)
    for (int n = 0; n < 9; n++) {
      int pixel = chain[i]->pixel + (n / 3 - 1) * stride + n % 3 - 1;
      if (!index[pixel])
        continue;
      const Edgel *next = &edgels[index[pixel] - 1];
      if (next->nx * nx + next->ny * ny < SAME_DIRECTION * sqrtf(nx * nx + ny * ny))
        continue;
      nx += next->nx;
      ny += next->ny;
      chain[count++] = next;
      index[pixel] = 0;
    }
  return count;
}

static gboolean fit_line(const Edgel *const *chain, int count, PopupLongLine *line) {
  PopupPoint centre = {0, 0};
  for (int i = 0; i < count; i++) {
    centre.x += chain[i]->place.x / count;
    centre.y += chain[i]->place.y / count;
  }
  double xx = 0, xy = 0, yy = 0;
  for (int i = 0; i < count; i++) {
    double x = chain[i]->place.x - centre.x, y = chain[i]->place.y - centre.y;
    xx += x * x / count;
    xy += x * y / count;
    yy += y * y / count;
  }
  double mean = (xx + yy) / 2, spread = hypot((xx - yy) / 2, xy);
  double angle = atan2(2 * xy, xx - yy) / 2;
  *line = (PopupLongLine){centre, {cos(angle), sin(angle)}, sqrt(12 * (mean + spread))};
  return mean + spread > MIN_EIGENVALUE_RATIO * (mean - spread);
}

static int longest_first(gconstpointer a, gconstpointer b) {
  double difference = ((const PopupLongLine *)b)->length - ((const PopupLongLine *)a)->length;
  return (difference > 0) - (difference < 0);
}

GArray *popup_long_lines_find(const PopupPlane *luma) {
  gsize plane_size = (gsize)luma->stride * (luma->height + 2 * POPUP_PLANE_MARGIN);
  g_autofree int *index = g_new0(int, plane_size);
  g_autoptr(GArray) found = find_edgels(luma, plane_size, index);
  const Edgel *edgels = (const Edgel *)found->data;
  g_autofree const Edgel **chain = g_new(const Edgel *, found->len);
  GArray *lines = g_array_new(FALSE, FALSE, sizeof(PopupLongLine));
  double min_count = MIN_LENGTH * hypot(luma->width, luma->height);
  for (guint i = 0; i < found->len; i++) {
    if (!index[edgels[i].pixel])
      continue;
    int count = follow_chain(edgels, &edgels[i], luma->stride, index, chain);
    PopupLongLine line;
    if (count > min_count && fit_line(chain, count, &line))
      g_array_append_val(lines, line);
  }
  g_array_sort(lines, longest_first);
  return g_array_set_size(lines, MIN(lines->len, MAX_LINES));
}

gboolean popup_long_lines_meet(const PopupLongLine *a, const PopupLongLine *b, PopupPoint *point) {
  double sine = a->direction.x * b->direction.y - a->direction.y * b->direction.x;
  if (fabs(sine) > NEARLY_PARALLEL)
    return FALSE;
  double along = ((b->centre.x - a->centre.x) * b->direction.y -
                  (b->centre.y - a->centre.y) * b->direction.x) /
                 copysign(MAX(fabs(sine), MIN_SINE), sine);
  *point = (PopupPoint){a->centre.x + along * a->direction.x, a->centre.y + along * a->direction.y};
  return TRUE;
}

double popup_long_lines_horizon(const GArray *lines, int height) {
  double votes[HORIZON_LEVELS] = {[HORIZON_LEVELS / 2] = HORIZON_PRIOR_VOTES};
  const PopupLongLine *all = (const PopupLongLine *)lines->data;
  for (guint a = 0; a < lines->len; a++)
    for (guint b = 0; b < a && fabs(all[a].direction.y) < MAX_LEVEL_SLOPE; b++) {
      PopupPoint point;
      if (popup_long_lines_meet(&all[a], &all[b], &point) && point.y >= 0 && point.y < height)
        votes[(int)(point.y / height * HORIZON_LEVELS) % HORIZON_LEVELS]++;
    }
  int best = 0;
  double least = G_MAXDOUBLE;
  for (int level = 0; level < HORIZON_LEVELS; level++) {
    double distance = 0;
    for (int other = 0; other < HORIZON_LEVELS; other++)
      distance += votes[other] * sqrt(ABS(other - level));
    if (distance < least) {
      least = distance;
      best = level;
    }
  }
  return (double)best / HORIZON_LEVELS;
}
