#include "camera/edges.h"

#include "base/parallel.h"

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
static GArray *find_edgels(const PopupPlane *luma, gsize plane_size, float min_gradient,
                           int *index) {
  g_autofree float *sizes = g_new0(float, plane_size);
  measure_gradients(luma, sizes);
  GArray *edgels = g_array_new(FALSE, FALSE, sizeof(Edgel));
  const float *values = luma->values;
  for (int y = 1; y < luma->height - 1; y++)
    for (int x = 1; x < luma->width - 1; x++) {
      int i = (int)(popup_plane_row(luma, y) - values) + x;
      if (sizes[i] < min_gradient)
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
static int follow_chain(const Edgel *edgels, const Edgel *seed, int stride, float same_direction,
                        int *index, const Edgel **chain) {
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
      if (next->nx * nx + next->ny * ny < same_direction * sqrtf(nx * nx + ny * ny))
        continue;
      nx += next->nx;
      ny += next->ny;
      chain[count++] = next;
      index[pixel] = 0;
    }
  return count;
}

void popup_edges_trace(const PopupPlane *luma, PopupEdgeSettings settings, PopupChainFunc func,
                       gpointer data) {
  gsize plane_size = (gsize)luma->stride * (luma->height + 2 * POPUP_PLANE_MARGIN);
  g_autofree int *index = g_new0(int, plane_size);
  g_autoptr(GArray) found = find_edgels(luma, plane_size, settings.min_gradient, index);
  const Edgel *edgels = (const Edgel *)found->data;
  g_autofree const Edgel **chain = g_new(const Edgel *, found->len);
  g_autofree PopupPoint *points = g_new(PopupPoint, found->len);
  for (guint i = 0; i < found->len; i++) {
    if (!index[edgels[i].pixel])
      continue;
    int count =
        follow_chain(edgels, &edgels[i], luma->stride, settings.same_direction, index, chain);
    if (count < settings.min_count)
      continue;
    for (int n = 0; n < count; n++)
      points[n] = chain[n]->place;
    func(points, count, data);
  }
}

PopupLine popup_line_fit(const PopupPoint *points, int count) {
  PopupPoint sum = {0, 0};
  for (int i = 0; i < count; i++)
    sum = (PopupPoint){sum.x + points[i].x, sum.y + points[i].y};
  PopupPoint centre = {sum.x / count, sum.y / count};
  double xx = 0, xy = 0, yy = 0;
  for (int i = 0; i < count; i++) {
    double x = points[i].x - centre.x, y = points[i].y - centre.y;
    xx += x * x;
    xy += x * y;
    yy += y * y;
  }
  double mean = (xx + yy) / 2 / count, spread = hypot((xx - yy) / 2, xy) / count;
  double angle = atan2(2 * xy, xx - yy) / 2;
  return (PopupLine){
      centre, {cos(angle), sin(angle)}, sqrt(12 * (mean + spread)), sqrt(MAX(mean - spread, 0))};
}

static int longest_first(gconstpointer a, gconstpointer b) {
  double difference = ((const PopupLine *)b)->length - ((const PopupLine *)a)->length;
  return (difference > 0) - (difference < 0);
}

GArray *popup_lines_keep_longest(GArray *lines, guint count) {
  g_array_sort(lines, longest_first);
  return g_array_set_size(lines, MIN(lines->len, count));
}
